"""What ALFWorld's observations show, in either wording. The observation counts, and not the action that led to it."""

import re

from htp_core.runs.events.episodes import Acted, Began, Fact, Seen, Spot

ROOM = "the room"
REFUSAL = "Nothing happens"

_NAME = r"[a-z]+ \d+"
_NAMES = re.compile(rf"\b{_NAME}\b")
_OPENING = re.compile(r"Looking quickly around you, you see ([^.]*)(\.)?")
_GOAL = re.compile(r"Your task is to:\s*(.*)")
_ARRIVAL = re.compile(rf"You arrive at (?!loc )({_NAME})")
_CONTENTS = re.compile(rf"(?:On the ({_NAME}),|The ({_NAME}) is open\. In it,) you see ([^.]*)")
_CLOSED = re.compile(rf"The ({_NAME}) is closed|You close the ({_NAME})")
_TAKEN = re.compile(rf"You pick up the ({_NAME}) from the ({_NAME})")
_PLACED = re.compile(rf"You (?:move|put) the ({_NAME}) (?:to|in/on|in|on) the ({_NAME})")
_TREATED = re.compile(rf"You (heat|cool|clean|sliced?|turn on) the ({_NAME})")
_FACING = re.compile(r"You are facing the ([^.]*)")
_GOING = re.compile(rf"go to ({_NAME})")
_STATES = {"heat": "hot", "cool": "cool", "clean": "clean", "slice": "sliced", "sliced": "sliced", "turn on": "on"}
_UNDOES = {"hot": "cool", "cool": "hot"}


def is_opening(text: str) -> bool:
    return bool(_OPENING.search(text))


def listed_in(opening: str) -> tuple[str, ...]:
    """The room's receptacles, or none if the opening was cut short."""
    listed = _OPENING.search(opening)
    return tuple(_NAMES.findall(listed[1])) if listed and listed[2] else ()


class RoomObserver:
    def __init__(self) -> None:
        self._at: str | None = None
        self._holding: str | None = None
        self._receptacles: set[str] = set()
        self._open: dict[str, bool] = {}
        self._inspected: set[str] = set()
        self._lying: set[tuple[str, str]] = set()
        """Objects with their receptacles. The engine has some objects in two at once."""
        self._spots: set[Spot] = set()
        self._states: dict[str, tuple[str, ...]] = {}

    def begin(self, opening: str) -> Began:
        listed, goal = _OPENING.search(opening), _GOAL.search(opening)
        seen = Seen(visited=ROOM, facts=tuple(self._furnished(_NAMES.findall(listed[1]) if listed else [])))
        return Began(goal=goal[1].strip().rstrip(".") if goal else "", observation=opening, start=ROOM, seen=seen)

    def after(self, action: str, observation: str) -> Acted:
        accepted = not observation.lstrip().startswith(REFUSAL)
        stood_at = self._at
        seen = self._read(action, observation) if accepted else Seen()
        if (spot := self._spot(stood_at, action, observation, accepted)) and spot not in self._spots:
            self._spots.add(spot)
            seen = seen.model_copy(update={"spots": (spot,)})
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
            items = [item for item in _NAMES.findall(found[3]) if (item, place) not in self._lying]
            facts = [Fact(kind="item", subject=item, place=place) for item in items]
            self._lying |= {(item, place) for item in items}
        if found := _TAKEN.search(text):
            self._holding, self._at = found.groups()
            self._lying = {pair for pair in self._lying if pair[0] != self._holding}
        if found := _PLACED.search(text):
            self._holding, self._at = None, found[2]
            self._lying.add((found[1], found[2]))
        if found := _TREATED.search(text):
            state = _STATES[found[1]]
            kept = [each for each in self._states.get(found[2], ()) if each not in (state, _UNDOES.get(state))]
            self._states[found[2]] = (*kept, state)
        return Seen(
            inspected=inspected,
            facts=(*self._furnished([self._at] if self._at else []), *facts),
            closed=tuple(name for name in self._open if name not in opening),
        )

    def _spot(self, stood_at: str | None, action: str, text: str, accepted: bool) -> Spot | None:
        """Looking names all of a spot. Handling a receptacle without going, or being unable to go, shows a part."""
        if (facing := _FACING.search(text)) and (names := _NAMES.findall(facing[1])):
            return Spot(receptacles=tuple(sorted(names)), complete=True)
        going = _GOING.fullmatch(action.strip())
        other = self._at
        if going or "You arrive" in text:
            other = going[1] if going and not accepted and going[1] in self._receptacles else None
        return Spot(receptacles=tuple(sorted((stood_at, other)))) if stood_at and other and other != stood_at else None

    def _furnished(self, names: list[str]) -> list[Fact]:
        """The facts for those of these receptacles that are new. A log's opening may be cut short."""
        new = [name for name in dict.fromkeys(names) if name not in self._receptacles]
        self._receptacles.update(new)
        return [Fact(kind="receptacle", subject=name, place=ROOM) for name in new]
