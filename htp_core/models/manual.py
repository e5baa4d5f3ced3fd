"""Answers that a person types, clicks, or carries over from a chat assistant."""

from typing import Any

from htp_core.models.reasoning import split_reasoning
from htp_core.runs import Answerer, Question
from htp_core.runs.events.common import Answered, Who


class Manual:
    """Answers one question with the reply. After that it pauses the run, or leaves the rest to `then`."""

    concurrency = 1

    def __init__(self, name: str = "", reply: str | None = None, then: Answerer | None = None) -> None:
        self.who = Who(kind="manual", name=name)
        self._reply = reply
        self._then = then

    def answer(self, question: Question[Any], prompt: str) -> Answered | None:
        reply, self._reply = self._reply, None
        if reply is not None:
            return manual_answer(question.id, reply, self.who.name)
        return self._then.answer(question, prompt) if self._then else None


def manual_answer(question: str, text: str, name: str) -> Answered:
    reply, reasoning = split_reasoning(text)
    return Answered(question=question, by=Who(kind="manual", name=name), reply=reply, reasoning=reasoning)
