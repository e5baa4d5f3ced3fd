"""Plans that were made elsewhere, as runs."""

import gzip
import json

import pytest

from htp_core.analysis.rows import frame_of, row_of
from htp_core.analysis.sets import result_sets
from htp_core.domains import DOMAINS
from htp_core.domains.travel.checker import COMMONSENSE, HARD
from htp_core.errors import InputError
from htp_core.importers.importer import Given
from htp_core.importers.importing import read_log
from htp_core.runs.events.planning import Checked, Rooted
from htp_core.views.failure_steps import failure_step
from tests.importers import plans
from tests.importers.plans import PDDL, STATEMENT, STEPS, imported, instance, numbered, results, submitted


def kinds(run):
    return DOMAINS[run.header.task.domain].fault_kinds(run.last(Checked))


def test_importing_gives_the_verdicts_of_scoring_and_passes_over_a_bad_record(tmp_path):
    records = [
        instance(1),
        instance(2, PDDL[1:], numbered(STEPS[1:])),
        instance(3, query="?"),
        instance(4, None, reply=""),
    ]
    path = plans.written(tmp_path / "results.json", results(*records))
    scored = DOMAINS["blocksworld"].benchmark.score(path, None, None)
    solved, failed, bad, silent = read_log(path, Given())
    assert [run.finished.reason for run in (solved, failed, silent)] == [scored[at].verdict.summary for at in (0, 1, 3)]
    assert (solved.success, failed.success, silent.success, bad.cause) == (True, False, False, scored[2].cause)
    assert "has no reply" in " ".join(silent.import_notes)
    row = row_of(solved)
    assert [row[name] for name in ("answered_by", "api_calls", "output_tokens", "width")] == ["tiny", 1, None, None]


@pytest.mark.parametrize(
    ("plan", "kind"),
    [
        (["(pick-up b)"], "block not clear"),
        (["(pick-up a)"], "not on the table"),
        (["(unstack a c)"], "not on that block"),
        (["(pick-up c)", "(unstack a b)"], "hand not empty"),
        (["(put-down a)"], "not holding the block"),
        (["(throw a)"], "not a valid action"),
        (PDDL[:2], "goal not reached"),
        ([], "no plan was read"),
        (["(no plan possible)"], "said that no plan exists"),
    ],
)
def test_a_failed_plan_names_the_kind_of_its_fault(tmp_path, plan, kind):
    assert [kinds(run) for run in imported(tmp_path, results(instance(1, plan), instance(2)))] == [[kind], []]


def test_mystery_is_told_by_its_statements_and_not_by_its_heading(tmp_path):
    query = "As initial conditions I have that, harmony, planet a, b craves a and province b.\nGoal: a craves b."
    [run] = imported(tmp_path, results(instance(1, ["(attack a)"], query=query)))
    assert (run.header.task.domain, kinds(run)) == ("mystery", ["province unmet (block not clear)"])


def test_both_sets_pool_and_the_shots_are_methods_on_the_same_tasks(tmp_path):
    other = STATEMENT.replace("blue block is on top of the orange", "orange block is on top of the blue")
    files = [
        results(instance(), prompt_type="zeroshot", domain="blocksworld_zero_shot"),
        results(instance(query=other), task="task_1_plan_generation_zero_shot", domain="blocksworld_3"),
        results(instance(query=f"{other}[PLAN]\n[PLAN END]\n{STATEMENT}")),
    ]
    runs = [run for file in files for run in imported(tmp_path, file)]
    [pooled] = result_sets(frame_of(map(row_of, runs)), "plan")
    assert {variant.name: variant.n for variant in pooled.variants} == {"Zero-shot": 2, "One-shot": 1}
    assert (list(pooled.rows["task"]), pooled.rows["task_key"].nunique()) == (["1", "3-blocks-1", "1"], 2)


@pytest.mark.parametrize(
    ("name", "given", "model"),
    [("results/blocksworld/big_aws/x.json", "", "big"), ("a/b/x.json", "", "unknown"), ("x.json", "Mine", "Mine")],
)
def test_a_file_that_names_no_model(tmp_path, name, given, model):
    [run] = imported(tmp_path, results(instance(), engine=None), given=Given(answered_by=given), name=name)
    assert run.answered_by == model


def test_tokens_and_time_are_taken_where_a_record_has_them(tmp_path):
    record = instance(time_taken=2.5, response_object={"usage": {"prompt_tokens": 9, "completion_tokens": "many"}})
    row = row_of(imported(tmp_path, results(record))[0])
    assert (row["seconds"], row["input_tokens"], row["output_tokens"]) == (2.5, 9, None)


def test_a_run_says_where_the_file_or_the_reply_is_at_odds_with_its_verdict(tmp_path):
    records = [instance(1, llm_correct=False), instance(2, PDDL * 2), instance(3, PDDL[:3], numbered(STEPS[:3]))]
    disputed, misread, wrong = imported(tmp_path, results(*records))
    warnings = [" ".join(c.warning or "" for c in run.last(Checked).verdict.checks) for run in (misread, wrong)]
    assert disputed.success and "records this plan as incorrect" in " ".join(disputed.import_notes)
    assert not misread.success and "finds a valid plan" in warnings[0] and not warnings[1].strip()


