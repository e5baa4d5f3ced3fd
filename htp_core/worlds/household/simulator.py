"""The true house, and what each command does in it."""

from itertools import count

from htp_core.commitment import Action, Exits, connection, exits_of, walks_from
from htp_core.runs import Task
from htp_core.runs.events.episodes import Acted, Began, Fact, Seen
from htp_core.worlds.grid import Cell, placed
from htp_core.worlds.household.actions import read
from htp_core.worlds.household.problem import Hidden, Told
from htp_core.worlds.world import UNREADABLE

ATTEMPTS = 20


class HouseSimulator:
    def __init__(self, task: Task, reveal: bool = False) -> None:
        self._told, self._reveal = Told.model_validate(task.data), reveal
        self._house = Hidden.model_validate(task.hidden)
        self._exits = exits_of(self._house.connections)
        # In alphabetical order, so that an observation says nothing of how the house was written down.
        self._receptacles = {r.name: r for r in sorted(self._house.receptacles, key=lambda r: r.name)}
        self._contents = {name: sorted(r.contents) for name, r in self._receptacles.items()}
        self._room = self._told.start
        self._at: str | None = None
        self._holding: str | None = None
        self._open: list[str] = []
        self._been: set[str] = set()
        self._shown: set[str] = set()

    @property
    def solved(self) -> bool:
        return self._told.item in self._contents[self._told.target]

    def reset(self) -> Began:
        told, reveal = self._told, self._reveal
        seen = self._see(told.rooms, told.receptacles) if reveal else self._see((told.start,), ())
        layout = "".join(f"{fact.text}.\n" for fact in seen.facts)
        whole_house = f"This is the whole house:\n{layout}These are closed: {_listed(list(seen.closed))}.\n"
        return Began(
            rooms=placed(told.rooms, _floor_plan(self._exits)),
            connections=self._house.connections,
            receptacles=self._house.receptacles,
            start=told.start,
            goal=f"move {told.item} to {told.target}",
            item=told.item,
            item_room=self._house.holder_of(told.item).room,
            target=told.target,
            path_length=self._house.path_length(told),
            attempt_limit=ATTEMPTS,
            observation=whole_house * reveal + self._room_view(),
            seen=seen,
        )

    def step(self, text: str) -> Acted:
        action = read(self._told, text)
        problem = self._why_not(action) if action.verb else UNREADABLE
        observation = problem or self._do(action)
        return Acted(
            action=action.text,
            accepted=problem is None,
            observation=observation,
            room=self._room,
            at=self._at,
            holding=self._holding,
            open=tuple(self._open),
            seen=self._see((self._room,), (self._in_view,) if self._in_view else ()),
        )

    def _why_not(self, action: Action) -> str | None:
        match (action.verb, *action.names):
            case ("enter", str(room)) if room != self._room and room not in self._exits[self._room]:
                return f"{room} is not next to {self._room}."
            case ("approach", str(name)) if self._receptacles[name].room != self._room:
                return f"There is no {name} in {self._room}."
            case ("examine", str(item)) if item not in self._receptacles:
                in_reach = item == self._holding or (self._in_view and item in self._contents[self._in_view])
                return None if in_reach else f"You see no {item} here."
            case ("open" | "close" | "examine" | "take" | "move", *_, str(name)) if name != self._at:
                return f"You are not at {name}."
            case ("open" | "close", str(name)) if not self._receptacles[name].opens:
                return f"{name} is a surface, and does not open or close."
            case ("open", str(name)) if name in self._open:
                return f"{name} is open already."
            case ("close" | "take" | "move", *_, str(name)) if not self._in_view:
                return f"{name} is closed."
            case ("take", str(item), str(name)) if item not in self._contents[name]:
                return f"There is no {item} in {name}."
            case ("take", *_) if self._holding:
                return f"You are already holding {self._holding}."
            case ("move", str(item), _) if item != self._holding:
                return f"You are not holding {item}."
        return None

    def _do(self, action: Action) -> str:
        match (action.verb, *action.names):
            case ("enter", str(room)):
                self._room, self._at = room, None
            case ("approach", str(name)):
                self._at = name
            case ("open", str(name)):
                self._open.append(name)
            case ("close", str(name)):
                self._open.remove(name)
            case ("take", str(item), str(name)):
                self._contents[name].remove(item)
                self._holding = item
                return f"You take {item} from {name}."
            case ("move", str(item), str(name)):
                self._contents[name].append(item)
                self._holding = None
                return f"You move {item} to {name}."
            case ("inventory",):
                return f"You are holding {self._holding or 'nothing'}."
            case ("examine", str(item)) if item not in self._receptacles:
                return f"There is nothing unusual about {item}."
        return self._receptacle_view(self._at) if self._at and action.verb != "look" else self._room_view()

    @property
    def _in_view(self) -> str | None:
        """The receptacle whose contents the agent sees."""
        return self._at if self._at and self._state(self._at) != "closed" else None

    def _state(self, name: str) -> str:
        return "open" if name in self._open else "closed" if self._receptacles[name].opens else "surface"

    def _room_view(self) -> str:
        here = [f"{name} ({self._state(name)})" for name, r in self._receptacles.items() if r.room == self._room]
        adjacent = sorted(self._exits[self._room])
        return f"You are in {self._room}. Receptacles: {_listed(here)}. Adjacent rooms: {_listed(adjacent)}."

    def _receptacle_view(self, name: str) -> str:
        contents = f" It holds: {_listed(self._contents[name])}." if self._in_view else ""
        return f"You are at {name} ({self._state(name)}).{contents}"

    def _see(self, rooms: tuple[str, ...], receptacles: tuple[str, ...]) -> Seen:
        """Mark where the agent is as seen, and show what has not been shown of these rooms and receptacles."""
        facts, closed = [], []
        for room in (room for room in rooms if room not in self._shown):
            here = [r for r in self._receptacles.values() if r.room == room]
            facts += [connection(room, other) for other in sorted(self._exits[room]) if other not in self._shown]
            facts += [Fact(kind="receptacle", subject=r.name, place=room) for r in here]
            closed += [r.name for r in here if r.opens]
            self._shown.add(room)
        for name in (name for name in receptacles if name not in self._shown):
            facts += [Fact(kind="item", subject=item, place=name) for item in self._contents[name]]
            self._shown.add(name)
        visited, inspected = (None if place in self._been else place for place in (self._room, self._in_view))
        self._been.update(filter(None, (visited, inspected)))
        return Seen(visited=visited, inspected=inspected, facts=tuple(facts), closed=tuple(closed))


def _listed(names: list[str]) -> str:
    return ", ".join(names) or "nothing"


def _floor_plan(exits: Exits) -> dict[str, Cell]:
    """Cells for drawing: from the best-connected room outwards, each room as near its neighbour as is free."""
    centre = max(exits, key=lambda room: len(exits[room]))
    cells = {centre: (0, 0)}
    for room, walk in list(walks_from(centre, exits).items())[1:]:
        x, y = cells[walk[-2]]
        rings = (
            (x + dx, y + dy)
            for reach in count(1)
            for dx in sorted(range(-reach, reach + 1), key=lambda dx: (-abs(dx), -dx))
            for dy in (reach - abs(dx), abs(dx) - reach)
        )
        cells[room] = next(cell for cell in rings if cell not in cells.values())
    return cells
