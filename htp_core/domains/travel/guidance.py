"""How HTP divides a TravelPlanner task, and works out its legs and cities."""

import re
from collections.abc import Iterable, Sequence

from htp_core.domains.travel.checker import ROUTE
from htp_core.domains.travel.faults import ASPECT_OF, CONSTRAINTS, faulty_cells
from htp_core.domains.travel.itinerary import SLOTS
from htp_core.domains.travel.knowledge import Knowledge
from htp_core.domains.travel.outline import aspect_of, parts_for, parts_of, paths, progress_of, subtasks_of
from htp_core.domains.travel.progress import Cell, tallies, without_tallies
from htp_core.domains.travel.route import route_refinement
from htp_core.domains.travel.subtasks import InCity
from htp_core.methods.htp import OUTLINE_CHARACTERS, Example
from htp_core.methods.htp.guidance import Assignment, Guidance, Refinement, Work
from htp_core.methods.htp.library import RuleLibrary
from htp_core.methods.htp.notation import parse_library
from htp_core.methods.htp.structure import ROOT, Hyperchain
from htp_core.runs import Session, prompt_files, render
from htp_core.runs.events.planning import Check


class TravelGuidance(Guidance):
    plan_needs_parts = False
    plan_needs_steps = False

    def __init__(self, knowledge: Knowledge) -> None:
        self._knowledge = knowledge
        self._owned: dict[int, list[Cell]] = {}
        """The cells that each sub-task was given to fill, which is how a fault is traced back to it."""
        self.worked_example = render(__package__, "example", worked=True)

    def library(self, session: Session) -> RuleLibrary:
        return parse_library(prompt_files(__package__)["htp/library.txt"])

    def is_subtask(self, outline: Hyperchain, node: int) -> bool:
        return node != ROOT and outline.parent(node) != ROOT

    def example(self, chain: Hyperchain, leaf: int) -> Example:
        aspect, tours = chain.label(leaf), self._knowledge.request.tours_a_state
        cities = ["City 1", "City 2"] if tours else ["Port Ansel"]
        task = f"from Eastmere to {'2 cities in Lowland' if tours else cities[0]}"
        return Example(task, aspect, [parts_for(aspect, "Eastmere", cities)])

    def reworded(self, chain: Hyperchain, leaf: int, children: Sequence[str]) -> Sequence[str]:
        """Such as "Dining in Rome", "Rome" or "Oslo to Rome"."""
        aspect = chain.label(leaf)
        joint = "from" if aspect == "Transportation" else "for"
        lead = rf"(?i)^(?:{aspect}s?\b:? ?)?(?:(?:for|in|at|from) )?"
        return [f"{aspect} {joint} {re.sub(lead, '', child)}" for child in children]

    def refinement(self, outline: Hyperchain, node: int, work: Work) -> Refinement | None:
        return route_refinement(self._knowledge, list(map(outline.label, parts_of(outline)))) if node == ROOT else None

    def assignment(self, outline: Hyperchain, node: int, work: Work) -> Assignment | None:
        """An aspect that was never divided is one question, with no word of its legs or cities."""
        known, aspect = self._knowledge, aspect_of(outline, node)
        subtasks = subtasks_of(outline, node, progress_of(known, outline, work))
        self._owned[node] = [cell for subtask in subtasks for cell in subtask.own()]
        if not subtasks:
            return None
        only = subtasks[0] if outline.parent(node) != ROOT else None
        whole = known.rules("Plan") if aspect == "Transportation" and ROOT not in work.notes else ""
        rows = [whole, known.rules(aspect), *(row for subtask in subtasks for row in subtask.rows())]
        tallied = tallies(solution.result for solution in work.solutions.values())
        earlier = [
            work.notes.get(ROOT, "")[:OUTLINE_CHARACTERS] if aspect == "Transportation" or not only else "",
            *(line for subtask in subtasks for line in subtask.earlier()),
            tallied.get("cuisines", ""),
            "" if aspect == "Attraction" else tallied.get("spent", ""),
        ]
        instruction = render(
            __package__,
            "htp/assignment",
            aspect=aspect,
            days=only.days if only else (),
            city=only.city if isinstance(only, InCity) else "",
            cuisines=known.request.cuisine,
        )
        return Assignment(instruction, _joined(rows), _joined(earlier))

    def for_plan(self, result: str) -> str:
        return without_tallies(result)

    def deciders(self, outline: Hyperchain, check: Check) -> Sequence[int]:
        """The leaves that weigh the constraint, or else their sub-tasks. A fault leads only to those of its cell."""
        constraint = CONSTRAINTS[check.name]
        faulty = faulty_cells(check)
        aspects = {ASPECT_OF[slot] for slot in [slot for _, slot in faulty] or constraint.slots or SLOTS}
        nodes = [ROOT] if constraint is ROUTE else []
        for aspect in outline.children(ROOT):
            if outline.label(aspect) not in aspects:
                continue
            parts = [n for n in outline.children(aspect) if not faulty or set(faulty) & set(self._owned.get(n, ()))]
            for part in parts or [aspect]:
                leaves = [leaf for leaf, path in paths(outline, part) if path[-1:] == (constraint.leaf,)]
                nodes += leaves if leaves and parts else [part]
        return nodes


def understands(own: RuleLibrary, given: RuleLibrary) -> bool:
    """Aspects may be left out, and a leg or a city may be divided in any way. The legs and cities must stay."""
    aspects = set(own.forced_branch(own.root) or ())
    chosen = given.forced_branch(given.root)
    return bool(chosen) and all(
        aspect in aspects
        and [r.shape for r in given.rules_for(aspect)] in ([], [r.shape for r in own.rules_for(aspect)])
        for aspect in chosen or ()
    )


def _joined(parts: Iterable[str]) -> str:
    return "\n".join(filter(None, dict.fromkeys(parts)))
