"""From the sub-tasks that a node stands for to the one question that works it out."""

from collections.abc import Sequence
from dataclasses import replace

from htp_core.domains.travel.itinerary import NOTHING, cell_text
from htp_core.domains.travel.outline import paths, subtasks_of
from htp_core.domains.travel.progress import Progress, read_cells, write_cells
from htp_core.domains.travel.subtasks import Sightseeing, Subtask
from htp_core.hypertree.planner import Assignment, Solution, SolutionMenu
from htp_core.hypertree.structure import Hyperchain
from htp_core.runs.questions import Unreadable

_OFF_ROUTE = "This is not on the route, so there is nothing to choose."


def assign(outline: Hyperchain, node: int, progress: Progress) -> Assignment:
    subtasks = subtasks_of(outline, node, progress)
    if not subtasks:
        nothing = Solution({}, _OFF_ROUTE)
        menu = SolutionMenu(_OFF_ROUTE, lambda picks: [], lambda picks: nothing, least=0)
        return Assignment(f"{_OFF_ROUTE} Say so as the result.", by_rules=lambda: nothing, menu=menu)

    def solve(picks: Sequence[str] | None) -> Solution:
        steps, results, so_far = dict[int, list[str]](), [], progress
        for subtask in subtasks:
            subtask = replace(subtask, progress=so_far)
            chosen = subtask.best() if picks is None else picks
            for part, line in _placed(outline, node, subtask.steps(chosen)):
                steps.setdefault(part, []).append(line)
            results.append(write_cells(cells := subtask.cells(chosen)))
            so_far = so_far.plus(cells)
        return Solution(steps, "\n".join(results))

    def check(solution: Solution) -> None:
        own = [cell for subtask in subtasks for cell in subtask.own()]
        if cell_text(solution.result) != NOTHING and not read_cells(solution.result, own):
            raise Unreadable(f"No line of the result has the form that was asked for. {subtasks[0].instruction()}")

    first = subtasks[0]
    budget = [] if isinstance(first, Sightseeing) else [progress.budget_line()]
    return Assignment(
        instruction="\n".join(subtask.instruction() for subtask in subtasks),
        knowledge="\n".join([*_whereabouts(progress), *(subtask.knowledge() for subtask in subtasks), *budget]),
        by_rules=lambda: solve(None),
        check=check,
        menu=SolutionMenu(first.hint(), first.options, solve, _least(first)) if len(subtasks) == 1 else None,
    )


def _least(subtask: Subtask) -> int:
    return min(1, len(subtask.best()))


def _whereabouts(progress: Progress) -> list[str]:
    cities = progress.route.cities
    named = ", ".join(f"City {number} is {city}" for number, city in enumerate(cities, 1))
    return [f"{named}."] if progress.problem.request.tours_a_state else []


def _placed(outline: Hyperchain, node: int, steps: dict[tuple[str, ...], str]) -> list[tuple[int, str]]:
    """Each line with its leaf. Where the outline stops short of that leaf, the line names the rest of the way."""
    return [
        (leaf, ": ".join([*way[len(path) :], line]))
        for leaf, path in paths(outline, node)
        for way, line in steps.items()
        if way[: len(path)] == path
    ]
