"""Telling a model's reasoning from its answer, where a server leaves both in one text."""

import re

_WORD = "(?:think|thinking|thought|reasoning|seed:think)"
_OPENS = rf"<{_WORD}>|(?-i:\[THINK\])|◁think▷|<\|(?:begin_of_thought|start_thinking)\|>|<\|channel>thought"
_CLOSES = rf"</{_WORD}>|(?-i:\[/THINK\])|◁/think▷|<\|(?:end_of_thought|end_thinking)\|>|<channel\|>"
_TAG = re.compile(rf"{_OPENS}|({_CLOSES})", re.IGNORECASE)

_CHANNEL = "(analysis|commentary|final)"
_HEADER = re.compile(
    rf"(?:<\|start\|>\s?assistant[^<\n]{{0,80}}|assistant)?(?:<\|channel\|>\s?{_CHANNEL}|\A{_CHANNEL}(?=<\|))"
    r"(?:(?:[^<\n]|<\|constrain\|>){0,80}<\|message\|>)?"
)
"""What opens a message in gpt-oss's harmony format."""
_BARE_HEADER = re.compile(rf"assistant{_CHANNEL}|\A(analysis)")
"""The same, from a server that drops the special tokens and keeps the words between them."""
_BARE = re.compile(r"assistantfinal|\Aanalysis[A-Z]")
_MARKER = re.compile(
    r"<\|start\|>(?:assistant)?|<\|(?:end|return|call|message|im_end|eot_id|endoftext|(?:begin|end)_of_solution"
    r"|(?:START|END)_RESPONSE)\|>"
)


def split_reasoning(text: str) -> tuple[str, str | None]:
    """The answer, and the reasoning if there is any."""
    text = text.encode(errors="replace").decode().strip()  # half a surrogate pair could not be stored
    final, analysis = _split_channels(text)
    answer, tagged = _split_tags(final)
    reasoning = "\n".join(filter(None, (_MARKER.sub("", piece).strip() for piece in analysis + tagged)))
    return _MARKER.sub("", answer).strip(), reasoning or None


def _split_channels(text: str) -> tuple[str, list[str]]:
    """The answer is in the final channel, or else in the commentary, or else outside any channel."""
    bare = _BARE.search(text) and not _HEADER.search(text)
    first, *rest = (_BARE_HEADER if bare else _HEADER).split(text)
    channels = ["", *(one or other for one, other in zip(rest[::3], rest[1::3], strict=True))]
    messages = list(zip(channels, [first, *rest[2::3]], strict=True))
    answering = next(channel for channel in ("final", "commentary", "") if channel in channels)
    answer = "\n".join(body for channel, body in messages if channel == answering)
    return answer, [body for channel, body in messages if channel != answering]


def _split_tags(text: str) -> tuple[str, list[str]]:
    """A lone closing tag ends reasoning that the chat template opened. A lone opening tag begins one cut off."""
    first, *rest = _TAG.split(text)
    answer, reasoning, thinking = [first], list[str](), False
    for closes, piece in zip(rest[::2], rest[1::2], strict=True):
        if closes and not thinking:
            reasoning += answer
            answer = []
        thinking = not closes
        (reasoning if thinking else answer).append(piece)
    return "".join(answer), reasoning
