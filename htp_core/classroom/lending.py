"""The one model that a class may ask, on its host's key and up to a cap on calls."""

import os
import threading
from typing import Any

from htp_core.classroom.visitor import Visitor
from htp_core.errors import InputError, RunStopped
from htp_core.models.choice import ModelChoice
from htp_core.runs import Answerer, Question
from htp_core.runs.events.common import Answered, Who

_lent_calls_made = 0
_lock = threading.Lock()


def lent_model() -> ModelChoice | None:
    name = os.environ.get("HTP_LEND")
    return ModelChoice(name) if name else None


def lent_calls_left() -> int:
    cap = os.environ.get("HTP_LEND_CALLS", "")
    return max((int(cap) if cap.isdecimal() else 200) - _lent_calls_made, 0)


def who(visitor: Visitor, choice: ModelChoice) -> Who:
    """Who answers, as a run may record it. A lent model's address is the host's own business."""
    return choice.who.model_copy(update={"server": None}) if visitor.in_class else choice.who


def answerer(visitor: Visitor, choice: ModelChoice, stop: threading.Event | None = None) -> Answerer:
    """The app's one way to an answerer. In a classroom, the only model is the lent one."""
    if not (choice.is_model and visitor.in_class):
        return choice.answerer(stop)
    lent = lent_model()
    if lent is None or lent.model != choice.model:
        raise InputError("That model is not available here. Answer yourself, or copy the prompt to a chat assistant.")
    return _Lent(lent.answerer(stop), who(visitor, lent))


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
