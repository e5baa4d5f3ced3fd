import pytest

from htp_core.domains.trip import TRIP
from htp_core.runs.events.planning import Checked, Expanded
from htp_core.runs.header import Task
from tests.methods.support import Scripted, branches, generated, kinds, run_task

QUERY = (
    "See 3 cities in 7 days. Stay 2 days in St. Gallen. Give São Paulo 3 days. Allow 4 days for New York. "
    "A cousin marries in New York between day 4 and day 7.\n\nRoutes with direct flights:\n"
    "from St. Gallen to São Paulo, São Paulo and New York.\n\nPlan it."
)
TASK = Task(domain="trip", id="1", query=QUERY)
PLAN = """\
Trip Plan:
**Day 1-2:** Arriving in St. Gallen and visit St. Gallen for 2 days.
**Day 2:** Fly from St. Gallen to São Paulo.
**Day 2-4:** Visit São Paulo for 3 days.
**Day 4:** Fly from São Paulo to New York.
**Day 4-7:** Visit New York for 4 days."""


def test_the_plan_comes_out_in_the_standard_wording():
    run = run_task(TASK)

    assert run.success and run.plan == PLAN and kinds(run).count("solve") == 2
    assert run_task(TASK, without="self-guided").plan == PLAN


@pytest.mark.parametrize("size", [None, 3, 8, 12])
def test_generated_trips_are_repeatable_and_solvable(size):
    for number in range(1, 4):
        task = generated("trip", number, size)

        assert task == generated("trip", number, size) != generated("trip", number + 1, size)
        assert run_task(task, width=32, branches=32).success


def test_a_narrow_beam_loses_answers_and_says_where():
    runs = [run_task(generated("trip", number), width=1, branches=1) for number in range(1, 21)]
    lost = [run for run in runs if not run.success]

    assert 0 < len(lost) < len(runs)
    assert all(not run.last(Expanded).branches and "free days" in run.last(Expanded).why for run in lost)


def test_the_plan_keeps_a_bad_choice_and_the_check_leads_back_to_it():
    def swapped(question):
        dates = {"St. Gallen": "day 3 to day 4", "São Paulo": "Day 1 to 3"}.get(question.facts[1])
        return branches([dates]) if dates else None

    checked = run_task(TASK, Scripted(expand=swapped)).last(Checked)

    [failed] = [check for check in checked.verdict.checks if check.passed is False]
    assert checked.verdict.summary == "There is no direct flight from São Paulo to St. Gallen."
    assert len(failed.nodes) == 3
    assert [bool(stay.fault) for stay in checked.picture.stays] == [False, True, True]


@pytest.mark.parametrize(
    ("leaf", "children"),
    [
        ("Cities with open dates", []),
        ("Cities with open dates", ["new york", "Sao Paulo (3 days)", "São Paulo"]),
        ("Cities with fixed dates", ["St. Gallen"]),
        ("New York", ["day 0 to 9999"]),
        ("New York", ["day 1 to 1"]),
    ],
)
def test_rules_carry_on_from_a_wrong_outline_and_never_mend_it(leaf, children):
    run = run_task(TASK, Scripted(expand=lambda question: branches(children) if question.facts[1] == leaf else None))

    assert run.success is False and run.api_calls == len(run.questions)


def test_the_one_shot_example_is_a_correct_plan():
    query, title, plan = TRIP.briefing(TASK).example.partition("Trip Plan:")

    assert TRIP.check(Task(domain="trip", id="example", query=query), title + plan).verdict.success


def test_a_wide_beam_solves_natural_plan_trips_that_a_narrow_one_loses(shared_data):
    tasks = TRIP.benchmark.load(shared_data / "natural_plan/trip_planning.json.gz", None)[::10]
    blind = [task.public() for task in tasks]
    wide, narrow = (sum(run_task(task, width=n, branches=n).success for task in blind) / len(blind) for n in (16, 1))

    assert wide >= 0.95 and narrow <= wide - 0.1
