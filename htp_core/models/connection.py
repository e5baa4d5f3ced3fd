"""One request to a model server. Credentials go to that server alone, and come back in no message."""

import base64
import json
import re
import time
from collections.abc import Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import Any
from urllib.parse import parse_qsl, unquote, urlsplit

import openai

from htp_core.errors import InputError, RunStopped
from htp_core.models import addresses
from htp_core.models.completions import dig
from htp_core.models.refusals import Refused

CONNECT_SECONDS = 10.0
_NO_KEY = "no-key"
"""The SDK refuses an empty key, and a local server needs none."""
_PLAIN_HEADERS = {"host", "accept", "accept-encoding", "connection", "content-type", "content-length", "user-agent"}
_KEY_LIKE = re.compile(r"\bsk-[\w*.-]+|(?<!\S)\S*\*{3}\S*")
_RETRY_DELAY = re.compile(r'retryDelay[\\":\s]+(\d{1,9}(?:\.\d+)?)s')
_CODE = re.compile(r'"(?:code|type|param|quotaId)\\*"\s*:\s*\\*"([^"\\]*)')
"""At any depth, even in a provider's error that a gateway passes on as a string."""
_LEAST_SECRET = 12
"""A shorter key is a stand-in such as "ollama", and may well be a word of the reply."""


class Connection:
    """Safe to share between threads."""

    def __init__(self, address: str, key: str | None, is_environments: bool) -> None:
        self.address = addresses.public(address)
        self.has_key = bool(key)
        parts = urlsplit(address.strip())
        user, password, query = unquote(parts.username or ""), unquote(parts.password or ""), parse_qsl(parts.query)
        basic = base64.b64encode(f"{user}:{password}".encode()).decode() if user or password else ""
        self._credentials = [secret for secret in (key, basic, password, user) if secret]
        self._query_values = [value for _, value in query]
        self._authorization = f"Basic {basic}" if basic else f"Bearer {key or _NO_KEY}"
        self._client = openai.OpenAI(
            base_url=self.address,
            api_key=key or _NO_KEY,
            default_query=dict(query),
            max_retries=0,
            http_client=_http_client(address, ([] if is_environments else [_drop_ambient_headers]) + [self._authorize]),
        )

    def complete(self, request: Mapping[str, object], seconds: float) -> object:
        """The JSON of the response, or its text if it is not JSON."""
        timeout = openai.Timeout(seconds, connect=CONNECT_SECONDS)
        try:
            # The SDK's typed call takes more CPU than all the rest of a step, and its types do not fit every server.
            text = self._client.post("/chat/completions", body=request, cast_to=str, options={"timeout": timeout})
        except openai.APIStatusError as error:
            text = error.response.text
            raise self._refused(error.status_code, text, _parsed(text), error.response.headers) from None
        except openai.APITimeoutError as error:
            if "Connect" in type(error.__cause__).__name__:
                raise Refused(None, "the connection timed out") from None
            # Not sent again unasked: the server may be charging for it.
            raise RunStopped(
                f"{self.address} sent no reply in {seconds:g} seconds. Allow more with --timeout. "
                "The time includes any wait in the server's queue."
            ) from None
        except openai.APIConnectionError as error:
            raise Refused(None, self.complaint(str(error.__cause__ or error))) from None
        for secret in self._credentials:
            if len(secret) >= _LEAST_SECRET:
                text = text.replace(secret, "[hidden]")
        body = _parsed(text)
        for holder in (dig(body, "choices", 0), dig(body, 0), body):
            if dig(holder, "error") or dig(holder, "object") == "error":
                stated = re.fullmatch(r"[45]\d\d", str(dig(_error(holder), "code") or dig(_error(holder), "status")))
                raise self._refused(int(stated[0]) if stated else 200, text, holder, {})
        return body

    def complaint(self, body: object) -> str:
        """What an error body says, on one short line and with no credentials."""
        error = _error(body)
        text = _message(error)
        if raw := dig(error, "metadata", "raw"):  # OpenRouter passes its provider's error on
            text += f": {_message(_error(_parsed(raw) if isinstance(raw, str) else raw))}"
        for secret in sorted(self._credentials + self._query_values, key=len, reverse=True):
            alone = re.escape(secret) if len(secret) >= _LEAST_SECRET else rf"(?<!\w){re.escape(secret)}(?!\w)"
            text = re.sub(alone, "[hidden]", text)
        line = " ".join(_KEY_LIKE.sub("[hidden]", text[:2000]).split())[:400]
        return line.encode(errors="replace").decode().rstrip(".") or "no reason was given"

    def _refused(self, status: int, text: str, body: object, headers: Mapping[str, str]) -> Refused:
        return Refused(status, self.complaint(body), " ".join(_CODE.findall(text)), _wait(headers, text))

    def _authorize(self, request: Any) -> None:
        if self._credentials or "Authorization" not in request.headers:
            request.headers["Authorization"] = self._authorization


def _http_client(address: str, hooks: list[Any]) -> openai.DefaultHttpxClient:
    try:
        return openai.DefaultHttpxClient(
            follow_redirects=False,
            trust_env=not addresses.is_loopback(address),  # a proxy would not find this machine
            event_hooks={"request": hooks},
        )
    except ImportError:
        raise InputError(
            "ALL_PROXY, HTTPS_PROXY or HTTP_PROXY names a SOCKS proxy. Run `pip install socksio`, or unset it."
        ) from None
    except OSError:
        raise InputError("The certificates that SSL_CERT_FILE or SSL_CERT_DIR names cannot be read.") from None
    except Exception:  # its message may hold the proxy's password
        raise InputError(
            "The proxy in ALL_PROXY, HTTPS_PROXY or HTTP_PROXY cannot be used. "
            "It must look like http://host:3128 or socks5://host:1080."
        ) from None


def _drop_ambient_headers(request: Any) -> None:
    """The SDK adds the environment's organization, project and custom headers, whichever server it talks to."""
    for name in set(request.headers) - _PLAIN_HEADERS:
        del request.headers[name]


def _parsed(text: str) -> object:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return text


def _error(body: object) -> object:
    first = body[0] if isinstance(body, list) and body else body  # Gemini wraps its error in a list
    return dig(first, "error") or first


def _message(error: object) -> str:
    said = dig(error, "message") or dig(error, "detail") or error
    return said if isinstance(said, str) else json.dumps(said)


def _wait(headers: Mapping[str, str], body: str) -> float | None:
    stated = headers.get("retry-after", "").strip()
    if re.fullmatch(r"\d{1,9}(\.\d+)?", stated):
        return float(stated)
    with suppress(ValueError, OverflowError):
        return max(parsedate_to_datetime(stated).timestamp() - time.time(), 0.0)
    delay = _RETRY_DELAY.search(body)
    return float(delay[1]) if delay else None
