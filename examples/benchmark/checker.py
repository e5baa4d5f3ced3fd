"""Judges a schedule for one room by the hidden columns of tasks.csv."""

import re
from itertools import combinations

SLOT = r"(\d{1,2}):(\d\d)\s*(?:-|–|to)\s*(\d{1,2}):(\d\d)"


def check(task: dict[str, str], plan: str) -> dict[str, object]:
    hours, earliest = numbers(task["hours"]), numbers(task["earliest"])
    slots = {name: slot for name in hours if (slot := slot_of(name, plan))}
    if missing := [name for name in hours if name not in slots]:
        return {"success": False, "kind": "Meeting missing", "reason": f"No time is given for {', '.join(missing)}."}

    start, end = ({name: slot[side] for name, slot in slots.items()} for side in (0, 1))
    opens, closes = 60 * int(task["opens"]), 60 * int(task["closes"])
    order = [pair.split("<") for pair in task["before"].split()]
    pairs = combinations(hours, 2)
    faults = {
        "Wrong length": [name for name in hours if end[name] - start[name] != 60 * hours[name]],
        "Outside the hours": [name for name in hours if start[name] < opens or end[name] > closes],
        "Overlap": [f"{a} and {b}" for a, b in pairs if start[a] < end[b] and start[b] < end[a]],
        "Wrong order": [f"{a} and {b}" for a, b in order if end[a] > start[b]],
        "Too early": [name for name in earliest if start[name] < 60 * earliest[name]],
    }
    for kind, names in faults.items():
        if names:
            return {"success": False, "kind": kind, "reason": f"{kind}: {', '.join(names)}."}
    return {"success": True, "reason": "The schedule meets every constraint."}


def numbers(cell: str) -> dict[str, int]:
    """Reads a cell such as "budget=1 design=2"."""
    return {name: int(number) for name, number in re.findall(r"(\w+)=(\d+)", cell)}


def slot_of(name: str, plan: str) -> tuple[int, int] | None:
    """The start and the end in minutes, from the last line that has the meeting and a time."""
    for line in reversed(plan.lower().splitlines()):
        if re.search(rf"\b{name}\b", line) and (found := re.search(SLOT, line)):
            start_hour, start_minute, end_hour, end_minute = map(int, found.groups())
            return 60 * start_hour + start_minute, 60 * end_hour + end_minute
    return None
