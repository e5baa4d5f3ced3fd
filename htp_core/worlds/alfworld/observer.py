"""What ALFWorld's observations show, in either wording. The observation counts, and not the action that led to it."""

import re

from htp_core.runs.events.episodes import Acted, Began, Fact, Seen

ROOM = "the room"
REFUSAL = "Nothing happens"

_NAME = r"[a-z]+ \d+"
_NAMES = re.compile(rf"\b{_NAME}\b")
_OPENING = re.compile(r"Looking quickly around you, you see ([^.]*)")
_GOAL = re.compile(r"Your task is to:\s*(.*)")
_ARRIVAL = re.compile(rf"You arrive at (?!loc )({_NAME})")
_CONTENTS = re.compile(rf"(?:On the ({_NAME}),|The ({_NAME}) is open\. In it,) you see ([^.]*)")
_CLOSED = re.compile(rf"The ({_NAME}) is closed|You close the ({_NAME})")
_TAKEN = re.compile(rf"You pick up the ({_NAME}) from the ({_NAME})")
_PLACED = re.compile(rf"You (?:move|put) the ({_NAME}) (?:to|in/on|in|on) the ({_NAME})")
_TREATED = re.compile(rf"You (heat|cool|clean|sliced?|turn on) the ({_NAME})")
_GOING = re.compile(rf"go to ({_NAME})")
_STATES = {"heat": "hot", "cool": "cool", "clean": "clean", "slice": "sliced", "sliced": "sliced", "turn on": "on"}
_UNDOES = {"hot": "cool", "cool": "hot"}


def is_opening(text: str) -> bool:
    return bool(_OPENING.search(text))


class RoomObserver:
    def __init__(self) -> None:
        self._at: str | None = None
        self._holding: str | None = None
        self._receptacles: set[str] = set()
        self._open: dict[str, bool] = {}
        self._inspected: set[str] = set()
        self._places: dict[str, str] = {}
        self._states: dict[str, tuple[str, ...]] = {}

    def begin(self, opening: str) -> Began:
        listed, goal = _OPENING.search(opening), _GOAL.search(opening)
        seen = Seen(visited=ROOM, facts=tuple(self._furnished(_NAMES.findall(listed[1]) if listed else [])))
        return Began(goal=goal[1].strip().rstrip(".") if goal else "", observation=opening, start=ROOM, seen=seen)

    def after(self, action: str, observation: str) -> Acted:
        accepted = not observation.lstrip().startswith(REFUSAL)
        seen = self._read(action, observation) if accepted else Seen()
        return Acted(
            action=action,
            accepted=accepted,
            observation=observation,
            room=ROOM,
            at=self._at,
            holding=self._holding,
            open=tuple(name for name, is_open in self._open.items() if is_open),
            states=dict(self._states) or None,
            seen=seen,
        )

    def _read(self, action: str, text: str) -> Seen:
        opening, facts, inspected = set(self._open), [], None
        if found := _ARRIVAL.search(text) or _GOING.fullmatch(action.strip()):
            self._at = found[1]
        if found := _CLOSED.search(text):
            self._at = found[1] or found[2]
            self._open[self._at] = False
        if found := _CONTENTS.search(text):
            self._at = place = found[1] or found[2]
            if found[2]:
                self._open[place] = True
            inspected = None if place in self._inspected else place
            self._inspected.add(place)
            items = [item for item in _NAMES.findall(found[3]) if self._places.get(item) != place]
            facts = [Fact(kind="item", subject=item, place=place) for item in items]
            self._places |= dict.fromkeys(items, place)
        if found := _TAKEN.search(text):
            self._holding, self._at = found.groups()
            self._places.pop(found[1], None)
        if found := _PLACED.search(text):
            self._holding, self._at, self._places[found[1]] = None, found[2], found[2]
        if found := _TREATED.search(text):
            state = _STATES[found[1]]
            kept = [each for each in self._states.get(found[2], ()) if each not in (state, _UNDOES.get(state))]
            self._states[found[2]] = (*kept, state)
        return Seen(
            inspected=inspected,
            facts=(*self._furnished([self._at] if self._at else []), *facts),
            closed=tuple(name for name in self._open if name not in opening),
        )

    def _furnished(self, names: list[str]) -> list[Fact]:
        """The facts for those of these receptacles that are new. A log's opening may be cut short."""
        new = [name for name in dict.fromkeys(names) if name not in self._receptacles]
        self._receptacles.update(new)
        return [Fact(kind="receptacle", subject=name, place=ROOM) for name in new]
