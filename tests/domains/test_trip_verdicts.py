import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from htp_core.domains.trip import TRIP
from htp_core.domains.trip.plans import write_plan
from htp_core.domains.trip.problem import Stay, read_trip
from htp_core.errors import InputError
from htp_core.runs.header import Task
from htp_core.runs.questions import Unreadable
from tests.methods.support import QUICK, generated, run_task

QUERY = (
    "See 3 cities in 7 days. Stay 2 days in St. Gallen. Give São Paulo 3 days. Allow 4 days for New York. "
    "A cousin marries in New York between day 4 and day 7.\n\nRoutes with direct flights:\n"
    "from St. Gallen to São Paulo, São Paulo and New York.\n\nPlan it."
)
TASK = Task(domain="trip", id="1", query=QUERY)
GALLEN, PAULO, YORK = Stay(1, 2, "St. Gallen"), Stay(2, 4, "São Paulo"), Stay(4, 7, "New York")
PLAN = """\
Trip Plan:
**Day 1-2:** Arriving in St. Gallen and visit St. Gallen for 2 days.
**Day 2:** Fly from St. Gallen to São Paulo.
**Day 2-4:** Visit São Paulo for 3 days.
**Day 4:** Fly from São Paulo to New York.
**Day 4-7:** Visit New York for 4 days."""
KEY = {"cities": "St. Gallen**São Paulo**New York", "durations": "2**3**4"}


def write(path, content):
    path.write_text(content if isinstance(content, str) else json.dumps(content), encoding="utf-8")
    return path


@pytest.mark.parametrize(
    ("stays", "fault"),
    [
        ([], "no stay"),
        ([GALLEN, PAULO], "New York is never visited"),
        ([GALLEN, PAULO, YORK, Stay(7, 9, "São Paulo")], "São Paulo is visited twice"),
        ([Stay(1, 3, "St. Gallen"), Stay(3, 4, "São Paulo"), YORK], "St. Gallen needs 2 days and gets 3"),
        ([Stay(1, 4, "New York"), Stay(4, 6, "São Paulo"), Stay(6, 7, "St. Gallen")], "appointment on days 4-7"),
        ([GALLEN, Stay(3, 5, "São Paulo"), YORK], "St. Gallen ends on day 2, but São Paulo starts on day 3"),
    ],
)
def test_the_checker_names_the_constraint_that_failed(stays, fault):
    verdict = TRIP.check(TASK, write_plan(stays)).verdict

    assert fault in verdict.summary and verdict.success is False
    assert verdict.figures == {"meets_constraints": False, "exact_match": None}


def test_with_an_answer_key_the_official_verdict_is_the_exact_match():
    def verdict(answer, plan):
        return TRIP.check(TASK.model_copy(update={"hidden": {"stays": answer}}), plan).verdict

    other = verdict([["São Paulo", 3], ["St. Gallen", 2], ["New York", 4]], PLAN)
    lucky = verdict([["St. Gallen", 2], ["São Paulo", 3], ["New York", 4]], PLAN.replace("Day 2-4", "Day 3-4"))

    assert (other.success, other.figures) == (False, {"meets_constraints": True, "exact_match": False})
    assert (lucky.success, lucky.figures) == (True, {"meets_constraints": False, "exact_match": True})
    assert "São Paulo needs 3 days" in lucky.checks[-1].warning


@pytest.mark.parametrize(
    "reply",
    [
        f"Sure, here it is.\n\n{PLAN.replace('-', '–')}\n\nEnjoy New York!",
        "1. st. gallen: days 1 to 2\n2. Sao Paulo: from day 2 to day 4\n3. NEW YORK (Days 4 - 7)",
        "| Days | City |\n|---|---|\n| 1-2 | St. Gallen |\n| 2-4 | São Paulo |\n| 4-7 | New York |",
        f"Day 1-3: São Paulo\nDay 3-4: St. Gallen\nThat has no flight, so:\n{PLAN}",
        f"The wedding puts New York on days 4-7.\n\n{PLAN}\n- Days 4-7: the wedding in New York",
        "Day 1-2: St. Gallen\nDay 2-4: fly from St. Gallen to São Paulo and stay\nDay 4-7: New York",
        "Day 4-7: New York\nDay 1-2: St. Gallen\nDay 2-4: São Paulo",
    ],
)
def test_a_plan_is_read_however_it_is_written(reply):
    assert TRIP.briefing(TASK).read_plan(reply) == PLAN


