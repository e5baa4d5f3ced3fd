"""What the methods share that get their plan from a single call."""

import re
from collections.abc import Sequence

from htp_core import limits
from htp_core.methods.htp import ROOT
from htp_core.methods.method import LAST_LINES, Context, Method, Plan, Pseudocode
from htp_core.runs import Blank, Form, Question
from htp_core.runs.events.planning import Branch, Decided, Expanded, Node, Rooted

PLAN_MARKER = re.compile(r"^[#*_ ]*final plan[*_ ]*(?::[*_]*|$)", re.IGNORECASE | re.MULTILINE)
_STEP_START = re.compile(r"^[#*_ ]*(?:step )?\d+[.):][*_]*\s", re.IGNORECASE | re.MULTILINE)


class OneCall(Method):
    board = "hypertree"
    reasons_first = False
    """Whether a plan that stands before the words "Final plan" is only a draft."""

    def pseudocode(self) -> Pseudocode:
        return [("root", "Start from the task"), ("expand", "Reason in one chain, within one call"), *LAST_LINES]

    def ask_for_plan(self, context: Context, title: str, prompt: str) -> Plan:
        """The reasoning before the plan is recorded as a chain of nodes."""

        def parse(reply: str) -> tuple[list[str], str]:
            *reasoning, plan = PLAN_MARKER.split(reply)
            return _steps("\n".join(reasoning)), context.briefing.read_plan(plan)

        def is_whole(reply: str) -> bool:
            *reasoning, plan = PLAN_MARKER.split(reply)
            return bool(reasoning or not self.reasons_first) and context.briefing.plan_is_whole(plan)

        def form() -> Form:
            blanks = [Blank("Your reasoning, one step a line")] * self.reasons_first + [Blank("The plan")]
            return Form(context.briefing.plan_format, blanks, _written, context.briefing.knowledge())

        session = context.session
        question = Question("plan", "plan", title, self.settings.method, prompt, parse, form=form, is_whole=is_whole)
        session.emit(Rooted(root=Node(ROOT, "Plan", divisible=True)))
        steps, plan = session.ask(question)
        for last, step in enumerate(steps):
            branch = Branch(edge=last, children=(Node(last + 1, step, last + 1 < len(steps)),), chain=last + 1)
            session.emit(Expanded(round=last + 1, chain=last, node=last, branches=(branch,), question=question.id))
        session.emit(Decided(chain=len(steps), among=1))
        return Plan(plan, question.id)


def _written(texts: Sequence[str]) -> str:
    """The reply that has a form's reasoning, if it asks for any, and its plan."""
    *reasoning, plan = texts
    steps = [line for text in reasoning for line in text.splitlines() if line.strip()]
    numbered = (step if _STEP_START.match(step) else f"{number}. {step}" for number, step in enumerate(steps, 1))
    return "\n".join([*numbered, "Final plan:", plan])


def _steps(reasoning: str) -> list[str]:
    """Numbered steps if there are any, else paragraphs. Those past the limit on depth join the last."""
    pieces = _STEP_START.split(reasoning) if _STEP_START.search(reasoning) else reasoning.split("\n\n")
    steps = [" ".join(piece.split()) for piece in pieces if piece.strip()]
    rest = " ".join(steps[limits.NESTING - 1 :])
    return steps[: limits.NESTING - 1] + ([rest] if rest else [])
