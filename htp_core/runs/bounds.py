"""The limits on what a run file holds. The reader and the writer both count with these, so that they cannot differ."""

from htp_core import limits
from htp_core.errors import InputError
from htp_core.files.records import check_values
from htp_core.runs.events import Event
from htp_core.runs.events.common import Answered
from htp_core.runs.events.planning import Expanded, Solved

_MOST_MENTIONS = 20
"""Of a node, on average: a merged branch lists its nodes again."""


class Bounds:
    """Takes a run's lines and events in turn, and raises `InputError` at the first that passes a limit."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._nodes = {0}
        self._mentions = 0

    def check_line(self, number: int, line: str = "") -> None:
        if number > limits.EVENTS:
            raise InputError(f"{self._name}: more lines than the limit of {limits.EVENTS:,} events.")
        if len(line) > limits.EVENT_CHARACTERS:
            most = limits.EVENT_CHARACTERS
            raise InputError(f"{self._name}, line {number}: longer than the limit of {most:,} characters.")
        if len(line) > limits.VALUES:
            check_values(line, f"{self._name}, line {number}")
            self._check_nodes(line.count('"label"') // _MOST_MENTIONS)  # before any of them takes up memory

    def add(self, event: Event) -> None:
        if made := _nodes_of(event):
            self._nodes.update(made)
            self._mentions += len(made)
            self._check_nodes(max(len(self._nodes), self._mentions // _MOST_MENTIONS))

    def _check_nodes(self, count: int) -> None:
        if count > limits.NODES:
            raise InputError(f"{self._name}: more nodes than the limit of {limits.NODES:,}.")


def fitted(answer: Answered) -> Answered:
    """An answer within the room that was kept for it. Its reply is never what gives way."""
    if len(answer.model_dump_json(exclude={"prompt"}).encode()) <= limits.ANSWER_BYTES:
        return answer
    reasoning = (
        answer.reasoning and f"{answer.reasoning[: limits.ANSWER_BYTES // 100]}\n[The rest was too long to keep.]"
    )
    return answer.model_copy(update={"reasoning": reasoning, "logprobs": None})


def _nodes_of(event: Event) -> list[int]:
    if type(event) is Expanded:  # `isinstance` is slow on pydantic's classes
        return [child.id for branch in event.branches for child in branch.children]
    return [step.id for growth in event.grown for step in growth.steps] if type(event) is Solved else []
