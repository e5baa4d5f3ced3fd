"""A model's working on a TravelPlanner task, divided by its headings, such as "For the dining in Tampa:"."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count

from htp_core import limits
from htp_core.domains.travel.faults import ASPECT_OF, CONSTRAINTS, faulty_cells
from htp_core.domains.travel.itinerary import Day, cities_of, name_and_city, pieces
from htp_core.methods.pasted import outline_events
from htp_core.phrases import shortened
from htp_core.runs.events import Event
from htp_core.runs.events.planning import Check, Expanded, Growth, Node, Refined, Solved

_MARKUP = re.compile(r"<Tab>|<EOS>|</?(?:details|summary)>|\\t|\*\*|`")
_BULLET = re.compile(r"(?:[\s#*•-]|\d+[.)]\s)*+")
_HEADING = re.compile(
    r"(?P<lead>for (?:the )?)?(?P<aspect>transportation|attraction|dining|accommodation)s?(?: options)?"
    r"(?: part| planning| plan|(?P<which> (?:from|in|on|around|for) [^:]{1,150}?))?"
    r" ?(?::(?P<rest>.*)|(?P<goes_on>, (?:i|choose) .*)|$)",
    re.IGNORECASE,
)
_DATES = re.compile(r",? (?:from|on) (?:\d{4}-|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\w* \d).*", re.I)
_MOST_LINES = 2_000


@dataclass(eq=False)
class Part:
    label: str
    aspect: str = ""
    lines: list[str] = field(default_factory=list)
    """Those under its heading, up to the next one."""
    parts: list["Part"] = field(default_factory=list)


class Working:
    """The root has a part for each aspect, and those have one for each leg or city. Nothing is added to the text."""

    def __init__(self, text: str) -> None:
        self.root = current = Part("Plan")
        lines = [_BULLET.sub("", " ".join(_MARKUP.sub("", line).split()), count=1) for line in text.split("\n")]
        for number, line in enumerate(filter(None, lines)):
            heading = _HEADING.fullmatch(line) if number < _MOST_LINES else None
            if heading and (heading["lead"] or not (heading["rest"] or heading["goes_on"])):
                current = self._open(heading["aspect"].capitalize(), heading["which"] or "")
                line = line if heading["goes_on"] else (heading["rest"] or "").strip()
            current.lines += [line] if line else []
        self._parts = [self.root, *self.root.parts, *(part for aspect in self.root.parts for part in aspect.parts)]
        self._ids = {part: id for id, part in enumerate(self._parts)}
        for parent in self._parts:
            _drop_dates(parent.parts)

    def events(self, question: str) -> Iterator[Event]:
        """The outline, and then each part's lines in the order of the text."""
        ways = {self._ids[part]: [[self._ids[each] for each in part.parts]] for part in self._parts if part.parts}
        for event in outline_events([part.label for part in self._parts], ways):
            yield event.model_copy(update={"question": question}) if isinstance(event, Expanded) else event
        ids = count(len(self._parts))
        for part in (self.root, *(each for aspect in self.root.parts for each in (aspect, *aspect.parts))):
            node, text = self._ids[part], "\n".join(part.lines)
            if part.parts and text:
                yield Refined(node=node, note=text, question=question)
            elif text:
                labels = [shortened(line, limits.LABEL_CHARACTERS) for line in part.lines[:_MOST_LINES]]
                steps = tuple(Node(next(ids), label) for label in labels)
                yield Solved(node=node, grown=(Growth(node, steps),), result=text, question=question)

    def deciders(self, check: Check, days: Sequence[Day]) -> tuple[int, ...]:
        """The parts that filled the cells of a failed check, or else the aspects that the check is about."""
        if check.passed is not False:
            return ()
        cells = [(days[day - 1], slot) for day, slot in faulty_cells(check) if 0 < day <= len(days)]
        parts = [part for day, slot in cells for part in self._filling(day, slot, check.detail)]
        if not cells:
            aspects = {ASPECT_OF[slot] for slot in CONSTRAINTS[check.name].slots}
            parts = [each for part in self.root.parts if part.aspect in aspects for each in part.parts or [part]]
        return tuple(dict.fromkeys(self._ids[part] for part in parts))

    def _open(self, aspect: str, which: str) -> Part:
        whole = next((part for part in self.root.parts if part.label == aspect), None)
        if whole and not which:
            return whole
        part = Part(aspect + which, aspect)
        (whole or self.root).parts.append(part)
        return part

    def _filling(self, day: Day, slot: str, detail: str) -> list[Part]:
        """The parts that name the cell's place, and among them those whose heading has the day's cities."""
        own = [part for part in self._parts if part.aspect == ASPECT_OF[slot]]
        names = [name_and_city(piece)[0] for piece in pieces(day.get(slot, "")) if piece in detail]
        naming = [part for part in own if any(len(name) > 1 and name in "\n".join(part.lines) for name in names)]
        cities = cities_of(day)
        where = {"transportation": [" to ".join(cities)], "accommodation": cities[-1:]}.get(slot, cities)
        there = [part for part in naming or own if any(city and city in part.label for city in where)]
        return there or naming or [part for part in own if part.label == part.aspect]


def _drop_dates(siblings: Sequence[Part]) -> None:
    """A label keeps its dates only where they tell it from another."""
    short = [_DATES.sub("", part.label) for part in siblings]
    for part, label in zip(siblings, short, strict=True):
        if short.count(label) == 1 and label != part.aspect:
            part.label = label
