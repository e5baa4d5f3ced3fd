"""Rule-based answers. Each question brings its own."""

from typing import Any

from htp_core.errors import RunStopped
from htp_core.runs.events.common import RULES, Answered
from htp_core.runs.questions import Question


class Rules:
    who = RULES
    concurrency = 1

    def answer(self, question: Question[Any], prompt: str) -> Answered:
        if question.by_rules is None:
            raise RunStopped(f"No rule can answer this, so it needs a model or a manual answer: {question.title}")
        return Answered(question=question.id, by=RULES, reply=question.by_rules())
