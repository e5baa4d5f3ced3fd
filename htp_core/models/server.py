"""A model behind an OpenAI-compatible server: what is sent, what is tried again, and what stops a run."""

import random
import threading
import time
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from pydantic import JsonValue

from htp_core.errors import RunStopped
from htp_core.models.budget import Budget
from htp_core.models.completions import Completion, read_completion
from htp_core.models.connection import Connection
from htp_core.models.refusals import LEAST_TOKENS, Refused
from htp_core.runs import Question, Unavailable
from htp_core.runs.events.common import Answered, Who

MAX_TOKENS = 8_192
MAX_REASONING_TOKENS = 32_768
"""A model that wants `max_completion_tokens` counts its hidden reasoning against it."""
RETRIES = 6
CONNECTION_RETRIES = 2
FIRST_WAIT = 0.5
LONGEST_WAIT = 120.0

_NEARLY_ALL = 0.98
"""Of a token limit. Servers count a few tokens of a reply differently."""
_PAST_A_FILTER = "If that happens again, answer this question by hand (--reply), or go on with another model."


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
        self,
        endpoint: Endpoint,
        temperature: float | None,
        max_tokens: int | None,
        timeout: float,
        stop: threading.Event | None,
        budget: Budget | None = None,
    ) -> None:
        self.who = Who(kind="model", name=endpoint.model, server=endpoint.connection.address)
        self._endpoint = endpoint
        self._address = endpoint.connection.address
        self._temperature = temperature
        self._max_tokens = max_tokens
        self._timeout = timeout
        self._stop = stop or threading.Event()
        self._budget = budget

    def answer(self, question: Question[Any], prompt: str) -> Answered:
        retries, waits = 0, 0
        lowered: int | None = None  # for this prompt only: the next may leave more room
        while True:
            sent, began = self._parameters(question, lowered), time.monotonic()
            try:
                completion = self._complete(sent, prompt)
                break
            except Refused as refusal:
                if refusal.is_filter:
                    raise self._filtered(refusal.message) from None
                if refusal.is_too_large:
                    lowered = self._lower(refusal, _limit_in(sent), prompt, by_figures=lowered is None)
                elif parameter := refusal.objects_to(sent):
                    self._endpoint.refused.add(parameter)
                else:
                    self._wait_or_stop(refusal, waits)
                    waits += 1
                retries += 1
        cut_off = completion.ending != "whole" and not question.is_whole(completion.reply)
        last_chance = prompt != question.prompt or not question.ask_again
        excused = cut_off and self._check_room(completion, _limit_in(sent), lowered is not None, last_chance)
        return Answered(
            question=question.id,
            by=self.who,
            reply=completion.reply,
            reasoning=completion.reasoning,
            problem="The reply was cut off at the limit on its length, so be briefer." if cut_off else None,
            excused=excused or None,
            input_tokens=completion.input_tokens,
            output_tokens=completion.output_tokens,
            reasoning_tokens=completion.reasoning_tokens,
            logprobs=completion.logprobs if question.wants_logprobs else None,
            seconds=round(time.monotonic() - began, 3),
            retries=retries,
            sent=sent,
        )

    def _parameters(self, question: Question[Any], lowered: int | None) -> dict[str, JsonValue]:
        """The classic `max_tokens` comes first, because some servers silently ignore its successor."""
        refused, limit = self._endpoint.refused, lowered or self._max_tokens
        wanted: dict[str, JsonValue] = {
            "model": self._endpoint.model,
            "temperature": question.temperature if self._temperature is None else self._temperature,
            "logprobs": question.wants_logprobs or None,
            "max_tokens": limit or MAX_TOKENS,
            "max_completion_tokens": (limit or MAX_REASONING_TOKENS) if "max_tokens" in refused else None,
        }
        return {name: value for name, value in wanted.items() if value is not None and name not in refused}

    def _complete(self, sent: dict[str, JsonValue], prompt: str) -> Completion:
        connection = self._endpoint.connection
        if self._budget:
            self._budget.check()
        body = connection.complete({**sent, "messages": [{"role": "user", "content": prompt}]}, self._timeout)
        completion = read_completion(body)
        if completion is None:
            raise RunStopped(f"{self._address} answered without a reply: {connection.complaint(body)}.")
        self._charge(completion)
        if completion.ending == "filtered":
            raise self._filtered(connection.complaint(completion.cause))
        if completion.ending == "broken":
            raise Refused(200, f"the reply broke off ({connection.complaint(completion.cause)})")
        return completion

    def _charge(self, completion: Completion) -> None:
        """Even for a reply that cannot be used. One that never came about need not tell its tokens."""
        tokens = completion.input_tokens, completion.output_tokens
        if self._budget and completion.ending in ("filtered", "broken"):
            self._budget.charge(self.who.name, tokens[0] or 0, tokens[1] or 0)
        elif self._budget:
            self._budget.charge(self.who.name, *tokens)

    def _filtered(self, cause: str) -> RunStopped:
        return RunStopped(f"The content filter of {self._address} withheld the reply: {cause}. {_PAST_A_FILTER}")

    def _lower(self, refusal: Refused, limit: int | None, prompt: str, by_figures: bool) -> int:
        """The server's figures are tried once, since some are only bounds. After that the limit is halved."""
        if limit is None or limit <= LEAST_TOKENS:
            raise RunStopped(
                f"{self._address} has no room for this prompt and a reply (HTTP {refusal.status}): {refusal.message}. "
                "Go on with a server or a model that takes more tokens, or with a lower --max-tokens."
            )
        return (by_figures and refusal.room(limit, prompt)) or max(limit // 2, LEAST_TOKENS)

    def _check_room(self, completion: Completion, limit: int | None, lowered: bool, last_chance: bool) -> bool:
        """A reply that was cut off is the model's failure only if it had all the tokens that the run allows.

        Returns whether the server stopped short for no known cause. Such a reply is asked for once more.
        """
        had, short = limit if lowered and limit else completion.output_tokens, False
        if had is None:
            squeezed = completion.ending == "context full"
        else:
            short = had < _NEARLY_ALL * (limit or self._max_tokens or MAX_TOKENS)
            known = limit is None or completion.ending == "context full" or _fills_a_context(completion)
            squeezed = lowered or (short and (known or last_chance))
        if squeezed:
            at, flag = (f" at {had:,} tokens", f"--max-tokens {had}") if had else ("", "a lower --max-tokens")
            raise RunStopped(
                f"The reply was cut off{at}, since {self._address} had no room for more. That is not counted against "
                f"the model. Go on where there is more room, or with {flag} to count such a reply as unreadable."
            )
        return short

    def _wait_or_stop(self, refusal: Refused, waits: int) -> None:
        if lasting := refusal.lasting_cause(self._endpoint.connection.has_key):
            raise Unavailable(f"{self._address} {lasting}.")
        if refusal.status is None and waits >= CONNECTION_RETRIES:
            raise Unavailable(f"{self._address} cannot be reached: {refusal.message}.")
        how = "without a reply" if refusal.status == 200 else f"HTTP {refusal.status}"
        said = f"{self._address} answered {how}: {refusal.message}."
        if not refusal.is_passing:
            raise RunStopped(said)
        if refusal.wait is not None and refusal.wait > LONGEST_WAIT:
            raise Unavailable(f"{said} It asks for a wait of {refusal.wait:,.0f} seconds.")
        if waits >= RETRIES:
            raise RunStopped(f"{said} It was tried {waits + 1} times.")
        backoff = FIRST_WAIT * 2**waits * random.uniform(0.75, 1.25)
        if self._stop.wait(backoff if refusal.wait is None else refusal.wait):
            raise RunStopped("Stopped on request.")


def _fills_a_context(completion: Completion) -> bool:
    """llama.cpp says "length" for a full context too. A context is a multiple of 1,024 tokens, give or take a few."""
    total = (completion.input_tokens or 0) + (completion.output_tokens or 0)
    return total >= 1_020 and (total + 4) % 1_024 <= 8


def _limit_in(sent: dict[str, JsonValue]) -> int | None:
    limit = sent.get("max_tokens") or sent.get("max_completion_tokens")
    return limit if isinstance(limit, int) else None
