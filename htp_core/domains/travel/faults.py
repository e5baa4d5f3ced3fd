"""A failed itinerary's faults, read from its stored verdict."""

import re

from htp_core.domains.domain import NO_PLAN
from htp_core.domains.travel.checker import COMMONSENSE, HARD
from htp_core.domains.travel.itinerary import MEALS, SLOTS
from htp_core.runs.events.planning import Check, Checked

_FAULTY_CELL = re.compile(rf"Day (\d+), ({'|'.join(SLOTS)}): ")
_KINDS = {
    "is_reasonable_visiting_city": "unreasonable route",
    "is_valid_restaurants": "restaurant repeated",
    "is_valid_attractions": "attraction repeated",
    "is_valid_accommodation": "under the minimum nights",
    "is_valid_transportation": "conflicting transport",
    "is_valid_information_in_current_city": "not in the day's city",
    "is_valid_information_in_sandbox": "not in the database",
    "is_not_absent": "incomplete plan",
    "valid_cost": "over budget",
    "valid_room_rule": "house rule broken",
    "valid_room_type": "wrong room type",
    "valid_cuisine": "cuisine missing",
    "valid_transportation": "transport preference broken",
}
ASPECT_OF = {slot: "Dining" if slot in MEALS else slot.capitalize() for slot in SLOTS}
"""The part of an outline that fills each slot."""
CONSTRAINTS = {constraint.name: constraint for constraint in (*COMMONSENSE, *HARD)}


def fault_kinds(checked: Checked) -> list[str]:
    """In the order of the cells that break them. What concerns the whole trip, such as the budget, comes last."""
    verdict = checked.verdict
    if verdict.success is not False:
        return []
    failed = [check for check in verdict.checks if check.passed is False and check.name in CONSTRAINTS]
    places = {check.name: [(day, SLOTS.index(slot)) for day, slot in faulty_cells(check)] for check in failed}
    failed.sort(key=lambda check: (not places[check.name], min(places[check.name], default=(0, 0))))
    return [_KINDS[CONSTRAINTS[check.name].key] for check in failed] or [NO_PLAN]


def faulty_cells(check: Check) -> list[tuple[int, str]]:
    """The day and the slot of each cell that a check names."""
    return [(int(day), slot) for day, slot in _FAULTY_CELL.findall(check.detail)]
