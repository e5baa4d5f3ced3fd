"""What users see a task and a run called. Ids, keys and addresses do not use these."""

import re
import textwrap
from collections.abc import Sequence

from htp_core.domains import DOMAINS
from htp_core.phrases import shortened
from htp_core.runs import Run, Task
from htp_core.runs.replay import is_fork_of

_WORDS_IN_A_FILE_NAME = 7


def is_own_problem(domain: str) -> bool:
    """Its tasks have a fingerprint for an id."""
    return domain in DOMAINS and DOMAINS[domain].benchmark is None


def query_words(task: Task, most: int = 60) -> str | None:
    """How the query of a user's own problem begins. None for a task that its id names."""
    if not is_own_problem(task.domain) or task.hidden:
        return None
    sentence = re.split(r"(?<=\w{3})\.\s", shortened(task.query, 2 * most))[0].removesuffix(".")
    words = textwrap.shorten(sentence, most, placeholder="…", break_on_hyphens=False)
    return words if len(words) > most // 2 else shortened(sentence, most)


def task_name(task: Task) -> str:
    """A task of a user's own table is called after its file."""
    return query_words(task) or f"{task.source if is_own_problem(task.domain) else task.domain} {task.id}"


def wish_of(run: Run) -> str | None:
    """What an amendment was asked to change. None for any other run, such as a fork of an amended plan."""
    return run.header.parent.wish if run.header.parent else None


def role_of(run: Run, others: Sequence[Run] = ()) -> str:
    """Such as "Fork: ", to stand before its title."""
    heir = next((other for other in others if is_fork_of(other, run)), None)
    if heir and wish_of(heir):
        return "Earlier: " if run.header.parent else "Original: "
    if run.header.parent:
        return "Amended: " if wish_of(run) else "Fork: "
    return "Parent: " if heir else ""


def download_name(run: Run, ending: str) -> str:
    header = run.header
    words = re.findall(r"\w+(?:\.\d+)*", (query_words(header.task) or "").lower())[:_WORDS_IN_A_FILE_NAME]
    name = header.file_name.removesuffix(".jsonl") + ending
    return name.replace(f"{header.task.domain}-{header.task.id}", "-".join(words), 1) if words else name
