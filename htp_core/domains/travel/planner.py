"""TravelPlanner's side of HyperTree Planning."""

import re
from collections.abc import Sequence
from importlib.resources import files

from htp_core.domains.travel.answers import TravelRules
from htp_core.domains.travel.assignments import assign
from htp_core.domains.travel.checker import COMMONSENSE, HARD, ROUTE
from htp_core.domains.travel.itinerary import MEALS, SLOTS, parse_plan, write_plan
from htp_core.domains.travel.naming import standard_day
from htp_core.domains.travel.offers import everything
from htp_core.domains.travel.outline import paths, progress_of, subtasks_of
from htp_core.domains.travel.progress import Cell
from htp_core.domains.travel.route import route_refinement
from htp_core.domains.travel.sandbox import Problem
from htp_core.hypertree.library import RuleLibrary
from htp_core.hypertree.notation import parse_library
from htp_core.hypertree.planner import Assignment, Planner, Refinement, Work
from htp_core.hypertree.structure import ROOT, Hyperchain
from htp_core.runs.events.planning import Check
from htp_core.runs.header import Task
from htp_core.runs.prompts import render
from htp_core.runs.questions import Unreadable
from htp_core.runs.session import Session

_FAULTY_CELL = re.compile(rf"Day (\d+), ({'|'.join(SLOTS)}): ")
_ASPECT_OF = {slot: "Dining" if slot in MEALS else slot.capitalize() for slot in SLOTS}


class TravelPlanner(Planner):
    plan_needs_steps = False

    def __init__(self, task: Task) -> None:
        self._problem = Problem.of(task)
        self._owned: dict[int, list[Cell]] = {}
        """The cells that each sub-task was given to fill, which is how a fault is traced back to it."""
        self.query = task.query
        self.plan_format = render(__package__, "plan_format")
        self.example = render(__package__, "example", worked=False)
        self.worked_example = render(__package__, "example", worked=True)
        self.rule_based = TravelRules(self._problem)

    def library(self, session: Session) -> RuleLibrary:
        return parse_library(files(__package__).joinpath("library.txt").read_text(encoding="utf-8"))

    def knowledge(self) -> str:
        return f"{render(__package__, 'ground_rules')}\n\n{everything(self._problem)}"

    def is_subtask(self, outline: Hyperchain, node: int) -> bool:
        return node != ROOT and outline.parent(node) != ROOT

    def refinement(self, outline: Hyperchain, node: int, work: Work) -> Refinement | None:
        return route_refinement(self._problem) if node == ROOT else None

    def assignment(self, outline: Hyperchain, node: int, work: Work) -> Assignment:
        progress = progress_of(self._problem, outline, work)
        self._owned[node] = [cell for subtask in subtasks_of(outline, node, progress) for cell in subtask.own()]
        return assign(outline, node, progress)

    def read_plan(self, reply: str) -> str:
        days = parse_plan(reply)
        if not days:
            raise Unreadable(
                'There is no plan in it. Start each day with a line like "Day 1:", then "Current City: ...".'
            )
        return write_plan([standard_day(self._problem.sandbox, day) for day in days])

    def deciders(self, outline: Hyperchain, check: Check) -> Sequence[int]:
        """The leaves that weigh the constraint, or else their sub-tasks. A fault leads only to those of its cell."""
        constraint = next(c for c in (*COMMONSENSE, *HARD) if c.name == check.name)
        faulty = [(int(day), slot) for day, slot in _FAULTY_CELL.findall(check.detail)]
        aspects = {_ASPECT_OF[slot] for slot in [slot for _, slot in faulty] or constraint.slots or SLOTS}
        nodes = [ROOT] if constraint is ROUTE else []
        for aspect in outline.children(ROOT):
            if outline.label(aspect) not in aspects:
                continue
            parts = [n for n in outline.children(aspect) if not faulty or set(faulty) & set(self._owned.get(n, ()))]
            for part in parts or [aspect]:
                leaves = [leaf for leaf, path in paths(outline, part) if path[-1:] == (constraint.leaf,)]
                nodes += leaves if leaves and parts else [part]
        return nodes
