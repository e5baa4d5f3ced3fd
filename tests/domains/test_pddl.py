"""Every method on the example domain, and PlanBench's verdicts."""

import gzip
import json
import tarfile

import pytest

from htp_core.domains import DOMAINS
from htp_core.domains.pddl.scoring import score
from htp_core.experiments.tasks import planning_tasks
from htp_core.runs.events.planning import Checked
from tests.garden import DOMAIN, FORGETFUL, PROBLEMS, RIGHT, garden, gardener, planned
from tests.methods.searching import two_ways
from tests.methods.support import Scripted, kinds, run_task
from tests.methods.test_mtp import team
from tests.methods.whole_plans import evo_model, hiar_model

PDDL = DOMAINS["pddl"]
FINAL = f"Final plan:\n{RIGHT}"
STEP = json.dumps({"branches": [{"step": "water the beans", "confidence": 1, "last": True}]})


@pytest.mark.parametrize(
    ("chosen", "model"),
    [
        ({}, gardener()),
        ({"without": "outline"}, gardener()),
        ({"method": "tot", "depth": 1}, gardener(expand=STEP)),
        ({"method": "cot"}, Scripted(plan=FINAL)),
        ({"method": "one-shot"}, Scripted(plan=RIGHT)),
        ({"method": "rap", "iterations": 1}, two_ways(RIGHT)),
        ({"method": "lats", "iterations": 1}, two_ways(RIGHT)),
        ({"method": "evoagent"}, evo_model(draft=FINAL, propose=FINAL, merge=FINAL)),
        ({"method": "hiar-icl"}, hiar_model(conclude=FINAL)),
        ({"method": "mtp"}, team(plan=RIGHT)),
    ],
)
def test_every_method_is_shown_the_same_problem_and_solves_it(chosen, model):
    task = garden()
    assert run_task(task, model, **chosen).success
    assert any(PDDL.briefing(task, False).query in prompt for prompt in model.prompts)


def test_an_unreadable_plan_is_asked_again_and_a_wrong_one_is_not():
    replies = iter(["Water the beans.", FORGETFUL])
    run = planned(garden("p2"), lambda question: next(replies))
    assert (run.success, run.api_calls) == (False, 2)
    assert PDDL.fault_kinds(run.last(Checked)) == ["precondition unmet: full"]


@pytest.mark.parametrize(
    ("plan", "kind"),
    [("(dig beans)", "unknown action"), ("(walk shed beans)", "goal not reached"), ("", "no plan was read")],
)
def test_kinds_of_fault(plan, kind):
    assert PDDL.fault_kinds(PDDL.check(garden(), plan)) == [kind]


def test_a_sub_task_is_told_the_reported_state_and_not_the_true_one():
    solution = json.dumps({"steps": {"1": ["(walk shed beans)"]}, "result": "(at the moon)"})
    model = gardener(draft="[Plan] -> [Early][Late]\n[Early] -> [go]\n[Late] -> [pour]", solve=solution)
    run = run_task(garden(), model)
    second = [each.prompt for each in run.questions if each.kind == "solve"][1]
    assert "(at the moon)" in second and "(at beans)" not in second


def test_a_repair_is_told_the_precondition_that_failed():
    plans = iter(["(sow beans)", RIGHT])
    blame = '{"why": "It never walks there.", "node": "writing"}'
    model = gardener(plan=lambda question: next(plans), review=blame)
    run = run_task(garden(), model, repairs=1, feedback="checker")
    assert run.success and kinds(run).count("plan") == 2
    assert any("it needs (at beans)" in prompt for prompt in model.prompts)


def test_a_refused_step_changes_nothing():
    observe = PDDL.feedback(garden()).observe
    assert observe(["(walk shed beans)"]) == ("Now true: (at beans). No longer true: (at shed).", False)
    refused = "(walk shed beans) (fill green-can beans)"
    assert observe([refused]).refused and observe(["think it over"]).refused
    assert not observe([refused, "(take green-can shed)"]).refused


def test_a_sample_spans_the_sizes():
    drawn = planning_tasks("pddl", PROBLEMS, (), None, 0, database=DOMAIN, sample=3)
    assert [task.difficulty for task in drawn] == ["3 objects", "5 objects", "8 objects"]


def domain_from(planbench, name, folder):
    with tarfile.open(planbench / "more_instances.tar.gz") as archive:
        (folder / "domain.pddl").write_bytes(archive.extractfile(f"{name}/generated_domain.pddl").read())
    return folder / "domain.pddl"


def records(file):
    return json.loads(gzip.decompress(file.read_bytes()))["instances"]


def official(file):
    return [bool(each.get("llm_correct", each.get("correct"))) for each in records(file)]


@pytest.mark.parametrize(("name", "count"), [("logistics", 400), ("sokoban", 42)])
def test_every_verdict_of_planbench_agrees(shared_data, tmp_path, name, count):
    planbench, file = shared_data / "planbench", tmp_path / "all.json.gz"
    joined = [each for results in sorted(planbench.glob(f"results/{name}/*/*.gz")) for each in records(results)]
    joined.sort(key=lambda each: each["instance_id"])  # so that each problem is parsed once
    file.write_bytes(gzip.compress(json.dumps({"instances": joined}).encode(), 1))
    ours = score(file, planbench / "more_instances.tar.gz", domain_from(planbench, name, tmp_path))
    assert [each.verdict.success for each in ours] == official(file) and len(ours) == count
    assert not any(each.note for each in ours)


def test_the_reference_plans_of_depots_pass(shared_data, tmp_path):
    planbench = shared_data / "planbench"
    file = planbench / "prompts/depots/task_1_plan_generation.json.gz"
    scored = score(file, planbench / "more_instances.tar.gz", domain_from(planbench, "depots", tmp_path))
    assert [each.verdict.success for each in scored] == [True] * 250


def test_problems_of_one_name_are_told_apart_by_the_reference_plan(shared_data):
    planbench = shared_data / "planbench"
    file = planbench / "results/mystery_blocksworld_3/o1-preview_chat/task_1_plan_generation_zero_shot.json.gz"
    scored = score(file, planbench / "instances.tar.gz", planbench / "mystery_domain.pddl")
    assert [each.verdict.success for each in scored] == official(file)
