"""What the observations of TextWorldExpress's coin game show: rooms, exits, doors and the coin."""

import re

from htp_core.commitment import OPPOSITE, connection
from htp_core.runs.events.episodes import Acted, Began, Direction, Door, Fact, Seen, Wall

COIN = "coin"
GOAL = "find the coin and take it"
REFUSALS = ("Unknown action", "You can't move there", "That is already")

_WAY = "(north|east|south|west)"
_ROOM = re.compile(r"You are in the ([^.\n]+)\.")
_EXIT = re.compile(rf"(?:Through an open ([^,.]+), )?to the {_WAY} you see (?:the ([^.]+)|a closed ([^.]+))\.", re.I)
_HANDLED = re.compile(r"You (open|close) the ([^,.]+?)(?:, revealing| to) the ([^.]+)\.")
_DOOR_COMMAND = re.compile(rf"door to (?:the )?{_WAY}")
_SEES_COIN = re.compile(r"\ba coin\b")
_DIRECTIONS: dict[str, Direction] = {way: way for way in OPPOSITE}


def is_opening(text: str) -> bool:
    return bool(_ROOM.search(text) and _EXIT.search(text))


class DoorsObserver:
    def __init__(self) -> None:
        self._room = ""
        self._holding: str | None = None
        self._visited: set[str] = set()
        self._joined: set[frozenset[str]] = set()
        self._open: dict[str, bool] = {}
        self._has_seen_coin = False

    def begin(self, opening: str) -> Began:
        seen = self._read("", opening)
        return Began(goal=GOAL, observation=opening, start=self._room, item=COIN, seen=seen)

    def after(self, action: str, observation: str) -> Acted:
        accepted = not observation.lstrip().startswith(REFUSALS)
        seen = self._read(action, observation) if accepted else Seen()
        return Acted(
            action=action,
            accepted=accepted,
            observation=observation,
            room=self._room,
            holding=self._holding,
            open=tuple(side for side, is_open in self._open.items() if is_open),
            seen=seen,
        )

    def _read(self, action: str, text: str) -> Seen:
        facts: list[Fact] = []
        doors: list[Door] = []
        if "You take the coin" in text:
            self._holding = COIN
        if (handled := _HANDLED.search(text)) and (way := _DOOR_COMMAND.search(action)):
            self._note_exit(_DIRECTIONS[way[1]], handled[3], handled[2], handled[1] == "open", facts, doors)
        if not (room := _ROOM.search(text)):
            return Seen(facts=tuple(facts), doors=tuple(doors))
        self._room, ways = room[1], []
        for open_door, direction, behind, closed_door in _EXIT.findall(text):
            ways.append(_DIRECTIONS[direction.lower()])
            self._note_exit(ways[-1], behind, open_door or closed_door, not closed_door, facts, doors)
        if not self._has_seen_coin and _SEES_COIN.search(text):
            self._has_seen_coin = True
            facts.append(Fact(kind="item", subject=COIN, place=self._room))
        is_new = self._room not in self._visited
        self._visited.add(self._room)
        walls = tuple(Wall(room=self._room, direction=way) for way in OPPOSITE if is_new and way not in ways)
        return Seen(visited=self._room if is_new else None, facts=tuple(facts), walls=walls, doors=tuple(doors))

    def _note_exit(
        self, way: Direction, behind: str, door: str, is_open: bool, facts: list[Fact], doors: list[Door]
    ) -> None:
        """Adds what is new about one exit of the room to the two lists."""
        if behind and frozenset((self._room, behind)) not in self._joined:
            self._joined.add(frozenset((self._room, behind)))
            facts.append(connection(self._room, behind, way))
        for room, direction in ((self._room, way), (behind, OPPOSITE[way])) if door else ():
            if room:
                side = Door(room=room, direction=direction, name=door)
                doors += [side] * (side.side not in self._open)
                self._open[side.side] = is_open
