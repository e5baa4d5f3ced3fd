"""The party, budget and constraints in a query's words, for files that leave them out, as the test split does."""

import re

from htp_core.files import folded, plain_punctuation

_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_NUMBER = rf"\b(\d+|{'|'.join(_NUMBERS)})\b"
_PARTY = re.compile(
    rf"{_NUMBER}[ -](?:people|persons?|individuals?|travell?ers?|adults?|friends|guests)"
    rf"|(?:group|party|family|team) of {_NUMBER}|{_NUMBER} of us"
    rf"|for {_NUMBER}(?![ -](?:days?|nights?|week|different|cities|city))(?!,\d)"
)
_CUISINES = ("American", "Chinese", "French", "Indian", "Italian", "Mediterranean", "Mexican")
_HOUSE_RULES = {
    "children under 10": r"child|\bkid",
    "pets": r"\bpets?\b",
    "smoking": r"\bsmok",
    "visitors": r"\bvisitor",
    "parties": r"\bparties\b|\bparty[- ]friendly|\bpartying",
}
_ROOM_TYPES = {
    "not shared room": r"\b(?:not|non|no|never|avoid|un)\b[^.]{0,30}\bshar|unshared|n't[^.]{0,30}\bshar",
    "entire room": r"\b(?:entire|whole) (?:rooms?|homes?|apartments?|houses?|places?|accommodations?)",
    "private room": r"\bprivate\b",
    "shared room": r"\bshared\b",
}
_REFUSAL = r"(?:\b(?:no|not|non|avoid\w*|without|exclud\w+|other than|rule out)\b|n't)[^.]{0,60}?"
_RULED_OUT = r"[^.]{0,30}?(?:\bnot\b|n't)"
_RESTRICTIONS = {
    name: rf"{_REFUSAL}{means}|{means}{_RULED_OUT}"
    for name, means in (
        ("no flight", r"\b(?:flights?|fly|flying|air|airlines?|planes?)\b"),
        ("no self-driving", r"\bdriv"),
    )
}


def party_size(query: str) -> int:
    text = _plain(query)
    if found := _PARTY.search(text):
        number = next(group for group in found.groups() if group)
        return int(number[:6]) if number.isdecimal() else _NUMBERS.index(number) + 1
    return 2 if re.search(r"\b(?:pair|couple|duo)\b", text) else 1


def budget(query: str) -> str | None:
    found = re.search(r"\$ ?(\d[\d,]*(?:\.\d+)?)|(?<![\d,]),*+(\d[\d,]*+) ?(?:dollars|usd)", _plain(query))
    return (found[1] or found[2]).replace(",", "") if found else None


def constraints(query: str) -> dict[str, object]:
    text = _plain(query)

    def first(patterns: dict[str, str]) -> str | None:
        return next((name for name, pattern in patterns.items() if re.search(pattern, text)), None)

    return {
        "house rule": first(_HOUSE_RULES),
        "cuisine": [cuisine for cuisine in _CUISINES if re.search(rf"\b{cuisine.lower()}\b", text)],
        "room type": first(_ROOM_TYPES),
        "transportation": first(_RESTRICTIONS),
    }


def cuisines(given: object) -> list[str]:
    """From a list or from `chinese, Indian`, spelled as the benchmark's tables spell them."""
    names = given if isinstance(given, list | tuple | set) else re.split("[,;]", str(given or ""))
    usual = {folded(cuisine): cuisine for cuisine in _CUISINES}
    tidied = [str(name).strip().rstrip(".") for name in (sorted(names, key=str) if isinstance(names, set) else names)]
    return [usual.get(folded(name), name) for name in tidied if name]


def _plain(query: str) -> str:
    return plain_punctuation(query).lower()
