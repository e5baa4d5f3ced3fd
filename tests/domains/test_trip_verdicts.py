import json
import re
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from htp_core.domains.trip import TRIP
from htp_core.domains.trip.plans import stated_stays, write_plan
from htp_core.domains.trip.problem import Stay, read_trip
from htp_core.errors import InputError
from htp_core.runs.header import Task
from htp_core.runs.questions import Unreadable
from tests.methods.support import QUICK, Scripted, generated, run_task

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
SHORT = (
    "Plan 7 days. Spend 2 days in Lyon. Spend 4 days in Oslo. Spend 3 days in Porto. "
    "Be in Porto from day 1 to day 3.\nDirect flights: Porto and Lyon, Lyon and Oslo."
)
STAYS = [Stay(1, 3, "Porto"), Stay(3, 4, "Lyon"), Stay(4, 7, "Oslo")]
ANSWER = [[stay.city, stay.length] for stay in STAYS]
STANDARD = write_plan(STAYS)
ANNOUNCED = "I take you through 3 European cities for 7 days."


def judged(plan, answer=ANSWER, task=None):
    task = task or Task(domain="trip", id="1", query=SHORT)
    return TRIP.check(task.model_copy(update={"hidden": {"stays": answer}}), plan).verdict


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
    other = judged(STANDARD, [["Lyon", 2], ["Porto", 3], ["Oslo", 4]])
    lucky = judged(STANDARD.replace("Day 4-7", "Day 5-7"))

    assert (other.success, other.figures) == (False, {"meets_constraints": True, "exact_match": False})
    assert "which differs" in other.summary
    assert (lucky.success, lucky.figures) == (True, {"meets_constraints": False, "exact_match": True})
    assert "Oslo needs 4 days" in lucky.checks[-1].warning


@pytest.mark.parametrize(
    ("plan", "reason"),
    [
        (STANDARD, None),
        (f"The wedding puts Porto on days 1-3, and Oslo gets days 4-7.\n\n{STANDARD}", None),
        (f"{ANNOUNCED}\n{STANDARD}\nThe wedding is on days 1-3.", None),
        (f"{STANDARD}\nThe wedding in Porto is on days 1-3.", "wording"),
        (f"{STANDARD}\nDay 7: Fly from Oslo to Porto.", None),
        (f"{STANDARD}\n\nFinal plan:\n{STANDARD}", "wording"),
        (f"{ANNOUNCED}\n{STANDARD}\n\nFinal plan:\n{STANDARD}", None),
        (f"{ANNOUNCED}\nOslo gets days 4-7.\n{STANDARD}", "wording"),
        (STANDARD.replace("-", "–"), "wording"),
        (STANDARD.replace("from Porto", "from **Porto**"), "wording"),
        (STANDARD.replace("Day 3:", "day 3:"), "wording"),
        (STANDARD.replace("\n", " "), "wording"),
        (STANDARD.replace("to Lyon", "to LYON"), "spelling 'Lyon'"),
        (STANDARD.replace("to Lyon", "to Lyón"), "spelling 'Lyon'"),
        (STANDARD.replace("**Day 4:** Fly from Lyon to Oslo.", ""), "missing, such as 'Day 4: Fly from Lyon to Oslo'"),
        ("- Porto: Days 1-3\n- Lyon: Days 3-4\n- Oslo: Days 4-7", "flight lines are missing"),
    ],
)
def test_the_official_scorer_judges_the_wording_too_and_the_reason_says_so(plan, reason):
    verdict = judged(plan)

    assert verdict.figures == {"meets_constraints": True, "exact_match": reason is None}
    assert verdict.success is (reason is None) and (reason or "matches") in verdict.summary


def test_no_plan_can_match_a_name_of_two_words_and_one_with_accents_can():
    key = [["St. Gallen", 2], ["São Paulo", 3], ["New York", 4]]
    accented = Task(domain="trip", id="1", query=SHORT.replace("Lyon", "Zürich"))

    assert "no plan can match 'St. Gallen'" in judged(PLAN, key, TASK).summary
    assert judged(STANDARD.replace("Lyon", "Zürich"), [["Porto", 3], ["Zürich", 2], ["Oslo", 4]], accented).success


def test_a_run_judges_the_reply_as_it_was_written():
    task = Task(domain="trip", id="1", query=SHORT, hidden={"stays": ANSWER})
    for reply, success in ((STANDARD, True), (STANDARD.replace("-", " to "), False)):
        model = Scripted(plan=lambda question, reply=reply: reply)
        run = run_task(task, model)

        assert (run.plan, run.success) == (reply, success)


def by_day(cities_on):
    return [cities_on(day, [stay.city for stay in STAYS if stay.first <= day <= stay.last]) for day in range(1, 8)]


