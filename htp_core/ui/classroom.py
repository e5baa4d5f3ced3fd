"""What a visitor may use of the host's machine. On loopback the visitor is the host, and none of it applies."""

import os
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from htp_core import limits
from htp_core.errors import InputError, RunStopped
from htp_core.models.choice import ModelChoice
from htp_core.runs.events.common import Answered, Who
from htp_core.runs.events.planning import PlanSettings
from htp_core.runs.header import Header
from htp_core.runs.questions import Answerer, Question
from htp_core.ui import workspace

UPLOAD_MEGABYTES = 5
UNPACKED_MEGABYTES = 10
TASK_CHARACTERS = 200_000
WIDTH = 16
"""Also the most branches."""
CALLS_A_START = 500
SECONDS_A_START = 300
RUNS_AT_ONCE = 4
CLASS_RUNS_AT_ONCE = 64
STORED_RUNS = 100
STORED_MEGABYTES = 50
CLASS_MEGABYTES = 2_000

_lent_calls_made = 0
_lock = threading.Lock()


def upload_megabytes() -> int:
    return UPLOAD_MEGABYTES if workspace.is_classroom() else limits.FILE_BYTES // limits.MEGABYTE


def unpacked_bytes() -> int:
    return UNPACKED_MEGABYTES * limits.MEGABYTE if workspace.is_classroom() else limits.UNPACKED_BYTES


def check_work(header: Header) -> None:
    """Before the engine runs on a header, which may have been uploaded."""
    if not workspace.is_classroom():
        return
    settings = header.settings
    if isinstance(settings, PlanSettings) and max(settings.width, settings.branches) > WIDTH:
        raise InputError(f"In a classroom, the width and the branches of a run are limited to {WIDTH}.")
    if isinstance(settings, PlanSettings) and (settings.depth or 0) > limits.ROUNDS:
        raise InputError(f"In a classroom, the depth of a run is limited to {limits.ROUNDS:,}.")
    if len(header.task.model_dump_json()) > TASK_CHARACTERS:
        raise InputError(f"In a classroom, a task with its knowledge is limited to {TASK_CHARACTERS:,} characters.")


def check_room(new_runs: int = 1) -> None:
    """Before a visitor's folder grows."""
    if not workspace.is_classroom():
        return
    own = list(_sizes(workspace.own_folder(), "*.jsonl*"))
    if len(own) + new_runs > STORED_RUNS or sum(own) > STORED_MEGABYTES * limits.MEGABYTE:
        raise InputError(
            f"You have reached the limit of {STORED_RUNS} runs or {STORED_MEGABYTES} MB. "
            "On the Runs page, download the runs that you want to keep, and delete some."
        )
    if sum(_sizes(workspace.visitors_folder(), "*/*.jsonl*")) > CLASS_MEGABYTES * limits.MEGABYTE:
        raise InputError(f"The class has used its {CLASS_MEGABYTES:,} MB for runs. Tell your teacher.")


def lent_model() -> ModelChoice | None:
    name = os.environ.get("HTP_LEND")
    return ModelChoice(name) if name else None


def lent_calls_left() -> int:
    cap = os.environ.get("HTP_LEND_CALLS", "")
    return max((int(cap) if cap.isdecimal() else 200) - _lent_calls_made, 0)


def who(choice: ModelChoice) -> Who:
    """Who answers, as a run may record it. A lent model's address is the host's own business."""
    return choice.who.model_copy(update={"server": None}) if workspace.is_classroom() else choice.who


def answerer(choice: ModelChoice, stop: threading.Event | None = None) -> Answerer:
    """The app's one way to an answerer. In a classroom, the only model is the lent one."""
    if not (choice.is_model and workspace.is_classroom()):
        return choice.answerer(stop)
    lent = lent_model()
    if lent is None or lent.model != choice.model:
        raise InputError("That model is not available here. Answer yourself, or copy the prompt to a chat assistant.")
    return _Lent(lent.answerer(stop), who(lent))


class _Lent:
    """Counts the whole class's calls against the host's cap."""

    def __init__(self, model: Answerer, who: Who) -> None:
        self._model = model
        self.who = who
        self.concurrency = model.concurrency

    def answer(self, question: Question[Any], prompt: str) -> Answered | None:
        global _lent_calls_made
        with _lock:
            if not lent_calls_left():
                raise RunStopped("The class has used all the calls that were lent to it.")
            _lent_calls_made += 1
        try:
            answer = self._model.answer(question, prompt)
        except RunStopped as error:
            print(f"The lent model failed: {error}", flush=True)  # for the host: it may name their server
            raise RunStopped("The lent model gave no answer. The host's terminal says why.") from None
        return answer and answer.model_copy(update={"by": self.who})


def _sizes(folder: Path, pattern: str) -> Iterator[int]:
    for path in folder.glob(pattern):
        try:
            yield path.stat().st_size
        except FileNotFoundError:  # deleted meanwhile
            continue
