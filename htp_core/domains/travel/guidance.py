"""How HTP divides a TravelPlanner task, and works out its legs and cities."""

import re
from collections.abc import Sequence

from htp_core.domains.travel.checker import COMMONSENSE, HARD, ROUTE
from htp_core.domains.travel.itinerary import MEALS, NOTHING, SLOTS, cell_text
from htp_core.domains.travel.outline import paths, progress_of, subtasks_of
from htp_core.domains.travel.progress import Cell, read_cells
from htp_core.domains.travel.request import dollars
from htp_core.domains.travel.route import route_refinement
from htp_core.domains.travel.sandbox import Problem
from htp_core.domains.travel.subtasks import Sightseeing
from htp_core.methods.htp.guidance import Assignment, Guidance, Refinement, Solution, Work
from htp_core.methods.htp.library import RuleLibrary
from htp_core.methods.htp.notation import parse_library
from htp_core.methods.htp.structure import ROOT, Hyperchain
from htp_core.runs import Session, Unreadable, prompt_files, render
from htp_core.runs.events.planning import Check

_FAULTY_CELL = re.compile(rf"Day (\d+), ({'|'.join(SLOTS)}): ")
_ASPECT_OF = {slot: "Dining" if slot in MEALS else slot.capitalize() for slot in SLOTS}


class TravelGuidance(Guidance):
    plan_needs_steps = False

    def __init__(self, problem: Problem) -> None:
        self._problem = problem
        self._owned: dict[int, list[Cell]] = {}
        """The cells that each sub-task was given to fill, which is how a fault is traced back to it."""
        self.worked_example = render(__package__, "example", worked=True)

    def library(self, session: Session) -> RuleLibrary:
        return parse_library(prompt_files(__package__)["htp/library.txt"])

    def is_subtask(self, outline: Hyperchain, node: int) -> bool:
        return node != ROOT and outline.parent(node) != ROOT

    def refinement(self, outline: Hyperchain, node: int, work: Work) -> Refinement | None:
        return route_refinement(self._problem) if node == ROOT else None

    def assignment(self, outline: Hyperchain, node: int, work: Work) -> Assignment:
        progress = progress_of(self._problem, outline, work)
        subtasks = subtasks_of(outline, node, progress)
        own = self._owned[node] = [cell for subtask in subtasks for cell in subtask.own()]
        if not subtasks:
            return Assignment(render(__package__, "htp/off_route"))

        def check(solution: Solution) -> None:
            if cell_text(solution.result) != NOTHING and not read_cells(solution.result, own):
                raise Unreadable(f"No line of the result has the form that was asked for. {subtasks[0].instruction()}")

        knowledge = render(
            __package__,
            "htp/knowledge",
            cities=progress.route.cities if self._problem.request.tours_a_state else (),
            tables=[subtask.knowledge() for subtask in subtasks],
            left="" if isinstance(subtasks[0], Sightseeing) else dollars(progress.left),
            budget=dollars(self._problem.request.budget),
        )
        return Assignment("\n".join(subtask.instruction() for subtask in subtasks), knowledge, "", check)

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
