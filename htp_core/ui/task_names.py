"""What a list calls a task whose id would tell nothing."""

import threading
from collections.abc import Mapping
from typing import Any

from cachetools import LRUCache, cached

from htp_core.errors import InputError
from htp_core.phrases import shortened
from htp_core.runs import Task
from htp_core.ui import references
from htp_core.worlds import WORLDS

_LONGEST_ID = 30


def goal_of(task: Task) -> str:
    return shortened(task.query, 500).removeprefix("Your task is to: ").rstrip(".")


def goal_for_id(row: Mapping[Any, Any], reference: str | None) -> str | None:
    """For an episode with a long id, as ALFWorld's are, or in a world that has no name here."""
    if reference and row["kind"] == "play" and (len(str(row["task"])) > _LONGEST_ID or row["domain"] not in WORLDS):
        return words_of(row, reference)
    return None


@cached(LRUCache(4096), key=lambda row, reference: row["task_key"], lock=threading.Lock())
def words_of(row: Mapping[Any, Any], reference: str) -> str:
    try:
        task = references.load(reference).header.task
    except InputError:  # deleted meanwhile
        return str(row["task"])
    return goal_of(task) if row["kind"] == "play" else shortened(task.query, 500)
