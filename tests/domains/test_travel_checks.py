"""The 13 checks, the rates, and agreement with the official evaluator."""

import json

import pytest

from htp_core.domains.travel.checker import check_plan, judge
from htp_core.domains.travel.itinerary import write_plan
from htp_core.domains.travel.request import Request
from htp_core.domains.travel.sandbox import Flight, Place, Problem, Restaurant, Road, Sandbox, Stay
from htp_core.domains.travel.scoring import rates, score_plans

REQUEST = Request(
    org="Home",
    dest="Port",
    days=3,
    visiting_city_number=1,
    date=("d1", "d2", "d3"),
    people_number=3,
    budget=600,
    house_rule="pets",
    cuisine=("French",),
    room_type="entire room",
    transportation="no flight",
)


def stay(name, **changes):
    fields = {"price": 100, "room_type": "Entire home/apt", "house_rules": "No smoking", "minimum_nights": 2}
    return Stay(name=name, city="Port", occupancy=2, **fields | changes)


SANDBOX = Sandbox(
    states={"Home": "", "Port": "", "Far": ""},
    restaurants=tuple(
        Restaurant(name=name, city=city, price=price, cuisines=cuisines)
        for name, city, price, cuisines in [
            ("Crumb", "Port", 10, "Tea"),
            ("Ember", "Port", 10, "Tea"),
            ("Chez Lou", "Port", 20, "Tea, French"),
            ("Net", "Port", 10, "Tea"),
            ("Gold", "Port", 500, "French"),
            ("Yonder", "Far", 10, "Tea"),
        ]
    ),
    stays=(
        stay("Gull"),
        stay("Long", minimum_nights=5),
        stay("Strict", house_rules="No pets"),
        stay("Bunk", room_type="Shared room"),
        stay("Twin", minimum_nights=9),
        stay("Twin Annex"),
    ),
    attractions=(Place(name="Museum", city="Port"),),
    roads=(
        Road(start="Home", end="Port", duration="2 hours", km=219),
        Road(start="Port", end="Home", duration="2 hours", km=219),
    ),
    flights=(Flight(number="F1", start="Port", end="Home", date="d2", price=5, leaves="9:00", lands="10:00"),),
)
FLIGHT = "Flight Number: F1, from Port to Home"


def plan(*changes):
    empty = dict.fromkeys(("transportation", "breakfast", "attraction", "lunch", "dinner", "accommodation"), "-")
    out, back = "from Home to Port", "from Port to Home"
    meals = {"breakfast": "Crumb, Port", "lunch": "Ember, Port", "dinner": "Chez Lou, Port"}
    days = [
        empty | {"current_city": out, "transportation": f"Self-driving, {out}", "accommodation": "Gull, Port"},
        empty | meals | {"current_city": "Port", "attraction": "Museum, Port;", "accommodation": "Gull, Port"},
        empty | {"current_city": back, "transportation": f"Self-driving, {back}"},
    ]
    for day, slot, text in changes:
        days[day - 1][slot] = text
    return days


def staying(name):
    return [(day, "accommodation", f"{name}, Port") for day in (1, 2)]


def test_a_sound_plan_passes_all_13_checks_and_is_priced_for_the_party():
    checked = check_plan(Problem(request=REQUEST, sandbox=SANDBOX).as_task("1", "query", ""), write_plan(plan()))
    assert [(check.passed, check.warning) for check in checked.verdict.checks] == [(True, None)] * 13
    assert checked.verdict.figures["total_cost"] == checked.picture.cost == 2 * 10 + 2 * 2 * 100 + 3 * 40
    assert [item.cost for item in checked.picture.days[0].items] == [10, 200]


