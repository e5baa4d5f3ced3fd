"""Reading a chat completion, in the dialects that OpenAI-compatible servers speak."""

import math
from dataclasses import dataclass
from typing import Any

from htp_core import limits
from htp_core.models.reasoning import split_reasoning

_LEAST_LOGPROB = -9999.0


@dataclass(frozen=True)
class Completion:
    reply: str
    reasoning: str | None
    cut_off: bool
    input_tokens: int | None
    output_tokens: int | None
    reasoning_tokens: int | None
    logprobs: tuple[tuple[str, float], ...] | None


def read_completion(body: object) -> Completion | None:
    """None if the body holds no reply. Any other part may be missing, or of the wrong type."""
    choice = dig(body, "choices", 0)
    message = dig(choice, "message")
    if not isinstance(message, dict):
        return None
    reply, tagged = split_reasoning(_text(message.get("content")) or _text(message.get("refusal")))
    apart = _text(message.get("reasoning_content")) or _text(message.get("reasoning"))
    reasoning = _storable("\n".join(filter(None, [apart.strip(), tagged])))
    usage = dig(body, "usage")
    return Completion(
        reply=reply,
        reasoning=reasoning[: limits.REPLY_CHARACTERS] or None,
        cut_off=dig(choice, "finish_reason") == "length",
        input_tokens=_count(dig(usage, "prompt_tokens")),
        output_tokens=_count(dig(usage, "completion_tokens")),
        reasoning_tokens=_count(dig(usage, "completion_tokens_details", "reasoning_tokens")),
        logprobs=_logprobs(dig(choice, "logprobs", "content")),
    )


def dig(value: Any, *path: str | int) -> Any:
    """What lies at a path in JSON data, or None."""
    try:
        for step in path:
            value = value[step]
    except (LookupError, TypeError):
        return None
    return value


def _text(content: object) -> str:
    if isinstance(content, list):
        return "".join(text for part in content if isinstance(text := dig(part, "text"), str))
    return content if isinstance(content, str) else ""


def _storable(text: str) -> str:
    return text.encode(errors="replace").decode()


def _count(value: object) -> int | None:
    return value if isinstance(value, int) and 0 <= value < 2**53 else None


def _logprobs(entries: object) -> tuple[tuple[str, float], ...] | None:
    if not isinstance(entries, list):
        return None
    pairs = []
    for entry in entries:
        token, logprob = dig(entry, "token"), dig(entry, "logprob")
        if not isinstance(token, str) or not isinstance(logprob, int | float):
            return None
        bounded = min(max(logprob, _LEAST_LOGPROB), 0.0)
        if math.isnan(bounded):
            return None
        pairs.append((_storable(token), bounded))
    return tuple(pairs) or None
