"""`--model-for`, `--prices`, `--dry-run` and `--budget`."""

import re
from collections import Counter
from functools import cache
from pathlib import Path

import pytest

import htp_core
from htp_core.analysis.sets import result_sets
from htp_core.runs import load_run
from tests.fake_server import INPUT_TOKENS, OUTPUT_TOKENS, completion, replies_of
from tests.methods.support import generated, run_task

A_DOLLAR_A_CALL = f"--prices 0 {1_000_000 / OUTPUT_TOKENS!r}"
SPLIT = "--model-for prune,decide=judge"


@cache
def rehearsed():
    return [run_task(generated("blocksworld", number)) for number in range(1, 7)]


@pytest.fixture
def plan(htp, server):
    server.respond = replies_of(*rehearsed())
    return lambda more, model="main": htp(f"plan blocksworld --model {model} --base-url {server.url} {more}")


def asked_of(server):
    """How often each model was asked each kind of question."""
    kinds = {asked.prompt: asked.kind for run in rehearsed() for asked in run.questions}
    return Counter((request.body["model"], kinds[request.prompt]) for request in server.requests)


def calls_of(server, model):
    return sum(request.body["model"] == model for request in server.requests)


@pytest.mark.parametrize("main", ["main", "rules"])
def test_a_split_run_resumes_alone_and_gives_each_models_cost(plan, htp, server, main):
    begun = plan(f"{SPLIT} --max-calls 2 --json", main).line
    assert htp("resume", begun["run"]).code == 0

    assert {kind for model, kind in asked_of(server) if model == "judge"} == {"prune", "decide"}
    assert not {kind for model, kind in asked_of(server) if model != "judge"} & {"prune", "decide"}
    shown = htp("show --json --prices 1 2 --prices-for judge=1000,0", begun["run"]).line
    judge, calls = shown["usage"][1], calls_of(server, "judge")
    assert (judge["answered_by"], judge["api_calls"], judge["input_tokens"]) == ("judge", calls, calls * INPUT_TOKENS)
    assert judge["dollars"] == pytest.approx(calls * INPUT_TOKENS / 1_000)
    assert shown["dollars"] == pytest.approx(judge["dollars"] + calls_of(server, "main") * 25e-6)
    assert re.search(rf"judge \(\w+, \w+\): {calls} calls", htp("show", begun["run"]).out)


def test_split_runs_are_one_variant_of_the_main_models_and_say_who_answered(plan, htp):
    for more in ("", SPLIT, "--model-for decide=rules"):
        assert plan(f"--count 3 {more}").code == 0
    frame = htp_core.results("runs")

    [results] = result_sets(frame, "plan")
    names = {each.settings.label: each.n for each in results.variants}
    assert names == {"HTP": 3, "HTP, decide and prune by judge": 3, "HTP, decide by rules": 3}
    assert "main + rule-based" in set(frame["answered_by"]) and frame["input_tokens"].notna().all()
    report = htp("report runs --prices 1 2").out
    assert "Variants, paired by task" in report and "for main and judge alike" in report
    assert re.search(r"HTP, decide by rules .* rule-based +\d+ +none", report)


def test_a_person_can_answer_one_kind_and_the_model_goes_on(plan, htp, server):
    waiting = plan("--model-for decide=manual")
    Path("reply.txt").write_text(rehearsed()[0].answers["decide"][-1].reply)

    assert "Result: solved" in htp(waiting.next_command).out
    assert ("main", "decide") not in asked_of(server)


def test_a_run_file_cannot_choose_the_other_models_server(htp, plan, server):
    path = Path(plan(f"{SPLIT} --max-calls 0 --json", "rules").line["run"])
    path.write_text(path.read_text().replace(server.url, "https://models.invalid/v1"))

    ran = htp("resume", path)
    assert ran.code == 2 and "If you trust it" in ran.err


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--model-for prunes=x", "They ask decide, expand, plan, prune, refine, select and solve."),
        ("--method cot --model-for prune=x", "They ask plan."),
        ("--pruning width --model-for prune=x", "the kind 'prune'"),
        ("--model-for prune", "KIND,...=NAME"),
        ("--model-for prune=x --model-for prune=y", "both x and y"),
        ("--method cot --model-for plan=rules", "no rule-based answers"),
        ("--budget 1", "needs --prices"),
        ("--budget nan --prices 1 1", "from 0 up"),
        (f"--budget 1 {SPLIT} --prices-for main=1,1", "a price for judge"),
        ("--prices-for mian=1,1", "'mian', which is not asked"),
        ("--prices-for main=1", "two numbers"),
        ("--budget 1 --prices 1 1 --dask nowhere", "does not go with --dask"),
    ],
)
def test_what_cannot_work_is_refused_before_any_call_or_file(plan, server, flags, cause):
    ran = plan(flags)

    assert ran.code == 2 and cause in ran.err
    assert not server.requests and not Path("runs").exists()


