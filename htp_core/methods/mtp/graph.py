"""The manager's graph of sub-tasks: reading it from a reply or a form, and the order in which it is worked."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from typing import Annotated, Any

from pydantic import AliasChoices, BeforeValidator, Field, StringConstraints

from htp_core.methods.mtp.events import MtpSubtask
from htp_core.phrases import shortened
from htp_core.runs import Reply, Unreadable, read_json, to_json

_NAME_CHARACTERS = 60
_NUMBERED = re.compile(r"(\d{1,3})\b[ .:)]*(.*)")


def _as_list(value: object) -> object:
    """Also one item alone, and nothing at all."""
    return [each for each in (value if isinstance(value, list) else [value]) if each not in (None, "")]


_Id = Annotated[str, StringConstraints(strip_whitespace=True, to_lower=True)]
_Constraint = Annotated[str, StringConstraints(strip_whitespace=True, max_length=1_000)]
_Constraints = Annotated[list[_Constraint], BeforeValidator(_as_list), Field(max_length=40)]


class _Subtask(Reply):
    id: _Id | None = None
    name: str = ""
    task: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=2_000)] = Field(
        validation_alias=AliasChoices("task", "description", "name")
    )
    after: Annotated[list[_Id], BeforeValidator(_as_list)] = Field(
        default=[], validation_alias=AliasChoices("after", "depends_on", "dependencies")
    )
    constraints: _Constraints = Field(default=[], validation_alias=AliasChoices("local_constraints", "constraints"))


class _Graph(Reply):
    subtasks: list[_Subtask] = Field(min_length=1, validation_alias=AliasChoices("subtasks", "sub_tasks", "sub-tasks"))
    constraints: _Constraints = Field(default=[], validation_alias=AliasChoices("global_constraints", "constraints"))


@dataclass(frozen=True)
class Graph:
    subtasks: tuple[MtpSubtask, ...]
    constraints: tuple[str, ...]
    """The global ones."""


def waves(subtasks: Sequence[MtpSubtask]) -> Iterator[list[MtpSubtask]]:
    """Each wave has the sub-tasks whose predecessors are all in earlier waves."""
    sorter = TopologicalSorter({each.number: each.after for each in subtasks})
    sorter.prepare()
    while ready := sorter.get_ready():
        yield [each for each in subtasks if each.number in ready]
        sorter.done(*ready)


def read_graph(reply: str, most: int) -> Graph:
    read = read_json(reply, _Graph)
    if len(read.subtasks) > most:
        raise Unreadable(f"It has {len(read.subtasks)} sub-tasks, and the most is {most}. Join some of them.")
    ids = [each.id or str(number) for number, each in enumerate(read.subtasks, 1)]
    if twice := [id for id in ids if ids.count(id) > 1]:
        raise Unreadable(f"Two sub-tasks have the id {shortened(twice[0], 30)}.")
    subtasks = []
    for number, (id, each) in enumerate(zip(ids, read.subtasks, strict=True), 1):
        if missing := [other for other in each.after if other not in ids]:
            raise Unreadable(
                f"Sub-task {shortened(id, 30)} waits for {shortened(missing[0], 30)}, which does not exist."
            )
        after = tuple(sorted({ids.index(other) + 1 for other in each.after}))
        name = shortened(each.name.strip() or each.task, _NAME_CHARACTERS)
        constraints = tuple(filter(None, each.constraints))
        subtasks.append(MtpSubtask(number=number, name=name, task=each.task, after=after, constraints=constraints))
    try:
        list(waves(subtasks))
    except CycleError as error:
        circle = " waits for ".join(shortened(ids[number - 1], 30) for number in reversed(error.args[1]))
        raise Unreadable(f"The sub-tasks wait in a circle, so none of these could start: {circle}.") from None
    return Graph(tuple(subtasks), tuple(filter(None, read.constraints)))


def write_graph(texts: Sequence[str]) -> str:
    """The reply for a form's sub-tasks, dependencies, local constraints and global ones, each with one to a line."""
    tasks, links, local, shared = ([line.strip() for line in text.splitlines() if line.strip()] for text in texts)
    if not tasks:
        raise Unreadable("Write at least one sub-task.")
    subtasks: list[dict[str, Any]] = [
        {"id": number, "task": re.sub(rf"^{number}[.:)] +", "", task), "after": [], "local_constraints": []}
        for number, task in enumerate(tasks, 1)
    ]

    def about(line: str) -> tuple[dict[str, Any], str]:
        found = _NUMBERED.fullmatch(line)
        if not found or not 1 <= int(found[1]) <= len(subtasks):
            raise Unreadable(f"Start '{shortened(line, 40)}' with a sub-task's number, from 1 to {len(subtasks)}.")
        return subtasks[int(found[1]) - 1], found[2]

    for subtask, rest in map(about, links):
        if not (numbers := re.findall(r"\d+", rest)):
            raise Unreadable(f"Say by their numbers which sub-tasks {subtask['id']} waits for, as in '3 after 1, 2'.")
        subtask["after"] += numbers
    for subtask, rest in map(about, local):
        subtask["local_constraints"].append(rest)
    return to_json(subtasks=subtasks, global_constraints=shared)
