"""HyperTree Planning for a problem that it knows nothing about."""

import re

from htp_core.domains.custom.drafting import draft_question
from htp_core.domains.custom.knowledge import KnowledgeBase
from htp_core.domains.custom.tasks import Materials
from htp_core.hypertree.library import RuleLibrary
from htp_core.hypertree.notation import parse_library
from htp_core.hypertree.planner import Assignment, Planner, Solution, Work
from htp_core.hypertree.structure import Hyperchain
from htp_core.runs.header import Task
from htp_core.runs.prompts import render
from htp_core.runs.questions import Unreadable
from htp_core.runs.session import Session

# How many characters one prompt holds.
_KNOWLEDGE_FOR_A_SUBTASK = 6_000
_KNOWLEDGE_AT_ONCE = 24_000
_EARLIER_RESULTS = 6_000

_ALL_FENCED = re.compile(r"```[^\n]*\n((?:(?!```).)*)```", re.S)


class CustomPlanner(Planner):
    plan_format = "Write the plan as plain text: short headings, with the concrete steps in order under each."

    def __init__(self, task: Task) -> None:
        self._materials = Materials.model_validate(task.data)
        self._knowledge = KnowledgeBase(self._materials.knowledge)
        self.query = task.query
        self.example = render(__package__, "example", worked=False)
        self.worked_example = render(__package__, "example", worked=True)

    def library(self, session: Session) -> RuleLibrary:
        return parse_library(
            self._materials.rules or session.ask(draft_question(self.query, self._materials.knowledge))
        )

    def knowledge(self) -> str:
        return self._knowledge.excerpt(self.query, "", _KNOWLEDGE_AT_ONCE)

    def assignment(self, outline: Hyperchain, node: int, work: Work) -> Assignment:
        above = " ".join(map(outline.label, outline.tree.ancestors(node)))
        known = self._knowledge.excerpt(
            " ".join(outline.lines(node)), f"{above} {self.query}", _KNOWLEDGE_FOR_A_SUBTASK
        )
        return Assignment(
            instruction=render(__package__, "assignment", outline=_surroundings(outline, node)),
            knowledge="\n\n".join(part for part in (known, _earlier(outline, work)) if part),
            check=_needs_result,
        )

    def read_plan(self, reply: str) -> str:
        fenced = _ALL_FENCED.fullmatch(reply.strip())
        plan = (fenced[1] if fenced else reply).strip()
        if not plan:
            raise Unreadable("The plan is empty.")
        return plan


def _surroundings(outline: Hyperchain, node: int) -> list[str]:
    """How the nodes above were divided, so that a sub-task keeps to the choices made and leaves the rest alone."""
    above = reversed(list(outline.tree.ancestors(node)))
    return [f"[{outline.label(each)}] -> {outline.branch_text(each)}" for each in above]


def _earlier(outline: Hyperchain, work: Work) -> str:
    """The results so far. Where they are too long, the oldest give way."""
    lines, room = list[str](), _EARLIER_RESULTS
    for node, solution in reversed(work.solutions.items()):
        if room <= 0:
            lines.append("(Older results are left out.)")
            break
        lines.append(f"[{outline.label(node)}] {' '.join(solution.result.splitlines())}"[:room])
        room -= len(lines[-1])
    return "\n".join(["Decided in earlier sub-tasks:", *reversed(lines)]) if lines else ""


def _needs_result(solution: Solution) -> None:
    if not solution.result:
        raise Unreadable('The "result" is empty. Say what this sub-task decides.')