def test_a_dry_run_needs_no_key_leaves_nothing_and_knows_what_is_finished(plan, htp, server):
    assert htp("play coin --count 2 --model gpt --dry-run").code == 0
    before = plan(f"--count 2 --repeats 2 {SPLIT} --prices 1 2 --dry-run --json").line
    assert not server.requests and not list(Path().iterdir())
    assert before["dollars"][1] == pytest.approx(
        (before["input_tokens"][1] + 2 * before["output_tokens"][1]) / 1e6, 1e-3
    )

    plan(f"--count 2 {SPLIT}")
    after = plan(f"--count 2 --repeats 2 {SPLIT} --dry-run --json").line
    assert (after["runs"], after["finished"]) == (4, 2)
    assert after["api_calls"][1] * 2 == before["api_calls"][1]
    for part in after["parts"]:
        assert part["api_calls"][0] <= calls_of(server, part["answered_by"]) <= part["api_calls"][1]


def test_a_dry_run_measures_a_variants_own_prompts(htp):
    htp("prompts mine")
    template = next(Path("mine").rglob("step_by_step.jinja"))
    template.write_text(template.read_text() + "x" * 5_000)

    usual, own = (
        htp(f"plan trip --method cot --model m --dry-run --json {more}").line for more in ("", "--prompts mine")
    )
    assert own["input_tokens"][0] - usual["input_tokens"][0] == pytest.approx(1_000, abs=2)


def test_a_budget_stops_all_workers_and_counts_what_is_spent_already(plan, server):
    server.latency, batch = 0.02, f"--count 6 --workers 6 {A_DOLLAR_A_CALL}"
    stopped, made = plan(f"{batch} --budget 20"), len(server.requests)

    assert stopped.code == 1 and f"${made}.00 is spent" in stopped.err and "higher budget" in stopped.err
    assert 20 <= made < 20 + 6 * 2  # at width 2, a run asks two questions at once
    assert plan(f"{batch} --budget 20").code == 1 and len(server.requests) == made
    server.latency = 0
    assert plan(f"{batch} --budget 1000").code == 0
    assert len(server.requests) == sum(run.api_calls for run in rehearsed())


@pytest.mark.parametrize("reply", [completion("No idea."), completion("half", "error")])
def test_replies_that_cannot_be_used_count(plan, server, reply):
    server.respond = lambda request: reply

    assert plan(f"--method cot --count 3 --workers 1 {A_DOLLAR_A_CALL} --budget 2").code == 1
    assert len(server.requests) == 2


def test_a_budget_stops_at_the_first_reply_without_tokens_and_keeps_it(plan, server):
    server.respond = lambda request: completion("No idea.", usage=False)
    for _ in range(2):
        ran = plan("--count 3 --workers 1 --prices 1 1 --budget 5")
        assert ran.code == 1 and "reported no tokens" in ran.err and len(server.requests) == 1
    assert sum(load_run(path).api_calls for path in Path("runs").glob("*.jsonl")) == 1


def test_python_runs_the_same_study_under_the_same_budget(plan, server):
    study = {"model": "main", "base_url": server.url, "model_for": {"decide,prune": "judge"}}
    study["prices"] = (0, 1_000_000 / OUTPUT_TOKENS)
    with pytest.raises(htp_core.RunStopped, match=r"budget of \$1\.00 is reached"):
        htp_core.plan("blocksworld", budget=1, **study)
    table = htp_core.batch("blocksworld", count=2, budget=100, **study)

    assert table["dollars"].sum() == pytest.approx(made := len(server.requests))
    assert [line["run"] for line in plan(f"--count 2 {SPLIT} --json").lines] == table["path"].tolist()
    assert len(server.requests) == made
    with pytest.raises(htp_core.InputError, match="give 'count' to `batch`"):
        htp_core.plan("blocksworld", count=2)
