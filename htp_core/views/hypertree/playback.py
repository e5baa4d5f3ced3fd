"""An imported plan as moves to play, each with its fault and the line of the reply that states it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from htp_core.importers.plans import OF_THE_REPLY
from htp_core.phrases import counted, listed, shortened
from htp_core.runs.events.pictures import BlocksPicture, ItineraryItem, ItineraryPicture, TripPicture
from htp_core.runs.events.planning import Check, Checked
from htp_core.views.hypertree import captions

_WORD = re.compile(r"[^\W\d_][^\W_]*")
_NUMBERED = re.compile(r"[\s*#]*+(\d{1,4})[.)]")
_GLUE = frozenset({"the", "block", "object", "from", "on", "onto", "top", "of", "off", "to", "step", "then", "action"})
_MOST_LISTINGS = 30
_MOST_MOVES = 500


@dataclass(frozen=True)
class Move:
    """An action, a stay or a day."""

    label: str
    caption: str
    fails: bool = False
    line: int | None = None
    checks: Sequence[str] = ()
    """The names of those that it fails, where the verdict tells."""


def moves_of(checked: Checked, reply: Sequence[str]) -> list[Move]:
    match checked.picture:
        case BlocksPicture() as picture:
            misread = next((each.warning for each in checked.verdict.checks if each.name == OF_THE_REPLY), None)
            return _actions(picture, reply, misread)
        case TripPicture() as picture:
            return list(_stays(picture, reply))
        case ItineraryPicture() as picture:
            return list(_days(picture, checked.verdict.checks, reply))
    return []


def size_of(checked: Checked) -> str:
    """Such as "6 actions". It is empty for a plan that is not drawn."""
    match checked.picture:
        case BlocksPicture(frames=frames) if frames[1:]:
            return counted(int(checked.verdict.figures.get("steps") or len(frames) - 1), "action")
        case TripPicture(stays=stays) if stays:
            return counted(len(stays), "stay")
        case ItineraryPicture(days=days):
            return counted(len(days), "day")
    return ""


def faulty_items(checked: Checked | None) -> list[tuple[int, int]]:
    """Each item of an itinerary that a failed check names, as its day and its place in that day, from 0."""
    if not checked or not isinstance(checked.picture, ItineraryPicture):
        return []
    return [
        (day, place)
        for day, drawn in enumerate(checked.picture.days)
        for place, item in enumerate(drawn.items)
        if any(check.passed is False and _naming(day + 1, item) in check.detail for check in checked.verdict.checks)
    ]


def _naming(day: int, item: ItineraryItem) -> str:
    return f"Day {day}, {item.slot.lower()}: {item.text} "


def _actions(picture: BlocksPicture, reply: Sequence[str], misread: str | None) -> list[Move]:
    frames = picture.frames[1:]
    lines = _listing([_words(frame.action) for frame in frames[:_MOST_MOVES]], list(map(_words, reply)))
    dropped = _dropped(reply, list(lines.values())) if len(lines) == len(frames) else ""
    remark = f" The reply's step {captions.quoted(dropped)} was not read as an action." if dropped else ""
    remark += f" {misread}" if misread else ""
    return [
        Move(
            frame.action, captions.action(at + 1, frame) + remark * bool(frame.fault), bool(frame.fault), lines.get(at)
        )
        for at, frame in enumerate(frames)
    ]


def _dropped(reply: Sequence[str], read: Sequence[int]) -> str:
    """The last item of a numbered list that stands between two actions that were read, and was not read itself."""
    numbers = {at: int(found[1]) for at, line in enumerate(reply) if (found := _NUMBERED.match(line))}
    between = [
        reply[at].replace("**", "")
        for before, after in pairwise(read)
        for at in range(before + 1, after)
        if {before, at, after} <= numbers.keys() and numbers[before] < numbers[at] < numbers[after]
    ]
    return between[-1] if between else ""


def _words(text: str) -> list[str]:
    return [word for word in _WORD.findall(text.lower()) if word not in _GLUE]


def _listing(actions: Sequence[list[str]], lines: Sequence[list[str]]) -> dict[int, int]:
    """The line of each action. A reply may list its plan several times: the fullest and tightest listing counts."""
    places = {
        action: [at for at, line in enumerate(lines) if action and tuple(line[: len(action)]) == action]
        for action in set(map(tuple, actions))
    }

    def from_line(start: int) -> dict[int, int]:
        found, last = {}, start - 1
        for number, action in enumerate(actions):
            if (line := next((at for at in places[tuple(action)] if at > last), None)) is not None:
                found[number] = last = line
        return found

    starts = places[tuple(actions[0])][-_MOST_LISTINGS:] if actions else []
    listings = filter(None, map(from_line, [*reversed(starts), 0]))
    return max(listings, key=lambda found: (len(found), min(found.values()) - max(found.values())), default={})


def _stays(picture: TripPicture, reply: Sequence[str]) -> Iterator[Move]:
    for number, stay in enumerate(picture.stays[:_MOST_MOVES], 1):
        days = re.compile(rf"\b{stay.first}\s*(?:[-–—]|to)\s*(?:Day )?{stay.last}\b")
        line = next((at for at, text in enumerate(reply) if stay.city in text and days.search(text)), None)
        label = f"{shortened(stay.city, 60)}, days {stay.first} to {stay.last}"
        yield Move(label, f"Stay {number}: {label}. {stay.fault or ''}".strip(), bool(stay.fault), line)


def _days(picture: ItineraryPicture, checks: Sequence[Check], reply: Sequence[str]) -> Iterator[Move]:
    for number, day in enumerate(picture.days, 1):
        label = f"Day {number}: {shortened(day.place, 80)}".rstrip(": ")
        cell = re.compile(rf"Day {number}, \w+: .*?(?= Day \d+, \w+: | And \d+ more\.$|$)")
        found = [(check, told[0]) for check in checks if check.passed is False if (told := cell.search(check.detail))]
        if not found:
            yield Move(label, f"{label}.")
            continue
        check, fault = found[0]
        named = next((item.text for item in day.items if fault.startswith(_naming(number, item))), "")
        name = named.split(",")[0].strip()
        naming = [at for at, text in enumerate(reply) if name and name in text]
        caption = captions.failed_check(check.name, fault.replace(named, shortened(named, 50), 1))
        if others := listed([f"“{other.name}”" for other, _ in found[1:]]):
            caption += f" This day also fails {others}."
        yield Move(label, caption, True, naming[-1] if naming else None, [each.name for each, _ in found])
