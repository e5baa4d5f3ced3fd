"""Telling a model's reasoning from its answer."""

import re

_TAG = re.compile(r"<(/?)(?:think|thinking|thought)>", re.IGNORECASE)


def split_reasoning(text: str) -> tuple[str, str | None]:
    """The answer, and the reasoning if there is any.

    A lone closing tag ends reasoning that the chat template opened. A lone opening tag is reasoning that was cut off.
    """
    first, *rest = _TAG.split(text.encode(errors="replace").decode())  # half a surrogate pair could not be stored
    answer, reasoning, thinking = [first], list[str](), False
    for closes, piece in zip(rest[::2], rest[1::2], strict=True):
        if closes and not thinking:
            reasoning += answer
            answer = []
        thinking = not closes
        (reasoning if thinking else answer).append(piece)
    return "".join(answer).strip(), "\n".join(reasoning).strip() or None
