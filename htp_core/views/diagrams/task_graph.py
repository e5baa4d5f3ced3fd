"""MTP as its graph of sub-tasks, with each one as the manager wrote it, as it was rewritten, and as it was solved."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from statistics import fmean

from htp_core.methods.mtp.events import MtpDelivered, MtpDivided, MtpExecuted, MtpRewritten, MtpSubtask
from htp_core.methods.mtp.graph import waves
from htp_core.runs import Run
from htp_core.runs.events.base import MethodStep
from htp_core.views.diagrams.diagram import Diagram


@dataclass(frozen=True)
class GraphCall:
    """What one agent said."""

    told: int
    """How many events have happened once it has."""
    question: str | None
    text: list[tuple[bool, str]] = field(default_factory=list)
    """In pieces, each after whether the supervisor added it. It is empty if the reply could not be read."""


@dataclass(frozen=True)
class GraphSubtask:
    number: int
    name: str
    task: str
    after: tuple[int, ...]
    constraints: tuple[str, ...]
    rewritten: GraphCall | None
    executed: GraphCall | None


@dataclass(frozen=True)
class GraphSlot:
    """A place in a row: a sub-task, or a lane in which its result passes down to a later row."""

    number: int
    lane: bool


@dataclass(frozen=True)
class TaskGraphData:
    subtasks: list[GraphSubtask] = field(default_factory=list)
    rows: list[list[GraphSlot]] = field(default_factory=list)
    """One for each wave of sub-tasks that go out together."""
    constraints: tuple[str, ...] = ()
    manager: str | None = None
    """The id of its question."""
    delivered: GraphCall | None = None


def _draw(run: Run, events: Sequence[MethodStep]) -> TaskGraphData:
    if not events or not isinstance(graph := events[0], MtpDivided):
        return TaskGraphData()
    tasks = {each.number: each.task for each in graph.subtasks}
    rewritten, executed, delivered = {}, {}, None
    for told, event in enumerate(events, 1):
        match event:
            case MtpRewritten():
                text = _additions(tasks.get(event.number, ""), event.task or "")
                rewritten[event.number] = GraphCall(told, event.question, text)
            case MtpExecuted():
                executed[event.number] = GraphCall(
                    told, event.question, [(False, event.result)] if event.result else []
                )
            case MtpDelivered():
                delivered = GraphCall(told, event.question)
    subtasks = [
        GraphSubtask(s.number, s.name, s.task, s.after, s.constraints, rewritten.get(s.number), executed.get(s.number))
        for s in graph.subtasks
    ]
    return TaskGraphData(subtasks, _rows(graph.subtasks), graph.constraints, graph.question, delivered)


def _rows(subtasks: Sequence[MtpSubtask]) -> list[list[GraphSlot]]:
    """Lanes keep the arrows clear of the boxes. Each slot stands under those that lead to it, so few arrows cross."""
    layers = list(waves(subtasks))
    needed_until = {number: depth for depth, layer in enumerate(layers) for each in layer for number in each.after}
    rows: list[list[GraphSlot]] = []
    for depth, layer in enumerate(layers):
        above = {slot.number: place for place, slot in enumerate(rows[-1])} if rows else {}
        places = {GraphSlot(each.number, False): fmean([above[n] for n in each.after] or [0]) for each in layer}
        places |= {GraphSlot(n, True): place for n, place in above.items() if needed_until.get(n, len(layers)) > depth}
        rows.append(sorted(places, key=places.__getitem__))
    return rows


def _additions(before: str, after: str) -> list[tuple[bool, str]]:
    old, new = (re.findall(r"\S+\s*", text) for text in (before, after))
    bare = [[word.strip().strip(".,:;").lower() for word in words] for words in (old, new)]
    matcher = SequenceMatcher(None, bare[0], bare[1])
    pieces = ((change != "equal", "".join(new[start:end])) for change, _, _, start, end in matcher.get_opcodes())
    return [(added, text) for added, text in pieces if text]


TASK_GRAPH = Diagram(_draw, TaskGraphData)
