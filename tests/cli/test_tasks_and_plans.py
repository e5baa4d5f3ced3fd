"""What holds for the files of every domain: bad records, Parquet, plan files, and PlanBench's kinds of task."""

import json
from datetime import date
from pathlib import Path

import pandas
import pyarrow
import pytest
from pyarrow import parquet

import htp_core
from htp_core.errors import InputError
from htp_core.experiments.tasks import planning_tasks
from htp_core.files import unpack_data
from tests.domains.test_blocksworld_files import PDDL, PLAN, QUERY
from tests.domains.test_travel_files import REFERENCE, TASK
from tests.domains.test_trip_verdicts import SHORT, STANDARD

SECTIONS = [{"Description": title, "Content": content} for title, content in REFERENCE.items()]
TASKS = {
    "blocksworld": {"query": QUERY},
    "trip": {"prompt_0shot": SHORT},
    "travel": TASK | {"reference_information": SECTIONS},
}
PLANS = {"blocksworld": "\n".join(PLAN), "trip": STANDARD, "travel": "Day 1:\nCurrent City: from Home to São Paulo"}
each_domain = pytest.mark.parametrize("domain", TASKS)
each_fault = pytest.mark.parametrize("bad", ['{"id": "b", "query": "Nothing.", "plan": ""}', '{"id": "b", "que', "7"])


def write(name, *rows):
    Path(name).write_text("\n".join(row if isinstance(row, str) else json.dumps(row) for row in rows), "utf-8")
    return Path(name)


def chosen(domain, path, ids=(), count=None):
    remarks = []
    return [task.id for task in planning_tasks(domain, Path(path), ids, count, 0, warn=remarks.append)], remarks


@each_domain
@each_fault
def test_one_bad_task_is_named_and_the_others_keep_their_ids(htp, domain, bad):
    path = write("tasks.jsonl", bad, TASKS[domain], TASKS[domain])

    for ids, count, sound in (((), None, ["2", "3"]), (["3"], None, ["3"]), ((), 1, ["2"])):
        found, [remark] = chosen(domain, path, ids, count)
        assert found == sound and "tasks.jsonl, " in remark and remark.startswith("Not needed" if ids else "Left out")
    with pytest.warns(UserWarning, match="Left out"):
        assert htp_core.plan(domain, tasks=path).header.task.id == "2"
    with pytest.raises(InputError, match=r"^tasks\.jsonl"):
        chosen(domain, write("tasks.jsonl", bad, bad))


def test_a_bad_problem_in_a_folder_is_named_and_cannot_be_chosen(htp):
    Path("all").mkdir()
    for name, text in {"p1": PDDL, "p2": PDDL[:-1], "p3": "", "p4": "a\0b\0\0\0c", "d": "(define (domain d))"}.items():
        write(f"all/{name}.pddl", text)
    ids, remarks = chosen("blocksworld", "all")
    scored = htp(f"score blocksworld {write('p1.plan', *PLAN)} --tasks all")

    assert ids == ["p1"] and [f"p{n}.pddl" in remark for n, remark in enumerate(remarks, 2)] == [True] * 3
    assert "Solved: 1 of 1" in scored.out and "Not scored" not in scored.out and "no partner" in scored.err
    with pytest.raises(InputError, match="no partner"):
        chosen("blocksworld", "all", ["p2"])


def test_a_row_that_is_too_wide_costs_only_its_own_task(htp):
    pandas.DataFrame([TASKS["travel"]] * 2).to_csv("tasks.csv", index=False)
    ids, [remark] = chosen("travel", write("tasks.csv", Path("tasks.csv").read_text("utf-8").strip() + ",more"))

    assert ids == ["1"] and "cells under a header" in remark


@each_domain
@each_fault
def test_a_record_that_cannot_be_scored_is_in_no_rate_and_is_counted(htp, domain, bad):
    write("plans.jsonl", TASKS[domain] | {"plan": PLANS[domain]}, bad)
    text, lines = htp(f"score {domain} plans.jsonl"), htp(f"score {domain} plans.jsonl --json")

    assert " of 1 (" in text.out and "Not scored, and in no rate: 1 of 2" in text.out
    assert lines.line["task"] == "1" and "Left out: plans.jsonl, " in lines.err and "1 of 2" in lines.err


@each_domain
def test_neither_a_bad_task_nor_a_stopped_run_passes_for_a_failure(htp, domain):
    write("tasks.jsonl", {"query": "Nothing."}, TASKS[domain], TASKS[domain])
    stopped = {"task": "3", "run": "run.jsonl", "status": "stopped", "success": None, "plan": None}
    write("plans.jsonl", *({"task": id, "plan": PLANS[domain]} for id in "12"), stopped)
    scored = htp(f"score {domain} plans.jsonl --tasks tasks.jsonl --json")

    assert scored.line["task"] == "2" and "tasks.jsonl, " in scored.err and "not finished" in scored.err


@each_domain
def test_parquet_holds_tasks_and_plans(htp, domain):
    rows = [TASKS[domain] | {"id": id, "plan": PLANS[domain], "gap": float("nan")} for id in (4, 9)]
    parquet.write_table(pyarrow.Table.from_pylist(rows), "both.parquet")
    parquet.write_table(pyarrow.table({"id": [4, 9], "plan": [PLANS[domain]] * 2}), "plans.parquet")
    write("both.jsonl", *rows)
    ours, plain = (planning_tasks(domain, Path(name), (), None, 0) for name in ("both.parquet", "both.jsonl"))

    assert [(task.id, task.query, task.data) for task in ours] == [(task.id, task.query, task.data) for task in plain]
    for words in ("both.parquet", "plans.parquet --tasks both.parquet"):
        assert htp(f"score {domain} {words} --json").out == htp(f"score {domain} both.jsonl --json").out != ""


