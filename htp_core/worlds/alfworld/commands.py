"""ALFWorld's commands: their exact wording, and reading one that is spelled loosely."""

import re
from typing import Literal

from htp_core.commitment import Action, words_of
from htp_core.runs.events.base import Frozen

Placing = Literal["move", "put"]

APPLIANCES = {"heat": "microwave", "cool": "fridge", "clean": "sinkbasin"}
RESULTS = {"heat": "hot", "cool": "cool", "clean": "clean"}

_WORDINGS = {
    "go": "go to {}",
    "take": "take {} from {}",
    "move": "move {} to {}",
    "put": "put {} in/on {}",
    **{verb: f"{verb} {{}} with {{}}" for verb in (*APPLIANCES, "slice")},
    **{verb: f"{verb} {{}}" for verb in ("open", "close", "use", "examine")},
    **{verb: verb for verb in ("look", "inventory", "help")},
}
_VERBS = {
    **{verb: verb for verb in _WORDINGS},
    **dict.fromkeys(("goto", "walk", "approach"), "go"),
    **dict.fromkeys(("pick", "pickup", "grab"), "take"),
    **dict.fromkeys(("put", "place"), "move"),
    **dict.fromkeys(("toggle", "turn", "switch"), "use"),
    "wash": "clean",
}
_RUN_TOGETHER = re.compile(rf"^({'|'.join(_VERBS)}) ?(?:receptacle|location|object)\b(?! \d)")
_NUMBERED = re.compile(r"(?<=[a-z])(?=\d)")
_FILLER = re.compile(
    "an?|the|some|at|back|up|to|from|in|inside|into|on|onto|with|using|around|hot|cold|cool|clean|sliced"
)
_PROSE = re.compile("and|then|or|if|for|of|it|is|step")
_LONGEST_NAME = 3


class Told(Frozen):
    """The public part of a game. Its first observation lists the same receptacles."""

    receptacles: tuple[str, ...] = ()
    placing: Placing | None = None
    """None for a log, which does not come with its game."""


def kind_of(name: str) -> str:
    return name.partition(" ")[0]


def command(verb: str, *names: str, placing: Placing | None = None) -> Action:
    """Placing has the verb "move" in either wording."""
    return Action(_WORDINGS[placing if verb == "move" and placing else verb].format(*names), verb, names)


def read(told: Told, text: str, from_solver: bool = False) -> Action:
    first, *rest = _RUN_TOGETHER.sub(r"\1", _NUMBERED.sub(" ", " ".join(words_of(text)))).split() or [""]
    verb, names = _VERBS.get(first), _names(told, rest, from_solver)
    if verb is None or names is None or (first in ("turn", "switch") and "on" not in rest):
        return Action(text.strip())
    if verb == "look" and names and not from_solver:  # a formalizer's look names where it stands
        verb = "examine"
    if verb == "move" and len(names) == 1 and rest[0] == "to":
        verb = "go"
    needed = _WORDINGS[verb].count("{}")
    if from_solver:  # a formalizer's going may name where it starts from
        names = names[-1:] if verb == "go" else names[:needed]
    return command(verb, *names, placing=told.placing) if len(names) == needed else Action(text.strip())


def _names(told: Told, words: list[str], lenient: bool) -> list[str] | None:
    """Each is a kind and a number, which the only receptacle of its kind may lack. None if a word is left over."""
    names: list[str] = []
    kind: list[str] = []
    for word in (*words, "the"):
        if word.isdecimal() and 0 < len(kind) <= _LONGEST_NAME:
            names.append(f"{''.join(kind)} {word}")
        elif word.isdecimal() or _PROSE.fullmatch(word):
            if not lenient:
                return None
        elif not _FILLER.fullmatch(word):
            kind.append(word)
            continue
        elif len(alike := [name for name in told.receptacles if kind_of(name) == "".join(kind)]) == 1:
            names += alike
        elif kind and not lenient:
            return None
        kind = []
    return names