def test_a_reply_without_dates_is_unreadable():
    with pytest.raises(Unreadable, match="range of days"):
        TRIP.briefing(TASK).read_plan("Go to New York.")


@pytest.mark.parametrize(
    ("content", "ids"),
    [
        ({"x": {"prompt_0shot": QUERY}, "y": {"prompt_0shot": QUERY} | KEY}, ["x", "y"]),
        ([{"prompt_0shot": QUERY}, {"id": "y", "Prompt_0shot": QUERY.replace("\n", "\r\n")}], ["1", "y"]),
        (f"{json.dumps({'prompt_0shot': QUERY})}\n\n" * 2, ["1", "2"]),
        ({"prompt_5shot": f"TASK: an example\nSOLUTION: its plan\nTASK: {QUERY}\nSOLUTION:"}, ["1"]),
    ],
    ids=["object", "list", "lines", "five-shot"],
)
def test_every_shape_of_file_is_planned(tmp_path, content, ids):
    tasks = TRIP.benchmark.load(write(tmp_path / "trips.json", content), None)

    assert [task.id for task in tasks] == ids
    assert all(run_task(task).success and not task.data for task in tasks)


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ({"query": generated("blocksworld").query}, "not a trip task"),
        ({"prompt_0shot": QUERY.replace("7 days", "9 days")}, "add up to 7 days"),
        ({"prompt_0shot": QUERY.replace("São Paulo and", "São Paulo or")}, "is not a flight"),
        ({"prompt_0shot": QUERY.replace("Give São Paulo", "Give Lima")}, "Lima.* names no city that has a flight"),
        ({"prompt_0shot": QUERY} | KEY | {"durations": "2**x"}, "'durations' must give"),
        ({"prompt_0shot": {"text": QUERY}, "id": 1}, "must be text"),
    ],
)
def test_a_bad_task_gets_one_clear_message(tmp_path, entry, cause):
    with pytest.raises(InputError, match=f"^trips.json, task 1: .*{cause}"):
        TRIP.benchmark.load(write(tmp_path / "trips.json", [entry]), None)


@QUICK
@given(st.integers(0, len(QUERY)), st.integers(0, 12), st.text(max_size=4))
def test_a_damaged_task_is_refused_or_runs_to_its_end(at, cut, inserted):
    query, trip = QUERY[:at] + inserted + QUERY[at + cut :], None
    with suppress(InputError):
        trip = read_trip(query, "task")
    assert trip is None or run_task(Task(domain="trip", id="1", query=query)).finished


def test_score_reads_predictions_and_our_own_output(tmp_path):
    task = {"prompt_0shot": QUERY} | KEY
    tasks = write(tmp_path / "trips.json", {"x": task | {"pred_other": PLAN}, "y": task})
    ours = write(tmp_path / "ours.json", [{"task": "x", "plan": PLAN}, {"task": "y", "plan": None, "success": True}])

    for scored in (TRIP.benchmark.score(tasks, None, None), TRIP.benchmark.score(ours, tasks, None)):
        assert [(each.task, each.verdict.success) for each in scored] == [("x", True), ("y", False)]


def test_score_agrees_with_natural_plan(shared_data):
    official = json.loads((shared_data / "natural_plan/pred_5shot_pro_verdicts.json").read_text())
    scored = TRIP.benchmark.score(shared_data / "natural_plan/trip_planning.json.gz", None, None)

    assert {each.task: each.verdict.success for each in scored} == official
