"""Coin Collector as an agent has it: the rules, the actions, and the names in one problem."""

from collections.abc import Sequence
from functools import partial

from htp_core.commitment.knowledge import OPPOSITE, Knowledge, connection, turned
from htp_core.commitment.names import Names, pddl_name, words_of
from htp_core.commitment.situation import assumed_by
from htp_core.commitment.world import Action, Baseline, Route, Step
from htp_core.runs.events.episodes import Direction, Prior
from htp_core.runs.header import Task
from htp_core.runs.prompts import render
from htp_core.worlds.coin import baselines
from htp_core.worlds.coin.problem import COIN, Told, move, take
from htp_core.worlds.coin.routes import likeliest_route
from htp_core.worlds.grid import OFFSETS

_DIRECTIONS: dict[str, Direction] = {direction: direction for direction in OFFSETS}
_render = partial(render, "htp_core.worlds.coin")


class CoinScene:
    example = "Write each action as (move FROM TO DIRECTION) or (take coin ROOM)."
    action_heads = "(move ?from ?to ?direction)\n(take ?item ?room)"

    def __init__(self, task: Task) -> None:
        self._told = Told.model_validate(task.data)
        self._names = Names([*self._told.rooms, *OFFSETS, COIN])
        self.rules = _render("rules")
        self.places = len(self._told.rooms)

    def read(self, text: str, from_solver: bool = False) -> Action:
        verb, *rest = words_of(text) or [""]
        found = self._names.find(rest, lenient=from_solver) or []
        rooms = [(name, role) for name, role in found if name in self._told.rooms]
        ways = [_DIRECTIONS[name] for name, _ in found if name in _DIRECTIONS]
        if verb in ("move", "go", "walk") and len(rooms) == 2 and len(ways) == 1:
            (start, _), (end, role) = rooms
            return move(end, start, ways[0]) if role == "from" else move(start, end, ways[0])
        if verb in ("take", "pick", "pickup", "collect") and len(rooms) < 2 and COIN in dict(found) and not ways:
            return take(rooms[0][0] if rooms else self._told.coin)
        return Action(text.strip())

    def trace(self, knowledge: Knowledge, actions: Sequence[Action]) -> list[Step]:
        steps, room = [], knowledge.room
        for action in actions:
            before = after = action.names[0 if action.verb == "move" else 1] if action.verb else room
            lost = f"The plan acts from {before}, but the agent was in {room}." if before != room else None
            needs = None
            if action.verb == "move":
                after = action.names[1]
                needs = connection(before, after, _DIRECTIONS[action.names[2]])
            steps.append(Step(action, before, after, needs, lost, wins=action == take(self._told.coin)))
            room = after
        return steps

    def choices(self, knowledge: Knowledge, steps: Sequence[Step]) -> list[Action]:
        room = steps[-1].after if steps else knowledge.room
        if room == self._told.coin:
            return [take(room)]
        passed = {room, *(step.before for step in steps)}
        came_by = steps[-1].needs.direction if steps and steps[-1].needs else None
        ways = [way for way in OFFSETS if OPPOSITE[way] != came_by]
        return [move(room, end, way) for end in self._told.rooms if end not in passed for way in ways]

    def route(self, knowledge: Knowledge, priors: Sequence[Prior], informed: bool) -> Route:
        return likeliest_route(self._told, knowledge, priors if informed else ())

    def pddl(self, knowledge: Knowledge, steps: Sequence[Step]) -> tuple[str, str]:
        problem = _render(
            "problem",
            name=pddl_name,
            turned=turned,
            told=self._told,
            knowledge=knowledge,
            assumed=assumed_by(steps, knowledge),
            subgoal=None if any(step.wins for step in steps) else steps[-1].after if steps else knowledge.room,
        )
        return _render("domain"), problem

    def baseline(self, name: str) -> Baseline | None:
        known: dict[str, Baseline] = {
            "frontier-bfs": partial(baselines.frontier_bfs, self._told),
            "aggressive-bfs": partial(baselines.aggressive_bfs, self._told),
            "probability": baselines.Probability(self._told),
        }
        return known.get(name)
