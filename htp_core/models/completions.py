"""Reading a chat completion, in the dialects that OpenAI-compatible servers speak."""

import math
import re
from dataclasses import dataclass
from typing import Any, Literal

from htp_core import limits
from htp_core.models.reasoning import split_reasoning

Ending = Literal["whole", "cut off", "context full", "filtered", "broken"]

_LEAST_LOGPROB = -9999.0
_WHOLE = re.compile(
    r"(stop(ped|_sequence|_word)?|eos(_token)?|end(_turn|_of_turn|_of_text)?|completed?|finish(ed)?|done|normal"
    r"|tool_calls?|tool_use|function_call)?"
)
_EARLY: dict[Ending, re.Pattern[str]] = {
    "filtered": re.compile(r"filter|safety|refusal|recitation|block|prohibited|spii|guardrail|sensitive|moderat|toxic"),
    "context full": re.compile(r"model_length|context"),
    "cut off": re.compile(r"length|max_\w*tokens|token_limit"),
    "broken": re.compile(r"error|abort"),
}
_THINKING_FIELDS = (
    "reasoning_content",
    "reasoning",
    "reasoning_text",
    "reasoning_details",
    "thinking",
    "thinking_blocks",
)
"""Some servers fill several of these with the same text."""
_TEXT_FIELDS = ("text", "thinking", "reasoning", "summary", "content")


@dataclass(frozen=True)
class Completion:
    reply: str
    reasoning: str | None
    ending: Ending
    cause: str
    """The server's own words for the ending."""
    input_tokens: int | None
    output_tokens: int | None
    reasoning_tokens: int | None
    logprobs: tuple[tuple[str, float], ...] | None


def read_completion(body: object) -> Completion | None:
    """None if the body holds neither a reply nor a reason for its lack. Any part may be missing, or of any type."""
    choice, usage = dig(body, "choices", 0), dig(body, "usage")
    message = dig(choice, "message")
    ending, cause = _ending(body)
    if ending == "whole" and not isinstance(message, dict):
        return None
    parts = _parts(dig(message, "content"))
    reply, tagged = split_reasoning(_text([part for part in parts if not _is_thinking(part)]))
    fields = [*(dig(message, field) for field in _THINKING_FIELDS), list(filter(_is_thinking, parts))]
    apart = next(filter(None, map(_text, fields)), "")
    reasoning = _storable("\n".join(filter(None, [apart.strip(), tagged])))
    if dig(usage, "prompt_tokens") == 0 and (reply or reasoning):  # zeros stand in for what was not counted
        usage = None
    output_tokens, reasoning_tokens = _output_tokens(usage)
    if ending == "whole" and not (reply or reasoning) and (not cause or output_tokens == 0):
        ending, cause = "broken", "nothing was generated"
    return Completion(
        reply=reply,
        reasoning=reasoning[: limits.REPLY_CHARACTERS] or None,
        ending=ending,
        cause=cause,
        input_tokens=_count(dig(usage, "prompt_tokens")),
        output_tokens=output_tokens,
        reasoning_tokens=reasoning_tokens,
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


def _ending(body: object) -> tuple[Ending, str]:
    """An ending that is not known to be the model's own is the server's fault."""
    choice = dig(body, "choices", 0)
    message = dig(choice, "message")
    refusals = [dig(holder, "refusal") for holder in (message, *_parts(dig(message, "content")))]
    if refusal := _text(refusals).strip():
        return "filtered", f"refusal: {refusal}"
    if blocked := _text(dig(body, "promptFeedback", "blockReason")):
        return "filtered", blocked
    # A gateway may report "stop", and pass on its provider's real reason beside it.
    reason, native = (_text(dig(choice, field)).lower() for field in ("finish_reason", "native_finish_reason"))
    results = dig(choice, "content_filter_results")
    flagged = [name for name in results if dig(results, name, "filtered")] if isinstance(results, dict) else []
    cause = ", ".join(dict.fromkeys(filter(None, [reason, native, *flagged])))
    if flagged:
        return "filtered", cause
    early = next((ending for ending, words in _EARLY.items() if words.search(cause)), None)
    return early or ("whole" if _WHOLE.fullmatch(reason) else "broken"), cause


def _output_tokens(usage: object) -> tuple[int | None, int | None]:
    """All that the model wrote, and the hidden part of it, which some servers leave out of `completion_tokens`."""
    prompt, written, total = (_count(dig(usage, f"{name}_tokens")) for name in ("prompt", "completion", "total"))
    hidden = _count(dig(usage, "completion_tokens_details", "reasoning_tokens") or dig(usage, "reasoning_tokens"))
    if prompt and total and total - prompt > (written or 0):
        return total - prompt, hidden or (None if written is None else total - prompt - written)
    if written is not None and hidden and hidden > written:
        return written + hidden, hidden
    return written, hidden


def _parts(content: object) -> list[object]:
    return content if isinstance(content, list) else [content]


def _is_thinking(part: object) -> bool:
    return bool(dig(part, "thought") or re.search("think|thought|reason", _text(dig(part, "type"))))


def _text(content: object, depth: int = 6) -> str:
    """The text of a string, a part, or a list of parts."""
    if isinstance(content, list) and depth:
        return "".join(_text(part, depth - 1) for part in content)
    if isinstance(content, dict) and depth:
        return next(filter(None, (_text(content.get(field), depth - 1) for field in _TEXT_FIELDS)), "")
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
