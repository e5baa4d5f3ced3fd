"""A problem of the user's own, as a task."""

from collections.abc import Sequence

from htp_core import limits
from htp_core.domains.custom.knowledge import KnowledgeBase
from htp_core.errors import InputError
from htp_core.methods.htp import parse_library
from htp_core.runs import Task, fingerprint
from htp_core.runs.events.base import Frozen

ONE_QUERY = "your own problem"
"""The source of a task that is from no table."""
_WITH_AIDS = 24_000


class Materials(Frozen):
    """The `data` of such a task."""

    rules: str | None = None
    knowledge: tuple[tuple[str, str], ...] = ()


def open_knowledge(task: Task, aids: bool) -> KnowledgeBase:
    """What every method may draw on: all of it, or with aids, the passages that share most words with the task."""
    materials = Materials.model_validate(task.data)
    whole = KnowledgeBase(materials.knowledge)
    return whole.narrowed(task.query, materials.rules or "", _WITH_AIDS) if aids else whole


def custom_task(query: str, rules: str | None = None, knowledge: Sequence[tuple[str, str]] = ()) -> Task:
    """With no rules, the run begins by asking for a library. `knowledge` is pairs of a name and a text."""
    query = query.strip()
    if not query:
        raise InputError("The query is empty. Say what is to be planned.")
    if len(query) > limits.QUERY_CHARACTERS:
        raise InputError(
            f"The query is longer than the limit of {limits.QUERY_CHARACTERS:,} characters. Give the rest as knowledge."
        )
    if sum(len(text) for _, text in knowledge) > limits.KNOWLEDGE_BYTES:
        most = limits.KNOWLEDGE_BYTES // limits.MEGABYTE
        raise InputError(f"The knowledge is larger than the limit of {most} MB in all.")
    materials = Materials(
        rules=parse_library(rules).text if rules and rules.strip() else None,
        knowledge=tuple((name, text.strip()) for name, text in knowledge if text.strip()),
    )
    data = materials.model_dump(mode="json")
    return Task(domain="custom", id=fingerprint([query, data])[:8], query=query, data=data, source=ONE_QUERY)