@pytest.mark.parametrize(
    "reply",
    [
        json.dumps({"itinerary": [{"day_range": f"Day {a}-{b}", "place": city} for a, b, city in STAYS]}, indent=1),
        json.dumps([{"city": city, "start_day": a, "end_day": b, "days": b - a + 1} for a, b, city in STAYS]),
        json.dumps([{"city": city, "days": list(range(a, b + 1)), "more": {"x": 1}} for a, b, city in STAYS]),
        json.dumps({city: [a, b] for a, b, city in STAYS}),
        json.dumps({city: {"from": a, "to": b} for a, b, city in STAYS}),
        json.dumps({f"Day {a}-{b}": city for a, b, city in STAYS}),
        json.dumps([[city, a, b] for a, b, city in STAYS]),
        json.dumps([{"day": day, "place": city} for a, b, city in STAYS for day in range(a, b + 1)]),
        json.dumps(by_day(lambda day, cities: {"day": day, "place": "/".join(cities)})),
        json.dumps(by_day(lambda day, cities: {"day": f"Day {day}", "cities": cities})),
        json.dumps(by_day(lambda day, cities: {"day": day, "cities": cities[::-1]})),
        json.dumps(dict(by_day(lambda day, cities: (day, cities)))),
        json.dumps(
            [
                {"day_range": "Day 1-3", "place": "Porto"},
                *({"day_range": "Day 3", "place": city} for city in ("Porto", "Lyon")),
                {"day_range": "Day 3-4", "place": "Lyon"},
                {"day": 4, "from": "Lyon", "to": "Oslo"},
                {"day_range": "Day 4-7", "place": "Oslo"},
            ]
        ),
        str([{"day_range": f"Day {a}-{b}", "place": city} for a, b, city in STAYS]),
        str([{"place": city, "days": f"{a}-{b}"} for a, b, city in STAYS]),
        "\n".join(f"- city: {city}\n  days: {a}-{b}" for a, b, city in STAYS),
        "\n".join(by_day(lambda day, cities: f"**Day {day}:** {' → '.join(cities)}")),
        "\n".join(by_day(lambda day, cities: f"### Day {day}\n- {' to '.join(cities)}")),
        "\n".join(f"### {city}\n**Days {a}–{b}**" for a, b, city in STAYS),
        "\n".join(f"**Days {a}–{b}:**\n- Stay in {city}\n- Remember Porto" for a, b, city in STAYS),
        "\n".join(f"{city}: arrive on day {a}, leave on day {b}" for a, b, city in STAYS),
        "| City | Arrive | Depart |\n|-|-|-|\n" + "\n".join(f"| {city} | {a} | {b} |" for a, b, city in STAYS),
        "| Day | City |\n|-|-|\n" + "\n".join(by_day(lambda day, cities: f"| {day} | {', '.join(cities)} |")),
        "Porto (days 1-3), then Lyon (days 3-4), then Oslo (days 4-7).",
        "Porto (1-3) → Lyon (3-4) → Oslo (4-7)",
        "Spend days 1 to 3 in Porto. Spend days 3 to 4 in Lyon. Spend days 4 to 7 in Oslo.",
        "Day 1-2: Porto\nDay 3: Fly to Lyon\nDay 4: Fly from Lyon to Oslo\nDay 5-7: Oslo",
        "Day 3: Fly from Porto to Lyon.\nDay 4: Fly from Lyon to Oslo.",
        "Day 1-3: Porto, then fly to Lyon\nDay 3-4: Lyon (day 3 counts for Porto too)\nDay 4-7: Oslo",
        "Day 1-3: Porto\nDay 3-4: Lyon\nDay 4-7: Oslo\nFlights:\nDay 3: Porto to Lyon\nDay 4: Lyon to Oslo",
        f"Day 1-4: Oslo\nDay 4: Fly from Oslo to Lyon\nDay 4-5: Lyon\nDay 5-7: Porto\nThat is late.\n{STANDARD}",
        f"Porto could have days 1-5.\n{STANDARD}\n### Check\n- Lyon: 2 days (Day 3, Day 4)\n- Porto: days 1-3",
    ],
)
def test_an_itinerary_is_read_in_any_layout_and_drawn_as_read(reply):
    task = Task(domain="trip", id="1", query=SHORT)
    checked = TRIP.check(task, TRIP.briefing(task, False).read_plan(reply))

    assert [(stay.first, stay.last, stay.city) for stay in checked.picture.stays] == STAYS
    assert checked.verdict.success


@pytest.mark.parametrize(
    ("reply", "reason"),
    [
        ("It cannot be done, since you must be in Porto on days 1-3.", "no stay"),
        ('[{"days": "1-3", "place": "Porto"}, {"days": "4-5", "place": "Lyon"}]', "Oslo is never visited"),
        (STANDARD.replace("Day 3:", "Day 2:"), "do not leave Porto when its stay ends"),
        (STANDARD.replace("to Lyon", "to Paris"), "Paris is not a city"),
        (f"{STANDARD}\nFinal plan:\nDay 1-4: Oslo\nDay 4-5: Lyon\nDay 5-7: Porto", "misses the appointment"),
    ],
)
def test_generous_reading_mends_nothing(reply, reason):
    verdict = judged(reply, answer=None)

    assert not verdict.figures["meets_constraints"] and reason in verdict.summary


@QUICK
@given(st.lists(st.sampled_from([*re.split(r"(\W)", STANDARD), *'{}[]"|,', '{"day":', "9" * 5000]), max_size=60))
def test_any_text_gets_a_verdict(pieces):
    assert judged("".join(pieces)).summary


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
    assert stated_stays(read_trip(QUERY, "task"), reply) == [GALLEN, PAULO, YORK]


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
    assert all(run_task(task.public()).success and not task.data for task in tasks)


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
    task = {"prompt_0shot": SHORT, "golden_plan": STANDARD}
    tasks = write(tmp_path / "trips.json", {"x": task | {"pred_other": STANDARD}, "y": task})
    ours = write(
        tmp_path / "ours.json", [{"task": "x", "plan": STANDARD}, {"task": "y", "plan": None, "success": True}]
    )

    for scored in (TRIP.benchmark.score(tasks, None, None), TRIP.benchmark.score(ours, tasks, None)):
        assert [(each.task, each.verdict.success) for each in scored] == [("x", True), ("y", False)]


def test_score_agrees_with_natural_plan(shared_data):
    official = json.loads((shared_data / "natural_plan/pred_5shot_pro_verdicts.json").read_text())
    scored = TRIP.benchmark.score(shared_data / "natural_plan/trip_planning.json.gz", None, None)

    assert {each.task: each.verdict.success for each in scored} == official
