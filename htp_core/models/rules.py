"""Rule-based answers. Each question brings its own."""

from typing import Any

from htp_core.runs import Question
from htp_core.runs.events.common import RULES, Answered


class Rules:
    """Where no rule can answer, the run pauses for a manual answer."""

    who = RULES
    concurrency = 1

    def answer(self, question: Question[Any], prompt: str) -> Answered | None:
        if question.by_rules is None:
            return None
        return Answered(question=question.id, by=RULES, reply=question.by_rules())
