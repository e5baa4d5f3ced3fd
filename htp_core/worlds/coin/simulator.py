"""The true map, and what each action does on it."""

from htp_core.commitment import Action, connection, exits_of, walks_from
from htp_core.runs import Task
from htp_core.runs.events.episodes import Acted, Began, Seen, Wall
from htp_core.worlds.coin.actions import read
from htp_core.worlds.coin.problem import COIN, Hidden, Told
from htp_core.worlds.grid import OFFSETS, cells_from, placed
from htp_core.worlds.world import UNREADABLE


class CoinSimulator:
    def __init__(self, task: Task, reveal: bool = False) -> None:
        self._told, self._reveal = Told.model_validate(task.data), reveal
        self._connections = Hidden.model_validate(task.hidden).connections
        self._exits = exits_of(self._connections)
        # In compass order, so that an observation says nothing of how the map was written down.
        self._ways = {
            room: {way: other for way in OFFSETS for other, direction in exits.items() if direction == way}
            for room, exits in self._exits.items()
        }
        self._room = self._told.start
        self._visited: set[str] = set()
        self._shown: set[str] = set()
        self.solved = False

    def reset(self) -> Began:
        told, reveal = self._told, self._reveal
        seen = self._enter(told.rooms if reveal else (told.start,))
        whole_map = "".join(f"{fact.text}.\n" for fact in seen.facts)
        return Began(
            rooms=placed(told.rooms, cells_from(told.start, self._exits)),
            connections=self._connections,
            start=told.start,
            goal=f"take the coin in {told.coin}",
            item=COIN,
            item_room=told.coin,
            path_length=len(walks_from(told.start, self._exits)[told.coin]) - 1,
            attempt_limit=len(self._connections) + 1,
            observation=f"These are all the connections:\n{whole_map}{self._view()}" if reveal else self._view(),
            seen=seen,
        )

    def step(self, text: str) -> Acted:
        action = read(self._told, text)
        if problem := self._why_not(action) if action.verb else UNREADABLE:
            return Acted(action=action.text, accepted=False, observation=problem, room=self._room)
        if action.verb == "take":
            self.solved = True
            return Acted(
                action=action.text, accepted=True, observation="You take the coin.", room=self._room, holding=COIN
            )
        _, named, direction = action.names
        self._room = next(room for way, room in self._ways[self._room].items() if way == direction)
        mismatch = named != self._room
        return Acted(
            action=action.text,
            accepted=True,
            observation=f"That way did not lead to {named}. " * mismatch + self._view(),
            room=self._room,
            expected=named if mismatch else None,
            seen=self._enter((self._room,)),
        )

    def _why_not(self, action: Action) -> str | None:
        named = action.names[0 if action.verb == "move" else 1]
        if named != self._room:
            return f"You are in {self._room}, not in {named}."
        if action.verb == "take":
            return None if self._room == self._told.coin else f"There is no coin in {self._room}."
        direction = action.names[2]
        return None if direction in self._ways[self._room] else f"{self._room} has no exit to the {direction}."

    def _view(self) -> str:
        exits = ", ".join(f"{way} to {room}" for way, room in self._ways[self._room].items())
        return f"You are in {self._room}. Exits: {exits}." + " The coin is here." * (self._room == self._told.coin)

    def _enter(self, rooms: tuple[str, ...]) -> Seen:
        """Mark the agent's room as visited, and show the sides of `rooms` that have not been shown."""
        facts, walls = [], []
        for room in rooms:
            if room not in self._shown:
                ways = self._ways[room]
                facts += [connection(room, other, way) for way, other in ways.items() if other not in self._shown]
                walls += [Wall(room=room, direction=way) for way in OFFSETS if way not in ways]
                self._shown.add(room)
        first_time = self._room not in self._visited
        self._visited.add(self._room)
        return Seen(visited=self._room if first_time else None, facts=tuple(facts), walls=tuple(walls))
