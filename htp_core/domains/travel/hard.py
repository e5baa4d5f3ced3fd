"""The benchmark's five hard constraints. A check gives None where the request does not set its constraint."""

from htp_core.domains.travel.booking import Booking, Finding
from htp_core.domains.travel.request import dollars


def budget(plan: Booking) -> Finding:
    cost, limit = plan.cost, plan.request.budget
    over = [f"The trip costs {dollars(cost)}, which is {dollars(cost - limit)} over the budget of {dollars(limit)}."]
    unpriced = [
        item.fault("has no known price, and counts as free") for item in plan.of("transportation") if item.cost is None
    ]
    return Finding(
        f"The trip costs {dollars(cost)} of a budget of {dollars(limit)}.", over if cost > limit else [], unpriced
    )


def house_rule(plan: Booking) -> Finding | None:
    rule = plan.request.house_rule
    if rule is None:
        return None
    faults = [item.fault(f"says 'No {rule}'") for item, stay in plan.stays() if not stay.allows(rule)]
    return Finding(f"Every stay allows {rule}.", faults)


def room_type(plan: Booking) -> Finding | None:
    wanted = plan.request.room_type
    if wanted is None:
        return None
    wrong = [(item, stay) for item, stay in plan.stays() if not stay.is_a(wanted)]
    faults = [item.fault(f"is of the type '{stay.room_type}', and the request is '{wanted}'") for item, stay in wrong]
    return Finding(f"Every stay meets the request '{wanted}'.", faults)


def cuisine(plan: Booking) -> Finding | None:
    wanted = plan.request.cuisine
    if not wanted:
        return None
    served, days_at_home = set[str](), set[int]()
    for item, restaurant in plan.meals():
        # After a meal in the city of origin, the official check skips the rest of that day.
        if restaurant.city == plan.request.org:
            days_at_home.add(item.day)
        if item.day not in days_at_home:
            served.update(restaurant.serves(wanted))
    faults = [f"No meal away from home is {name}." for name in wanted if name not in served]
    return Finding(f"The meals include {', '.join(wanted)}.", faults)


def transport(plan: Booking) -> Finding | None:
    restriction = plan.request.transportation
    if restriction is None:
        return None
    word = restriction.removeprefix("no ")
    breaches = {
        item.fault(f"breaks the request '{restriction}'"): item.text
        for item in plan.of("transportation")
        if word in item.text.lower()
    }
    # The official check sees the word only when it starts with a capital.
    faults = [fault for fault, text in breaches.items() if word.capitalize() in text]
    return Finding(f"The journeys keep to the request '{restriction}'.", faults, list(breaches))
