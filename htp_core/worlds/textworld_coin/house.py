"""Following a plan through the rooms and doors of the coin game, on what the agent knows."""

from collections.abc import Sequence

from htp_core.commitment import OPPOSITE, Action, Knowledge, Step, connection
from htp_core.runs.events.episodes import Direction, Fact
from htp_core.worlds.textworld_coin.commands import way_of
from htp_core.worlds.textworld_coin.observer import COIN


def side(room: str, way: Direction) -> str:
    return f"{room} {way}"


def behind(known: Knowledge, room: str, way: Direction) -> str | None:
    return next((other for other, direction in known.exits.get(room, {}).items() if direction == way), None)


def has_door(known: Knowledge, room: str, way: Direction) -> bool:
    return any((door.room, door.direction) == (room, way) for door in known.doors)


def coin_in(room: str) -> Fact:
    return Fact(kind="item", subject=COIN, place=room)


class Walk:
    """Where some actions would lead, supposing that they all worked. An unnamed room is named by its place."""

    def __init__(self, known: Knowledge, actions: Sequence[Action] = ()) -> None:
        self._known = known
        self.room, self._open = known.room, set(known.open)
        self._unnamed: dict[str, str] = {}
        self.steps: list[Step] = []
        for action in actions:
            self.take(action)

    @property
    def named_room(self) -> str:
        return self.room if self.room in self._known.exits or self._known.has_seen(self.room) else ""

    def beyond(self, way: Direction) -> str:
        known = behind(self._known, self.room, way) or self._unnamed.get(side(self.room, way))
        return known or f"the room {way} of {self.room}"

    def is_exit(self, way: Direction) -> bool:
        """Whether the agent has seen an exit that way, or the plan has come through it."""
        return bool(behind(self._known, self.room, way)) or self.is_door(way) or side(self.room, way) in self._unnamed

    def is_door(self, way: Direction) -> bool:
        return has_door(self._known, self.room, way) or side(self.room, way) in self._open

    def is_shut(self, way: Direction) -> bool:
        return self.is_door(way) and side(self.room, way) not in self._open

    def take(self, action: Action) -> None:
        before, needs = self.named_room, None
        places = [COIN]
        if action.verb == "take":
            needs = coin_in(self.room)
        elif way := way_of(action):
            there = self.beyond(way)
            needs = None if self.is_exit(way) else connection(self.room, there, way)
            sides = {side(self.room, way), side(there, OPPOSITE[way])}
            places = [side(self.room, way), *[there] * (there in self._known.exits)]
            if action.verb == "move":
                self._unnamed |= {side(self.room, way): there, side(there, OPPOSITE[way]): self.room}
                self.room = there
            else:
                self._open = self._open | sides if action.verb == "open" else self._open - sides
        self.steps.append(Step(action, before, self.named_room, needs, wins=action.verb == "take", places=places))


def trace(known: Knowledge, actions: Sequence[Action]) -> list[Step]:
    return Walk(known, actions).steps
