"""What a planning run asked, as cells of its row. They tell whether leaving a module out changed any prompt."""

from collections import deque
from typing import Any

from htp_core.errors import InputError
from htp_core.methods.settings import PlanSettings
from htp_core.runs import Question, Row, Run, engine, fingerprint
from htp_core.runs.events.common import RULES, Answered
from htp_core.runs.replay import drive

KINDS_ASKED, AS_WHOLE, PROMPTS = "question_kinds", "as_whole", "prompts"


def prompt_cells(run: Run) -> Row:
    settings = run.header.settings
    if not isinstance(settings, PlanSettings):
        return {}
    # Rules answer equal prompts equally, so their fingerprints tell all.
    replayed = settings.without and run.finished and run.answered_by != RULES.label
    return {
        KINDS_ASKED: " ".join(sorted({asked.kind for asked in run.questions})),
        AS_WHOLE: _asks_as_whole(run) if replayed else None,
        PROMPTS: _fingerprint(run),
    }


def _fingerprint(run: Run) -> str:
    return fingerprint([asked.prompt for asked in run.questions])


def _asks_as_whole(run: Run) -> bool:
    """Whether the whole method, given this run's replies, sends this run's prompts and no others."""
    header = run.header.model_copy(update={"settings": run.header.settings.model_copy(update={"without": None})})
    try:
        whole = drive(Run(header, ()), engine, _SameReplies(run)).run
    except InputError:  # its domain or method is not known here
        return False
    return bool(whole.finished) and _fingerprint(whole) == _fingerprint(run)


class _SameReplies:
    """Gives a run's replies again, and pauses at the first prompt that the run did not send."""

    concurrency = 1

    def __init__(self, run: Run) -> None:
        self.who = run.header.answerer
        self._prompts = {asked.question: asked.prompt for asked in run.questions}
        self._tries = {question: deque(tries) for question, tries in run.answers.items()}

    def answer(self, question: Question[Any], prompt: str) -> Answered | None:
        tries = self._tries.get(question.id)
        return tries.popleft() if tries and self._prompts.get(question.id) == question.prompt else None