@pytest.mark.parametrize(
    ("changes", "failed"),
    [
        ([(3, "current_city", "from Port to Port")], {"Reasonable route"}),
        ([(2, "lunch", "Crumb, Port")], {"Different restaurants"}),
        ([(1, "attraction", "Museum, Port;")], {"Different attractions"}),
        (staying("Long"), {"Minimum nights"}),
        ([(3, "transportation", FLIGHT)], {"No conflicting transport", "Transport preference"}),
        ([(1, "dinner", "Yonder, Far")], {"Within the day's city"}),
        ([(2, "lunch", "Nowhere, Port")], {"Within the sandbox"}),
        ([(2, "lunch", "-")], {"Complete information"}),
        ([(2, "dinner", "Gold, Port")], {"Budget"}),
        (staying("Strict"), {"House rule"}),
        (staying("Bunk"), {"Room type"}),
        ([(2, "dinner", "Net, Port")], {"Cuisine"}),
    ],
)
def test_each_fault_fails_its_own_check(changes, failed):
    verdict = judge(REQUEST, SANDBOX, plan(*changes))
    assert {check.name for check in verdict.checks if check.passed is False} == failed
    assert verdict.success is False


@pytest.mark.parametrize(
    ("changes", "name", "warning"),
    [
        ([(2, "lunch", "Crum, Port")], "Different restaurants", "already"),
        (staying("Twin"), "Minimum nights", "minimum is 9"),
        ([(2, "lunch", "Yonder, Far")], "Within the day's city", "is not in Port"),
        ([(2, "attraction", "Museum, Port;Castle, Port")], "Within the sandbox", "Castle"),
        ([(3, "transportation", FLIGHT)], "Within the sandbox", "not on d3"),
        ([(3, "transportation", "flight from Port to Home")], "Transport preference", "no flight"),
    ],
)
def test_a_fault_that_the_official_check_misses_is_a_warning(changes, name, warning):
    [check] = [check for check in judge(REQUEST, SANDBOX, plan(*changes)).checks if check.name == name]
    assert check.passed is True
    assert warning in check.warning


def test_a_flight_with_no_table_is_said_to_be_unverified():
    verdict = judge(REQUEST, SANDBOX.with_flights(None), plan((3, "transportation", FLIGHT)))
    assert verdict.figures["flights_assumed_valid_and_free"] is True
    assert "could not be verified" in verdict.summary


def test_rates_count_hard_constraints_that_were_never_reached_as_missed():
    plans = [plan(), plan(*staying("Strict")), plan((2, "lunch", "-")), []]
    figures = [*(judge(REQUEST, SANDBOX, days).figures | {"success": days == plan()} for days in plans), {}]
    assert [rate.value for rate in rates(figures)] == [3 / 5, 23 / 40, 2 / 5, 9 / 21, 1 / 5, 1 / 5]
    assert {rate.value for rate in rates([])} == {0}


@pytest.mark.parametrize("name", ["htp_plans.jsonl.gz", "example_evaluation.jsonl"])
def test_every_verdict_agrees_with_the_official_evaluator(shared_data, name):
    folder = shared_data / "travelplanner"
    scored = score_plans(folder / name, folder / "validation_queries.jsonl", folder / "database")
    lines = (folder / f"{name.split('.')[0]}_verdicts.jsonl").read_text(encoding="utf-8").splitlines()
    for ours, official in zip(scored, map(json.loads, lines), strict=True):
        groups = (official["commonsense_constraint"] or {}) | (official["hard_constraint"] or {})
        expected = {key: passed for key, (passed, _) in groups.items()} | {"total_cost": official["total_cost"]}
        assert {key: ours.verdict.figures[key] for key in expected} == expected, official["idx"]
        assert (ours.task, ours.verdict.success) == (str(official["idx"]), official["final_pass"])


@pytest.mark.parametrize("with_database", [False, True])
def test_the_benchmarks_own_plans_pass(shared_data, with_database):
    folder = shared_data / "travelplanner"
    scored = score_plans(folder / "train.csv", None, folder / "database" if with_database else None)
    assert [each.verdict.success for each in scored] == [True] * 30
