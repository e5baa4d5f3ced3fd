from dataclasses import replace

import pytest

from htp_core.domains import DOMAINS
from htp_core.domains.task_pictures import ChainOutline, Division, GoalTower
from htp_core.domains.trip.plans import read_itinerary
from htp_core.domains.trip.problem import read_trip
from htp_core.runs import Task
from htp_core.views.payload import story_of
from tests.methods.support import generated, run_task
from tests.views.support import sample

TRIP = Task(
    domain="trip",
    id="1",
    query="Plan a trip of 7 days. Spend 3 days in Zürich. Be in Zürich from day 1 to day 3. Spend 3 days in Oslo. "
    "Spend 3 days in Rome.\n\nThese are the only direct flights:\nfrom Zürich to Oslo, Oslo and Rome, Rome and Riga.",
)


def trip_picture(*dated, dropped=False, stuck_at=None):
    divisions = [Division(city, (days,), 2) for city, days in dated]
    return DOMAINS["trip"].draw_task(TRIP, [ChainOutline(1, divisions, dropped, stuck_at)])


def test_a_trip_has_its_stays_appointments_and_one_way_flights():
    picture = trip_picture()
    assert [(city.name, city.length, city.window) for city in picture.cities] == [
        ("Zürich", 3, (1, 3)),
        ("Oslo", 3, None),
        ("Rome", 3, None),
    ]
    assert picture.flights == [("Oslo", "Rome"), ("Rome", "Oslo"), ("Zürich", "Oslo")]


@pytest.mark.parametrize(("city", "days"), [("ZURICH", "Day 1 to day 3"), ("zürich (3 days)", "days 1-3")])
def test_labels_are_read_in_any_wording(city, days):
    picture = trip_picture((city, days), ("Oslo", "some time"), ("Oslo or Rome", "day 3 to 5"))
    assert (picture.calendars[1].stays, picture.cities[0].labels) == (((1, 3, "Zürich"),), [city])


def test_every_broken_constraint_is_marked_and_a_flight_goes_only_its_own_way():
    calendar = trip_picture(("Oslo", "day 1 to 3"), ("Zürich", "day 3 to 5"), ("Rome", "day 4 to 9")).calendars[1]
    assert calendar.clashes == (
        ("Zürich", "The dates for Zürich miss its appointment."),
        ("Rome", "Rome needs 3 days between day 1 and day 7."),
        ("Zürich", "There is no direct flight from Oslo to Zürich."),
        ("Rome", "Zürich and Rome overlap."),
    )


def test_a_dead_end_shows_the_flight_that_it_lacks_and_a_false_one_is_not_confirmed():
    fixed = ("Zürich", "day 1 to 3")
    real = trip_picture(fixed, ("Oslo", "day 5 to 7"), dropped=True, stuck_at="Rome").calendars[1].obstacle
    assert (real.city, real.tries, real.missing, real.blocks) == ("Rome", ((3, 5),), (("Zürich", "Rome"),), True)
    false = trip_picture(fixed, dropped=True, stuck_at="Rome").calendars[1].obstacle
    assert (false.text, false.blocks) == ("Rome still fits days 5 to 7.", False)


@pytest.mark.parametrize(
    "name", ["hypertree/claude-trip-1", "hypertree/claude-trip-2", "plans/claude-trip-1", "plans/claude-trip-2", 3, 10]
)
def test_the_chosen_hyperchains_calendar_is_the_plan(name):
    run = sample(name) if isinstance(name, str) else run_task(generated("trip", size=name))
    scene = story_of(run).scene
    [chosen] = [chain for chain in scene["chains"] if chain["ended"] is None]
    planned = read_itinerary(read_trip(run.header.task.query, name), run.plan).stays
    calendar = scene["taskPicture"]["calendars"][str(chosen["id"])]
    assert calendar == {"stays": [list(stay) for stay in planned], "clashes": [], "obstacle": None}


@pytest.mark.parametrize("method", ["cot", "tot"])
def test_thoughts_have_the_task_alone(method):
    picture = story_of(sample(f"plans/claude-trip-1-{method}")).scene["taskPicture"]
    assert (len(picture["cities"]), picture["calendars"]) == (5, {})


def test_a_partial_goal_says_only_what_the_task_does():
    start = "red is on the table, blue is on top of red, blue is clear, white is on the table, white is clear"
    query = f"At the start: {start}, gold is on the table, gold is clear, the hand is empty.\n"
    task = Task(domain="blocksworld", id="1", query=query + "Goal: red is on top of white, blue is on the table.")
    order = Division("Plan", ("put the blue block on the table", "white on the table", "red on top of white"), 0)
    picture = DOMAINS["blocksworld"].draw_task(task, [ChainOutline(1, [order], False, None)])
    assert picture.start == [("red", "blue"), ("white",), ("gold",)]
    assert picture.goal == [GoalTower(("white", "red"), False, False), GoalTower(("blue",), True, False)]
    assert picture.orders == {1: ["blue", None, "red"]}


def test_mystery_keeps_its_disguise():
    assert story_of(sample("plans/claude-mystery-4")).scene["taskPicture"] is None


@pytest.mark.parametrize("change", [{"query": "Go somewhere."}, {"domain": "gone"}])
def test_a_run_plays_without_a_picture_where_its_task_cannot_be_drawn(change):
    run = sample("plans/claude-trip-1")
    header = run.header.model_copy(update={"task": run.header.task.model_copy(update=change)})
    assert story_of(replace(run, header=header)).scene["taskPicture"] is None
