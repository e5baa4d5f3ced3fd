"""A model behind an OpenAI-compatible server: what is sent, what is tried again, and what stops a run."""

import random
import threading
import time
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from pydantic import JsonValue

from htp_core.errors import RunStopped
from htp_core.models.completions import read_completion
from htp_core.models.connection import Connection, Refused
from htp_core.runs import Question, Unavailable
from htp_core.runs.events.common import Answered, Who

MAX_TOKENS = 8_192
MAX_REASONING_TOKENS = 32_768
"""A model that wants `max_completion_tokens` counts its hidden reasoning against it."""
RETRIES = 6
CONNECTION_RETRIES = 2
FIRST_WAIT = 0.5
LONGEST_WAIT = 120.0

_SIGNS = {
    "logprobs": ("logprob", "log prob"),
    "temperature": ("temperature",),
    "max_tokens": ("max_tokens", "max_new_tokens", "maxoutputtokens", "in the completion"),
    "max_completion_tokens": ("max_completion_tokens", "in the completion"),
}
"""The parameters that a request can do without, and the words by which a server objects to each."""


@dataclass
class Endpoint:
    """One model on one server. All runs share it, so that they share connections and each refusal is met once."""

    connection: Connection
    model: str
    refused: set[str] = field(default_factory=set)


_creating = threading.Lock()
_endpoint = lru_cache(maxsize=16)(lambda model, *how: Endpoint(Connection(*how), model))


def shared_endpoint(model: str, address: str, key: str | None, is_environments: bool) -> Endpoint:
    with _creating:
        return _endpoint(model, address, key, is_environments)


class ServerModel:
    concurrency = 8

    def __init__(
        self, endpoint: Endpoint, temperature: float | None, max_tokens: int | None, stop: threading.Event | None
    ) -> None:
        self.who = Who(kind="model", name=endpoint.model, server=endpoint.connection.address)
        self._endpoint = endpoint
        self._temperature = temperature
        self._max_tokens = max_tokens
        self._stop = stop or threading.Event()

    def answer(self, question: Question[Any], prompt: str) -> Answered:
        connection, retries, waits = self._endpoint.connection, 0, 0
        while True:
            sent, began = self._parameters(question), time.monotonic()
            try:
                body = connection.complete({**sent, "messages": [{"role": "user", "content": prompt}]})
                break
            except Refused as refusal:
                if parameter := _objected_to(refusal, sent):
                    self._endpoint.refused.add(parameter)
                else:
                    self._wait_or_stop(refusal, waits)
                    waits += 1
                retries += 1
        completion = read_completion(body)
        if completion is None:
            raise RunStopped(f"{connection.address} answered without a reply: {connection.complaint(body)}.")
        cut_off = completion.cut_off and not question.is_whole(completion.reply)
        return Answered(
            question=question.id,
            by=self.who,
            reply=completion.reply,
            reasoning=completion.reasoning,
            problem="The reply was cut off at the limit on its length, so be briefer." if cut_off else None,
            input_tokens=completion.input_tokens,
            output_tokens=completion.output_tokens,
            reasoning_tokens=completion.reasoning_tokens,
            logprobs=completion.logprobs if question.wants_logprobs else None,
            seconds=round(time.monotonic() - began, 3),
            retries=retries,
            sent=sent,
        )

    def _parameters(self, question: Question[Any]) -> dict[str, JsonValue]:
        """The classic `max_tokens` comes first, because some servers silently ignore its successor."""
        refused = self._endpoint.refused
        wanted: dict[str, JsonValue] = {
            "model": self._endpoint.model,
            "temperature": self._temperature,
            "logprobs": question.wants_logprobs or None,
            "max_tokens": self._max_tokens or MAX_TOKENS,
            "max_completion_tokens": (self._max_tokens or MAX_REASONING_TOKENS) if "max_tokens" in refused else None,
        }
        return {name: value for name, value in wanted.items() if value is not None and name not in refused}

    def _wait_or_stop(self, refusal: Refused, waits: int) -> None:
        connection, status = self._endpoint.connection, refusal.status
        if lasting := _lasting_cause(refusal, connection):
            raise Unavailable(f"{connection.address} {lasting}.")
        if status is None and waits >= CONNECTION_RETRIES:
            raise Unavailable(f"{connection.address} cannot be reached: {refusal.message}.")
        said = f"{connection.address} answered HTTP {status}: {refusal.message}."
        if status is not None and status < 500 and status not in (408, 409, 429):
            raise RunStopped(said)
        if refusal.wait is not None and refusal.wait > LONGEST_WAIT:
            raise Unavailable(f"{said} It asks for a wait of {refusal.wait:,.0f} seconds.")
        if waits >= RETRIES:
            raise RunStopped(f"{said} It was tried {waits + 1} times.")
        backoff = FIRST_WAIT * 2**waits * random.uniform(0.75, 1.25)
        if self._stop.wait(backoff if refusal.wait is None else refusal.wait):
            raise RunStopped("Stopped on request.")


def _objected_to(refusal: Refused, sent: dict[str, JsonValue]) -> str | None:
    if refusal.status not in (400, 403, 422):
        return None
    words = f"{refusal.code} {refusal.message}".lower()
    return next((name for name, signs in _SIGNS.items() if name in sent and any(s in words for s in signs)), None)


def _lasting_cause(refusal: Refused, connection: Connection) -> str | None:
    """What is wrong, if it will be wrong for every request until the user acts."""
    status, message = refusal.status, refusal.message
    if status == 401 or (status == 400 and "api key" in message.lower()):
        # The server's own words are left out, since they often quote a part of the key.
        if connection.has_key:
            return f"did not accept the key (HTTP {status})"
        return f"wants a key (HTTP {status}), and none is set for it: set OPENAI_API_KEY and OPENAI_BASE_URL"
    if status == 402 or "insufficient_quota" in f"{refusal.code} {message}":
        return f"says that the account's quota is used up (HTTP {status}): {message}"
    if status == 403:
        return f"denies access (HTTP 403): {message}"
    if status == 404:
        return f"has no such model or address (HTTP 404; most addresses end in /v1): {message}"
    if status is not None and 300 <= status < 400:
        return f"redirects elsewhere (HTTP {status}), which is not followed. Give the final address"
    return None
