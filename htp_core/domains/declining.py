"""Replies that give no plan, and say that there is none. It names a failure, and never changes a verdict."""

import re

KIND = "said that no plan exists"
SUMMARY = "The reply says that no plan is possible, and gives none."

_DECLINES = re.compile(
    r"\bimpossible\b|\bnot (?:be )?(?:possible|feasible)\b|\bno (?:\w+ ){0,2}(?:plan|solution|path|route|itinerary)\b"
    r"|\b(?:cannot|can't|unable to) (?:be )?(?:\w+ )?(?:create|find|generate|fulfil|plan|satisf|solve)",
    re.IGNORECASE,
)


def declines(text: str) -> bool:
    return bool(_DECLINES.search(text))
