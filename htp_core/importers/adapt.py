"""ADaPT's ALFWorld results: for each game a trace, and the AND/OR division of its task, which becomes a hypertree."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from typing import Any

from pydantic import BaseModel

from htp_core import limits
from htp_core.files import Unusable
from htp_core.importers.episodes import EpisodeBuilder
from htp_core.importers.importer import Importer, Log
from htp_core.importers.prompted import play_turn, turns_of
from htp_core.runs import Run
from htp_core.runs.events.episodes import Tried
from htp_core.runs.events.planning import Branch, Expanded, Node, Rooted

_MODEL = re.compile(r"_alfworld_(.+)\.json", re.IGNORECASE)
_TRY = re.compile(r"(.*) at depth (\d{1,3}), success: (True|False)", re.DOTALL)
_DIVISION = re.compile(r"(\[.*\]) at depth (\d{1,3}) and logic (\w+)", re.DOTALL)
_NEXT_TRY = re.compile(r"^ ", re.MULTILINE)
_AT_LEAST = "Calls are inferred, as a lower bound: one for each thought, action and division that ADaPT's log keeps."
_NO_TREE = "The lines of its `plans` form no tree, and are left out."
_LOST = "ADaPT's log leaves out the tries that failed, with their calls and their refused actions."


class _Record(BaseModel):
    problem: str
    trace: str
    plans: list[str] = []
    reward: bool | float | None = None
    runs: int | None = None
    """The number of calls, which only later logs have."""


@dataclass(frozen=True)
class _Subtask:
    node: Node
    depth: int
    chain: int | None = None
    """The hyperchain of its own that it has as an alternative."""
    group: Any = None
    """The steps that it stands for, if it is only a bracket around them."""


class _Tree:
    """Follows the lines of `plans`. An AND is one hyperedge, and an OR has one for each alternative."""

    def __init__(self, episode: EpisodeBuilder, goal: str) -> None:
        self._episode, self._chain, self._rounds = episode, 0, count(1)
        self._nodes, self._edges = count(1), count()
        self._waiting = [_Subtask(Node(0, goal, divisible=True), 1)]
        self._failed: _Subtask | None = None
        episode.events.append(Rooted(root=self._waiting[0].node))

    def tried(self, label: str, depth: int, success: bool) -> None:
        subtask = self._next(each for each in self._waiting if (each.node.label, each.depth) == (label, depth))
        self._episode.events.append(Tried(node=subtask.node.id, label=label, success=success))
        self._failed = None if success else subtask

    def divide(self, steps: list[Any], depth: int, logic: str, line: str) -> None:
        if self._failed and self._failed.depth < depth:
            parent = self._failed
            self._episode.call(line, title=f"Divide “{parent.node.label}” into sub-tasks.")
        else:
            parent = self._next(each for each in self._waiting if each.group == steps)
        nodes = [Node(next(self._nodes), _label(step), divisible=True) for step in steps]
        is_choice = logic.upper() == "OR"
        groups = [(node,) for node in nodes] if is_choice else [tuple(nodes)]
        branches = tuple(Branch(edge=(edge := next(self._edges)), children=each, chain=edge + 1) for each in groups)
        self._episode.events.append(
            Expanded(
                round=next(self._rounds),
                chain=self._chain,
                node=parent.node.id,
                branches=branches,
                question=self._episode.question,
            )
        )
        self._waiting[:0] = [
            _Subtask(node, depth, branches[at].chain if is_choice else None, _steps_of(step))
            for at, (node, step) in enumerate(zip(nodes, steps, strict=True))
        ]
        self._failed, self._chain = None, branches[0].chain

    def _next(self, fitting: Iterator[_Subtask]) -> _Subtask:
        """Those before it were passed over: an alternative had worked, or a sibling had failed."""
        subtask = next(fitting)
        del self._waiting[: self._waiting.index(subtask) + 1]
        self._chain = subtask.chain or self._chain
        return subtask


def _steps_of(step: Any) -> Any:
    return step.get("steps") if isinstance(step, dict) else None


def _label(step: Any) -> str:
    if not isinstance(step, dict):
        return str(step).strip().rstrip(".")[: limits.LABEL_CHARACTERS]
    return "One of these" if str(step.get("logic")).upper() == "OR" else "All of these"


def _games(log: Log) -> Iterator[tuple[str, Any]]:
    for kind, games in log.first.items():
        if kind != "overall" and isinstance(games, dict):
            yield from games.items()


def _recognises(log: Log) -> bool:
    return any(isinstance(game, dict) and {"problem", "trace"} <= game.keys() for _, game in _games(log))


def _read(log: Log) -> Iterator[Run | Unusable]:
    return log.each(_Record, _episode, _games(log))


def _episode(log: Log, name: str, record: _Record) -> Run:
    """Divisions that form no tree do not cost the episode its actions."""
    try:
        episode, notes = _played(log, name, record, record.plans)
    except (StopIteration, ValueError, SyntaxError, IndexError, TypeError, RecursionError, MemoryError):
        episode, notes = _played(log, name, record, [])[0], [_NO_TREE]
    episode.calls = record.runs or episode.calls
    success = None if record.reward is None else bool(record.reward)
    return episode.finish(record.model_dump(), "adapt", success, "" if record.runs else _AT_LEAST, notes)


def _played(log: Log, name: str, record: _Record, plans: list[str]) -> tuple[EpisodeBuilder, list[str]]:
    model = _MODEL.search(log.name)
    episode = EpisodeBuilder(log, name, record.problem, model[1].replace("_", "-") if model else "")
    traces = [f">{each}" for each in _NEXT_TRY.split(record.trace.removeprefix(">")) if each.strip()]
    lost = _follow(episode, plans, traces)
    for trace in traces:
        _play(episode, trace)
    return episode, [_LOST] if lost else []


def _follow(episode: EpisodeBuilder, lines: list[str], traces: list[str]) -> int:
    """Plays the traces as their sub-tasks come. Returns how many tries have none."""
    first = _TRY.fullmatch(lines[0]) if lines else None
    if not first:
        return 0
    tree, lost = _Tree(episode, _label(first[1])), 0
    for number, line in enumerate(lines, 1):
        if tried := _TRY.fullmatch(line):
            success = tried[3] == "True"
            if traces and (success or number == len(lines)):
                _play(episode, traces.pop(0))
            else:
                lost += 1
            tree.tried(_label(tried[1]), int(tried[2]), success)
        elif division := _DIVISION.fullmatch(line):
            tree.divide(ast.literal_eval(division[1]), int(division[2]), division[3], line)
    return lost


def _play(episode: EpisodeBuilder, trace: str) -> None:
    for written, observation in turns_of(trace):
        play_turn(episode, written, observation, ("think:",))


ADAPT = Importer("ADaPT results", _recognises, _read)
