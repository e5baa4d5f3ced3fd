"""The commands of TextWorldExpress's coin game: their exact wording, and reading one that is spelled loosely."""

import re

from htp_core.commitment import OPPOSITE, Action, words_of
from htp_core.runs.events.episodes import Direction
from htp_core.worlds.textworld_coin.observer import COIN

TAKE = Action(f"take {COIN}", "take", (COIN,))

_WORDINGS = {"move": "move {}", "open": "open door to {}", "close": "close door to {}"}
_WAY = "(north|east|south|west)"
_MOVING = re.compile(rf"(?:move|go|walk|head)(?: back)?(?: to)? {_WAY}(?: (?:to|into)(?: \w+){{1,2}})?")
_HANDLING = re.compile(rf"(open|close) (?:(?:\w+ ){{0,2}}door (?:to |on )?{_WAY}|{_WAY}(?: \w+){{0,2}} door)")
_TAKING = re.compile(r"(?:take|pick up|pickup|collect|grab|get) coin")
_PROSE = re.compile(r"\b(?:and|then|move|take|open)\b")


def command(verb: str, way: str) -> Action:
    return Action(_WORDINGS[verb].format(way), verb, (way,))


def way_of(action: Action) -> Direction | None:
    return next((way for way in OPPOSITE if way in action.names), None)


def read(text: str) -> Action:
    words = " ".join(word for word in words_of(text) if word not in ("the", "a"))
    if _PROSE.search(words.partition(" ")[2]):
        return Action(text.strip())
    if moving := _MOVING.fullmatch(words):
        return command("move", moving[1])
    if handling := _HANDLING.fullmatch(words):
        return command(handling[1], handling[2] or handling[3])
    if words in ("look", "look around"):
        return Action("look around", "look")
    if words == "inventory":
        return Action(words, words)
    return TAKE if _TAKING.fullmatch(words) else Action(text.strip())


def read_from_solver(text: str) -> Action:
    """The direction is the last one named, since a formalizer's name for an unseen room may hold one too."""
    name, *parameters = text.strip("() \n").lower().split() or [""]
    verb = next((verb for verb in (*_WORDINGS, "take") if name.startswith(verb)), None)
    ways = [each for each in parameters if each in OPPOSITE] or re.findall(_WAY, name)
    if verb == "take":
        return TAKE
    return command(verb, ways[-1]) if verb and ways else Action(text.strip())
