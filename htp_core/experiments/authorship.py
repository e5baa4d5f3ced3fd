"""Whose answers a run holds: a person's own, the rules', a model's, or those of the run that it was forked from."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from htp_core.runs import Question, Run
from htp_core.runs.events.common import Answered

_REASON = re.compile(r'"why": "[^"]{12}')


@dataclass(frozen=True)
class Authors:
    """Counts of answers."""

    own: int = 0
    rules: int = 0
    model: int = 0
    inherited: int = 0
    relabelled: int = 0
    """Those of the rules' and the model's that the file calls manual."""


def authors_of(run: Run, in_the_rules_words: Collection[str] = ()) -> Authors:
    """`in_the_rules_words` are the ids of the questions whose manual answers a replay found to be so."""
    parent, counts = run.header.parent, Counter[str]()
    inherited = {asked.question for asked in run.questions[: max(parent.at - 1, 0)]} if parent else set()
    for answer in run.all(Answered):
        if answer.question in inherited:
            counts["inherited"] += 1
        elif answer.by.kind != "manual":
            counts["rules" if answer.by.kind == "rules" else "model"] += 1
        elif answer.question in in_the_rules_words:
            counts.update(["rules", "relabelled"])
        elif _came_from_a_server(answer):
            counts.update(["model", "relabelled"])
        else:
            counts["own"] += 1
    return Authors(**counts)


def is_in_the_rules_words(question: Question[Any], reply: str) -> bool:
    """Whether a reply is the rule-based one to the letter, with the rules' sentence on why.

    The same choice alone proves nothing: a good student clicks what the rules would. But no click gives a reason.
    """
    return bool(question.by_rules and _REASON.search(reply) and reply == question.by_rules())


def _came_from_a_server(answer: Answered) -> bool:
    traces = (answer.sent, answer.input_tokens, answer.output_tokens, answer.logprobs, answer.by.server)
    return any(trace is not None for trace in traces)