def test_what_we_cannot_check_has_the_files_verdict_and_stands_apart(tmp_path):
    problem = "(define{}(problem p) (:goal (at a b)))"
    queries = [f"Plan.\n{problem.format(' ')}\n", f"Solve.\n{problem.format('')})\n[PLAN]"]
    first, second = imported(tmp_path, results(*(instance(query=q, correct=True) for q in queries), domain="depots"))
    assert (first.header.task.domain, first.success, first.header.task) == ("depots", True, second.header.task)
    assert "The file records" in first.finished.reason and "no checker for depots" in " ".join(first.import_notes)
    [longer] = imported(tmp_path, results(instance(llm_correct=False), task="task_2_plan_optimality"))
    assert (longer.success, longer.header.task.source) == (False, "PlanBench, plan optimality")
    with pytest.raises(InputError, match="plan verification task"):
        imported(tmp_path, results(instance(), task="task_3_plan_verification"))


def test_natural_plan_replies(tmp_path):
    routes = [("Oslo", "Rome", "Bern"), ("Oslo", "Bern", "Rome"), ("Bern", "Rome", "Oslo")]
    runs = imported(tmp_path, plans.trips(*(plans.trip_reply(*route) for route in routes), ""))
    assert list(map(kinds, runs)) == [[], ["no direct flight"], ["valid, but not the answer key"], ["no plan was read"]]
    assert (runs[0].answered_by, runs[0].header.settings.label, runs[0].success) == (
        "Gemini 1.5 Pro",
        "Five-shot",
        True,
    )
    [own] = imported(tmp_path, plans.trips("None.", field="response"))
    assert (own.answered_by, own.header.settings.method) == ("unknown", "unstated")
    with pytest.raises(InputError, match="Meeting Planning"):
        imported(tmp_path, {"meeting_planning_example_0": {"prompt_0shot": "Meet.", "pred_5shot_pro": "No."}})


@pytest.mark.parametrize("words", ["This is impossible", "It cannot be planned", "There is no direct flight path"])
def test_a_refusal_is_no_itinerary_though_it_quotes_days_and_a_doubted_plan_is_one(tmp_path, words):
    refusal = f"{words}.\n* You must be in Oslo from day 1 to day 3.\n* You must be in Bern on days 2-4."
    doubted = plans.trip_reply("Oslo", "Bern", "Rome") + "\nThis may be impossible."
    refused, planned = imported(tmp_path, plans.trips(refusal, doubted))
    assert (kinds(refused), refused.last(Checked).picture.stays) == (["said that no plan exists"], ())
    assert kinds(planned) == ["no direct flight"]


def test_a_trips_reason_is_the_fault_that_it_is_grouped_by(tmp_path):
    [run] = imported(tmp_path, plans.trips(plans.trip_reply("Oslo", "Bern", "Rome").replace("5-7", "5-9")))
    assert (kinds(run)[0], run.finished.reason) == ("no direct flight", "There is no direct flight from Oslo to Bern.")


def test_a_plan_that_planbench_misread_says_so_in_its_reason_and_at_its_fault(tmp_path):
    [run] = imported(tmp_path, results(instance(1, PDDL[1:])))
    assert all("finds a valid plan in the reply" in told for told in (run.finished.reason, failure_step(run)[1]))


def test_a_submission_is_checked_only_with_its_tasks_and_the_database(tmp_path):
    given, rows = plans.travel_given(tmp_path), [submitted(), submitted("Nowhere, Ash"), submitted(plan=None)]
    for lacking, flag in ((Given(), "--tasks"), (Given(given.tasks), "--database too")):
        runs = imported(tmp_path, *rows, None, given=lacking)
        assert [(run.status, run.api_calls) for run in runs] == [("unchecked", None)] * 3
        assert len(runs[0].last(Checked).picture.days) == 3 and flag in " ".join(runs[0].import_notes)
    *runs, bad = imported(tmp_path, *rows, submitted(plan=[3]), given=given)
    assert list(map(kinds, runs)) == [[], ["not in the database"], ["no plan was read"]] and "record 4" in bad.cause
    assert runs[0].success and "valid and free" in runs[0].finished.reason and "sandbox" not in runs[0].header.task.data


def test_public_planbench_plans_have_their_recorded_verdicts(shared_data):
    """The zero-shot sets of 100, in every form of file. All the files would take ten times as long."""
    results = shared_data / "planbench" / "results"
    for path in [*results.glob("*_3/[go]*/*zero_shot*"), *results.glob("sokoban/*/*")]:
        instances = json.loads(gzip.decompress(path.read_bytes()))["instances"]
        recorded = [each.get("llm_correct", each.get("correct")) for each in instances]
        assert [run.success for run in read_log(path, Given())] == recorded


def test_public_natural_plan_replies_have_their_recorded_verdicts(shared_data):
    runs = read_log(shared_data / "natural_plan" / "trip_planning.json.gz", Given())
    recorded = json.loads((shared_data / "natural_plan" / "pred_5shot_pro_verdicts.json").read_text(encoding="utf-8"))
    assert {run.header.task.id: run.success for run in runs} == recorded


@pytest.mark.parametrize("name", ["htp_plans.jsonl.gz", "example_evaluation.jsonl"])
def test_public_travel_plans_have_their_recorded_verdicts(shared_data, name):
    folder = shared_data / "travelplanner"
    runs = read_log(folder / name, Given(folder / "validation_queries.jsonl", folder / "database"))
    lines = (folder / f"{name.split('.')[0]}_verdicts.jsonl").read_text(encoding="utf-8").splitlines()
    for run, recorded in zip(runs, map(json.loads, lines), strict=True):
        official = (recorded["commonsense_constraint"] or {}) | (recorded["hard_constraint"] or {})
        figures, keys = run.last(Checked).verdict.figures, [each.key for each in (*COMMONSENSE, *HARD)]
        assert [figures[key] for key in keys] == [official.get(key, [None])[0] for key in keys]
        assert (run.success, bool(run.last(Rooted))) == (recorded["final_pass"], name.startswith("htp"))