def test_parquet_keeps_dates_and_a_named_index(htp):
    pandas.DataFrame([TASKS["travel"] | {"date": [date(2022, 3, 6)]}]).to_parquet("travel.parquet")
    pandas.DataFrame([TASKS["trip"]], index=["example_7"]).to_parquet("trip.parquet")

    assert "2022-03-06" in json.dumps(planning_tasks("travel", Path("travel.parquet"), (), None, 0)[0].data)
    assert chosen("trip", "trip.parquet") == (["example_7"], [])


def test_parquet_that_is_cut_short_or_swells_is_refused(tmp_path):
    parquet.write_table(pyarrow.table({"query": ["x" * 100_000] * 100}), tmp_path / "a")
    data = (tmp_path / "a").read_bytes()

    with pytest.raises(InputError, match="damaged or cut short"):
        unpack_data(data[:-9], "a")
    with pytest.raises(InputError, match="limit of 1 MB"):
        unpack_data(data, "a", 2**20)


@each_domain
def test_a_file_may_be_the_text_of_one_plan(htp, domain):
    write("one.jsonl", TASKS[domain] | {"plan": PLANS[domain]})
    write("two.jsonl", *(TASKS[domain] | {"id": id} for id in ("p1", "p10")))
    write("answer", PLANS[domain])
    write("p10.txt", PLANS[domain])
    expected = htp(f"score {domain} one.jsonl --json").line["reason"]

    assert htp(f"score {domain} answer --tasks one.jsonl --json").line["reason"] == expected
    assert htp(f"score {domain} p10.txt --tasks two.jsonl --json").line["task"] == "p10"
    assert "several tasks" in htp(f"score {domain} answer --tasks two.jsonl").err
    assert "--tasks" in htp(f"score {domain} answer").err


@pytest.mark.parametrize(
    ("lines", "ours"),
    [
        ([*PLAN, "; cost = 4 (unit cost)"], False),
        ([step.replace("-", "").upper() for step in PLAN], False),
        ([f"{at}.000: {step} [1.000]" for at, step in enumerate(PLAN)], True),
        (
            ["[PLAN]", "take blue off red", "put blue on the table", "pick up red", "put red on blue", "[PLAN END]"],
            True,
        ),
    ],
)
def test_a_planners_file_is_scored_and_free_text_is_labelled(htp, lines, ours):
    command = f"score blocksworld {write('sas_plan', *lines)} --tasks {write('task.pddl', PDDL)}"
    line = htp(f"{command} --json").line

    assert (line["success"], line["steps"]) == (True, 4)
    assert ("note" in line) == ("not by PlanBench's" in htp(command).out) == ours


def test_a_pddl_prompt_is_judged_on_its_last_problem(htp):
    example = PDDL.replace("(on a b)", "(on b a)")
    query = f"An example (with a remark; see):\n{example}\nYours:\n{PDDL})\n[PLAN] (one a line)"
    write("results.jsonl", *({"query": query, "extracted_llm_plan": plan} for plan in (PLAN, [])))

    assert [line["success"] for line in htp("score blocksworld results.jsonl --json").lines] == [True, False]


@pytest.mark.parametrize(
    ("name", "words", "kind"),
    [
        ("task_2_plan_optimality", "", "optimality"),
        ("", "I want to minimize the time taken.", "optimality"),
        ("task_3_plan_verification", "", "verification"),
        ("t4", "", "reuse"),
        ("task_6_replanning", "", "replanning"),
        ("", "An unexpected event has occurred.", "replanning"),
        ("task_7_plan_execution", "", "execution"),
        ("task_8_3_partial_to_full", "", "partial-to-full"),
    ],
)
def test_planbenchs_other_kinds_of_task_are_refused_by_name(htp, name, words, kind):
    row = {"instance_id": 1, "query": f"{QUERY}\n{words}", "llm_raw_response": PLANS["blocksworld"]}
    for document in ({"task": name, "instances": [row]}, row | {"task": name}):
        write("results.json", document)

        assert kind in htp("score blocksworld results.json").err
        assert kind in htp("plan blocksworld --tasks results.json").err


@pytest.mark.parametrize("command", ["plan trip", "play coin --strategy conservative-planner"])
def test_a_batch_runs_the_sound_task_and_names_the_other(htp, command):
    coin = {"rooms": ["a", "b"], "connections": [["a", "east", "b"]], "start": "a", "coin": "b"}
    write("tasks.jsonl", {"id": "bad"}, coin if "coin" in command else TASKS["trip"])
    ran = htp(f"{command} --tasks tasks.jsonl --json")

    assert (ran.code, ran.line["task"]) == (0, "2") and ran.err.startswith("Left out: tasks.jsonl, ")


def test_a_repeated_id_costs_only_the_later_problem(htp):
    coin = {"id": "x", "rooms": ["a", "b"], "connections": [["a", "east", "b"]], "start": "a", "coin": "b"}
    ran = htp(f"play coin --strategy conservative-planner --tasks {write('maps.jsonl', coin, coin)} --json")

    assert ran.line["task"] == "x" and "problem 2: the id 'x' is used twice" in ran.err
