"""Small pieces of English that captions, findings and messages share."""

from collections.abc import Iterable

_WORDS = (
    "trivial, very easy, easy, simple, low, small, medium, moderate, hard, difficult, high, large, very hard, expert"
)
_EASE = {word: rank for rank, word in enumerate(_WORDS.split(", "))}


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def shortened(text: str, most: int) -> str:
    text = " ".join(text.split())
    return text if len(text) <= most else text[: most - 1].rstrip() + "…"


def listed(items: list[str], most: int = 4) -> str:
    """Such as "A, B and C", or "A, B, C and 5 more"."""
    shown = items if len(items) <= most else [*items[: most - 1], f"{len(items) - most + 1} more"]
    return f"{', '.join(shown[:-1])} and {shown[-1]}" if len(shown) > 1 else "".join(shown)


def by_ease(difficulties: Iterable[str]) -> list[str]:
    """From easy to hard: the usual words by their meaning, and any others in natural order."""
    from natsort import natsorted  # slow to import

    return natsorted(difficulties, key=lambda level: (_EASE.get(level.lower().replace("_", " "), len(_EASE)), level))
