"""What a server means when it turns a request away. Each server has its own words for the same few causes."""

import re
from collections.abc import Collection
from dataclasses import dataclass

LEAST_TOKENS = 256
"""A lower limit on a reply is not worth trying."""
_CHARACTERS_A_TOKEN = 3
_SPARE_TOKENS = 16

_SIGNS = {
    "logprobs": r"log ?prob",
    "temperature": r"temperature",
    "max_tokens": r"max_tokens|max_new_tokens|max_?output_?tokens",
    "max_completion_tokens": r"max_completion_tokens",
}
"""The parameters that a request can do without, and the words by which a server objects to each."""
_FILTER = re.compile(
    r"content[ _-]?(filter|policy|management|exists risk)|moderation|flagged|responsibleai|data_inspection"
    r"|prohibited_content|guardrail|safety (system|filter|reasons|settings)"
)
_WITH_PROMPT = re.compile(
    r"context[ _](length|window|size|limit|is)|max_model_len|tokens? per min|\btpm\b|inputs?`? tokens"
    r"|in the (completion|output)|messages or completion|token limit"
)
"""The prompt and the limit on the reply are too much together."""
_LIMIT = re.compile(r"max_\w*tokens|maxoutputtokens|(output|completion) tokens")
_TOO_HIGH = re.compile(r"too (large|high|big)|exceed|at most|less than|greater than|maximum|range|between|<=|\d > \d")
_CEILING = re.compile(
    r"(?:context(?: length| window| size)?(?: is| of)?(?: only)?|limit(?: is| of)?|at most|or equal to|<=|\[1,|\d >)"
    r"[ :`(]+(\d{3,9})\b"
)
_REQUESTED = re.compile(r"(?:requested|asked for)(?: about| a total of)?:? (\d{1,9})\b")


@dataclass
class Refused(Exception):
    """A request that brought no reply."""

    status: int | None
    """None if the server was not reached. 200 for a fault that the body reports with no status of its own."""
    message: str
    code: str = ""
    """The error's codes, types, parameter and quota, as far as the server names them."""
    wait: float | None = None
    """The seconds after which the server asks to be tried again."""

    @property
    def _words(self) -> str:
        return f"{self.code} {self.message}".lower()

    @property
    def _blames_request(self) -> bool:
        return self.status in (200, 400, 403, 413, 422, 451)

    @property
    def is_filter(self) -> bool:
        return self._blames_request and bool(_FILTER.search(self._words))

    @property
    def is_too_large(self) -> bool:
        """Whether a lower limit on the reply might be accepted."""
        words = self._words
        if self.status == 429:
            return "request too large" in words
        too_high = _LIMIT.search(words) and _TOO_HIGH.search(words)
        return self._blames_request and bool(too_high or _WITH_PROMPT.search(words))

    @property
    def is_passing(self) -> bool:
        if self.status == 402:
            return self.wait is not None
        return self.status is None or self.status >= 500 or self.status in (200, 408, 409, 429)

    def room(self, limit: int, prompt: str) -> int | None:
        """The lower limit that the server's figures leave for a reply, if it gives any."""
        words = re.sub(r"(?<=\d),(?=\d{3})", "", self._words)
        if not (ceiling := _CEILING.search(words)):
            return None
        room = int(ceiling[1])
        if _WITH_PROMPT.search(words):
            requested = _REQUESTED.search(words)
            counted = int(requested[1]) - limit if requested else 0
            room -= (counted if counted > 0 else len(prompt) // _CHARACTERS_A_TOKEN) + _SPARE_TOKENS
        return room if LEAST_TOKENS <= room < limit else None

    def objects_to(self, sent: Collection[str]) -> str | None:
        named = (name for name, signs in _SIGNS.items() if name in sent and re.search(signs, self._words))
        return next(named, None) if self._blames_request else None

    def lasting_cause(self, has_key: bool) -> str | None:
        """What is wrong, if it will be wrong for every request until the user acts."""
        status, message, words = self.status, self.message, self._words
        if status == 401 or (status in (200, 400) and re.search("api[ _]key", words)):
            # The server's own words are left out, since they often quote a part of the key.
            if has_key:
                return f"did not accept the key (HTTP {status})"
            ways = "type it under Key in the app, or set OPENAI_API_KEY and OPENAI_BASE_URL"
            return f"wants a key (HTTP {status}), and none is set for it: {ways}"
        if (status == 402 and not self.is_passing) or re.search("insufficient_quota|credit balance", words):
            return f"says that the account's quota is used up (HTTP {status}): {message}"
        # Gemini asks for a short wait even when the day's quota is gone. Other servers' waits can be trusted.
        if status == 429 and ("PerDay" in self.code or (self.wait is None and re.search("per.?day|daily", words))):
            return f"says that the daily quota is used up (HTTP 429): {message}"
        if status in (403, 407):
            return f"denies access (HTTP {status}): {message}"
        if status == 404:
            return f"has no such model or address (HTTP 404; most addresses end in /v1): {message}"
        if status is not None and 300 <= status < 400:
            return f"redirects elsewhere (HTTP {status}), which is not followed. Give the final address"
        return None
