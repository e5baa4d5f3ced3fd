"""Reading an outline that anyone may have written: which legs or cities of the route a node stands for."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from htp_core.domains.travel.dining import Dining
from htp_core.domains.travel.itinerary import NOTHING
from htp_core.domains.travel.knowledge import ASPECTS, Knowledge
from htp_core.domains.travel.progress import Progress, read_cells
from htp_core.domains.travel.route import read_route
from htp_core.domains.travel.subtasks import Leg, Lodging, Sightseeing, Subtask
from htp_core.methods.htp import ROOT, Hyperchain, Work, label_key

_KINDS: dict[str, type[Subtask]] = dict(zip(ASPECTS, (Leg, Lodging, Sightseeing, Dining), strict=True))
_NUMBERED = re.compile(r"city ?#?(\d{1,3}|[a-c]|one|two|three)\b|(first|second|third) (?:city|stop)")
_NUMBERS = {
    word: number
    for words in (("a", "b", "c"), ("one", "two", "three"), ("first", "second", "third"))
    for number, word in enumerate(words, 1)
}


def aspect_of(outline: Hyperchain, node: int) -> str:
    return outline.label(outline.parent(node) or node)


def parts_for(aspect: str, home: str, cities: Sequence[str]) -> tuple[str, ...]:
    if aspect == "Transportation":
        return tuple(f"{aspect} from {start} to {end}" for start, end in pairwise([home, *cities, home]))
    return tuple(f"{aspect} for {city}" for city in cities)


def parts_of(outline: Hyperchain) -> list[int]:
    """The legs and cities that the aspects were divided into."""
    return [part for aspect in outline.children(ROOT) for part in outline.children(aspect)]


def subtasks_of(outline: Hyperchain, node: int, progress: Progress) -> list[Subtask]:
    """One for a leg or a city, all of them for an aspect that was never divided, none for what is not on the route."""
    kind, route = _KINDS[aspect_of(outline, node)], progress.route
    weighs = frozenset(map(outline.label, outline.leaves(node)))
    if outline.parent(node) == ROOT:
        return [kind(progress, index, weighs) for index in range(len(route.cities) + (kind is Leg))]
    index = place_on_route(outline, node, route.home, route.cities)
    return [] if index is None else [kind(progress, index, weighs)]


def place_on_route(outline: Hyperchain, part: int, home: str, cities: Sequence[str]) -> int | None:
    """Which leg or which city a label names, from 0. Its place among its siblings counts for nothing."""
    label = label_key(outline.label(part))
    if _KINDS[aspect_of(outline, part)] is not Leg:
        stop = _stop(label.partition(" for ")[2], home, cities)
        return stop - 1 if stop else None
    start, _, end = label.partition(" from ")[2].partition(" to ")
    leaves, reaches = _stop(start, home, cities), _stop(end, home, cities)
    return leaves if leaves is not None and reaches == (leaves + 1) % (len(cities) + 1) else None


def progress_of(knowledge: Knowledge, outline: Hyperchain, work: Work) -> Progress:
    progress = Progress(knowledge, read_route(knowledge.problem, work.notes.get(ROOT, "")), {})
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


def _stop(place: str, home: str, cities: Sequence[str]) -> int | None:
    """0 for home, and else a city's number on the route."""
    place = re.sub(r"^\W*(?:the )?", "", place)
    if found := _NUMBERED.match(place):
        number = _NUMBERS.get(found[1] or found[2]) or int(found[1])
        return number if 1 <= number <= len(cities) else None
    stops = [label_key(city) for city in (home, *cities)]
    named = [index for index, stop in enumerate(stops) if re.match(rf"{re.escape(stop)}(?!\w)", place)]
    return max(named, key=lambda index: len(stops[index]), default=0 if re.match(r"(?:home|origin)\b", place) else None)
