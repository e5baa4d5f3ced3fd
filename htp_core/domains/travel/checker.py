"""The verdict on a plan: all 13 checks, and the itinerary as a picture."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from htp_core.domains.travel import commonsense, hard
from htp_core.domains.travel.booking import Booking, Finding
from htp_core.domains.travel.itinerary import MEALS, SLOTS, Day, filled, parse_plan, pieces
from htp_core.domains.travel.request import Request, dollars
from htp_core.domains.travel.sandbox import Problem, Sandbox
from htp_core.phrases import listed
from htp_core.runs import Task
from htp_core.runs.events.pictures import ItineraryDay, ItineraryItem, ItineraryPicture
from htp_core.runs.events.planning import Check, Checked, Verdict

_MOST_FAULTS = 3


@dataclass(frozen=True)
class Constraint:
    key: str
    """The official evaluator's name for it."""
    name: str
    find: Callable[[Booking], Finding | None]
    slots: tuple[str, ...] = ()
    """The cells that it is about, if not all."""
    leaf: str | None = None
    """The leaf of the rule library that weighs it, if there is one."""


_JOURNEY, _STAY = ("transportation",), ("accommodation",)
ROUTE = Constraint("is_reasonable_visiting_city", "Reasonable route", commonsense.route, _JOURNEY)
_SANDBOX = Constraint("is_valid_information_in_sandbox", "Within the sandbox", commonsense.in_sandbox)
_COMPLETE = Constraint("is_not_absent", "Complete information", commonsense.complete)
COMMONSENSE = (
    ROUTE,
    Constraint("is_valid_restaurants", "Different restaurants", commonsense.restaurants, MEALS),
    Constraint("is_valid_attractions", "Different attractions", commonsense.attractions, ("attraction",)),
    Constraint("is_valid_accommodation", "Minimum nights", commonsense.minimum_nights, _STAY, "minimum stay"),
    Constraint(
        "is_valid_transportation", "No conflicting transport", commonsense.transport, _JOURNEY, "non-conflicting"
    ),
    Constraint("is_valid_information_in_current_city", "Within the day's city", commonsense.current_city),
    _SANDBOX,
    _COMPLETE,
)
HARD = (
    Constraint("valid_cost", "Budget", hard.budget, (*_JOURNEY, *_STAY, *MEALS), "cost"),
    Constraint("valid_room_rule", "House rule", hard.house_rule, _STAY, "house rule"),
    Constraint("valid_room_type", "Room type", hard.room_type, _STAY, "room type"),
    Constraint("valid_cuisine", "Cuisine", hard.cuisine, MEALS, "cuisine"),
    Constraint("valid_transportation", "Transport preference", hard.transport, _JOURNEY, "preference"),
)


def check_plan(task: Task, text: str) -> Checked:
    problem = Problem.of(task)
    return check_days(problem.request, problem.sandbox, parse_plan(text))


def check_days(request: Request, sandbox: Sandbox, days: Sequence[Day]) -> Checked:
    plan = Booking(request, sandbox, days[: request.days])
    return Checked(verdict=_verdict(plan), picture=_picture(plan) if plan.days else None)


def judge(request: Request, sandbox: Sandbox, days: Sequence[Day]) -> Verdict:
    return check_days(request, sandbox, days).verdict


def unchecked_picture(days: Sequence[Day]) -> ItineraryPicture:
    """The days as they are written, with no prices."""

    def items(day: Day) -> Iterator[ItineraryItem]:
        for slot in SLOTS:
            texts = pieces(filled(day, slot)) if slot == "attraction" else [filled(day, slot)]
            yield from (ItineraryItem(slot=slot.capitalize(), text=text) for text in texts if text)

    drawn = tuple(ItineraryDay(place=day.get("current_city", ""), items=tuple(items(day))) for day in days)
    return ItineraryPicture(days=drawn, cost=None, budget=None)


def _verdict(plan: Booking) -> Verdict:
    if plan.days:
        checks = {c.key: _check(c, "commonsense", c.find(plan)) for c in COMMONSENSE}
    else:
        checks = {c.key: _not_run(c, "commonsense", "there is no plan") for c in COMMONSENSE}
    priced = checks[_SANDBOX.key].passed and checks[_COMPLETE.key].passed
    findings = {c.key: c.find(plan) for c in HARD}
    for c in HARD:
        if priced or findings[c.key] is None:
            checks[c.key] = _check(c, "hard", findings[c.key])
        else:
            checks[c.key] = _not_run(c, "hard", "hard constraints count only for a complete plan within the sandbox")

    failed = [check.name for check in checks.values() if check.passed is False]
    assumed = any(item.exists is None for item in plan.items)
    return Verdict(
        success=bool(plan.days) and not failed,
        summary=_summary(plan, failed, assumed),
        checks=tuple(checks.values()),
        figures={key: check.passed for key, check in checks.items()}
        | {
            "delivered": bool(plan.days),
            "hard_constraints_set": sum(finding is not None for finding in findings.values()),
            "total_cost": plan.cost if priced else None,
            "flights_assumed_valid_and_free": assumed,
        },
    )


def _check(constraint: Constraint, group: str, finding: Finding | None) -> Check:
    if finding is None:
        return Check(name=constraint.name, group=group, passed=None, detail="The request does not ask for this.")
    overlooked = [fault for fault in finding.overlooked if fault not in finding.faults]
    return Check(
        name=constraint.name,
        group=group,
        passed=not finding.faults,
        detail=_listed(finding.faults) or ("As the official check sees it: " if overlooked else "") + finding.fine,
        warning=_listed(overlooked) or None,
    )


def _not_run(constraint: Constraint, group: str, why: str) -> Check:
    return Check(name=constraint.name, group=group, passed=None, detail=f"Not checked: {why}.")


def _listed(faults: Sequence[str]) -> str:
    more = len(faults) - _MOST_FAULTS
    return " ".join(faults[:_MOST_FAULTS]) + (f" And {more} more." if more > 0 else "")


def _summary(plan: Booking, failed: Sequence[str], assumed: bool) -> str:
    if not plan.days:
        return "No plan was delivered."
    if failed:
        summary = f"The plan fails the check{'s' * (len(failed) > 1)} {listed([f'“{name}”' for name in failed], 13)}."
    else:
        summary = f"The plan passes every check, and costs {dollars(plan.cost)} of {dollars(plan.request.budget)}."
    if assumed:
        summary += " Its flights could not be verified without the flight table, and count as valid and free."
    if plan.request.inferred:
        summary += " The constraints were read from the query's words, so the official verdict may differ."
    return summary


def _picture(plan: Booking) -> ItineraryPicture:
    days = tuple(
        ItineraryDay(
            place=day.get("current_city", ""),
            items=tuple(
                ItineraryItem(slot=i.slot.capitalize(), text=i.text, cost=i.cost) for i in plan.items if i.day == number
            ),
        )
        for number, day in enumerate(plan.days, 1)
    )
    known = all(item.cost is not None for item in plan.items if item.slot != "attraction")
    return ItineraryPicture(days=days, cost=plan.cost if known else None, budget=plan.request.budget)
