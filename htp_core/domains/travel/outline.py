"""Reading an outline that anyone may have written: which legs or cities of the route a node stands for."""

import re
from collections.abc import Iterator

from htp_core.domains.travel.dining import Dining
from htp_core.domains.travel.itinerary import NOTHING
from htp_core.domains.travel.progress import Progress, read_cells
from htp_core.domains.travel.route import Route, read_route
from htp_core.domains.travel.sandbox import Problem
from htp_core.domains.travel.subtasks import Leg, Lodging, Sightseeing, Subtask
from htp_core.methods.htp import ROOT, Hyperchain, Work, label_key

ASPECTS: dict[str, type[Subtask]] = {
    "Transportation": Leg,
    "Accommodation": Lodging,
    "Attraction": Sightseeing,
    "Dining": Dining,
}


def subtasks_of(outline: Hyperchain, node: int, progress: Progress) -> list[Subtask]:
    """One for a leg or a city, all of them for an aspect that was never divided, none for what is not on the route."""
    parent, route = outline.parent(node) or node, progress.route
    kind = ASPECTS[outline.label(parent)]
    stops = [*route.cities, route.home] if kind is Leg else list(route.cities)
    if parent == node:
        return [kind(progress, index) for index in range(len(stops))]
    siblings = outline.children(parent)
    named = {sibling: _named(outline.label(sibling), route, kind is Leg) for sibling in siblings}
    # Labels may hold guesses at the cities, made before the route was known. Then their order decides.
    guessed = None in named.values() and len(siblings) <= len(stops)
    index = siblings.index(node) if guessed else named[node]
    return [kind(progress, index)] if index is not None and index < len(stops) else []


def progress_of(problem: Problem, outline: Hyperchain, work: Work) -> Progress:
    progress = Progress(problem, read_route(problem, work.notes[ROOT]), {})
    for node, solution in work.solutions.items():
        own = [cell for subtask in subtasks_of(outline, node, progress) for cell in subtask.own()]
        # Two cities share a travel day, so the later one's dash must not undo the earlier one's meal.
        cells = read_cells(solution.result, own).items()
        progress = progress.plus({cell: text for cell, text in cells if text != NOTHING})
    return progress


def paths(outline: Hyperchain, node: int, above: tuple[str, ...] = ()) -> Iterator[tuple[int, tuple[str, ...]]]:
    """The leaves under a node, each with the labels that lead down to it."""
    if outline.is_leaf(node):
        yield node, above
    for child in outline.children(node):
        yield from paths(outline, child, (*above, outline.label(child)))


def _named(label: str, route: Route, is_leg: bool) -> int | None:
    """The stop that a label names, where home comes after the cities. A leg is known by where it ends."""
    place = label_key(label).partition(" to " if is_leg else " for ")[2]
    if numbered := re.match(r"city ?(\d{1,3})\b", place):
        return int(numbered[1]) - 1 if 1 <= int(numbered[1]) <= len(route.cities) else len(route.cities) + 1
    stops = [label_key(city) for city in (*route.cities, route.home)]
    named = [index for index, stop in enumerate(stops) if re.match(rf"{re.escape(stop)}(?!\w)", place)]
    return max(named, key=lambda index: len(stops[index]), default=None)
