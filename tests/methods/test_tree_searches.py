"""What holds for both RAP and LATS, in every domain."""

from dataclasses import replace

import pytest

from htp_core.domains import DOMAINS
from htp_core.domains.custom import custom_task
from htp_core.methods.mcts.events import SearchStep
from htp_core.runs import KINDS, Run, engine, replay
from htp_core.runs.events.base import MethodStep
from htp_core.runs.events.common import Asked
from htp_core.runs.replay import drive
from tests.methods.searching import two_ways
from tests.methods.support import Scripted, generated, run_task

SEARCHES = {"rap": {"method": "rap"}, "lats": {"method": "lats"}, "checker": {"method": "lats", "feedback": "checker"}}
each_search = pytest.mark.parametrize("chosen", SEARCHES.values(), ids=SEARCHES)


def task_of(domain):
    return custom_task("Plan a talk.", "[Plan] -> [A][B]", []) if domain == "custom" else generated(domain)


@pytest.mark.parametrize("domain", ["blocksworld", "mystery", "trip", "travel", "custom"])
@pytest.mark.parametrize("method", ["rap", "lats"])
def test_it_plans_in_every_domain_and_never_reaches_the_checker(method, domain, monkeypatch):
    task, real, checked = task_of(domain), DOMAINS[domain], []
    plan = "Talk." if domain == "custom" else run_task(task).plan

    def check(task, text):
        checked.append(len(script.prompts))
        return real.check(task, text)

    watched = replace(real, check=check, feedback=lambda task: pytest.fail("It was given a checker."))
    monkeypatch.setitem(DOMAINS.lines, domain, watched)
    run = run_task(task, script := two_ways(plan), method=method, iterations=2)

    assert run.plan and run.success is not False
    assert checked == [run.api_calls], "only the final plan is checked, after the last call"
    assert KINDS["plan"].summary(run)["checks"] is None


def test_rap_ignores_the_feedback_that_a_batch_sets_for_lats():
    run = run_task(task_of("custom"), two_ways(), method="rap", feedback="checker")
    assert run.plan and KINDS["plan"].figures(run)["checks"] is None


@each_search
def test_nonsense_ends_the_run_after_three_calls(chosen):
    run = run_task(generated("trip"), Scripted(propose="Blue."), **chosen)
    assert run.success is False and run.api_calls == 3 and "no readable reply" in run.finished.reason
    assert KINDS["plan"].figures(run)["checks"] == (0 if "feedback" in chosen else None)


@pytest.mark.parametrize(("domain", "size", "room"), [("blocksworld", 3, 12), ("trip", 4, 4), ("travel", 3, 3)])
@pytest.mark.parametrize("method", ["rap", "lats"])
def test_the_depth_limit_comes_from_the_tasks_size(method, domain, size, room):
    run = run_task(generated(domain, size=size), two_ways(length=0), method=method, iterations=1)
    assert sum(question.kind in ("propose", "rollout") for question in run.questions) == room


@each_search
def test_every_call_has_a_step_and_every_step_a_line(chosen):
    run = run_task(generated("blocksworld"), two_ways("[PLAN][PLAN END]"), **chosen)
    steps, lines = run.all(MethodStep), dict(run.header.settings.make_method().pseudocode())
    assert {each.question for each in steps} >= {asked.question for asked in run.questions} - {"plan"}
    assert all(each.line in lines and each.caption().endswith(".") and len(each.caption()) < 260 for each in steps)


@each_search
def test_a_run_cut_anywhere_resumes_and_a_fork_goes_its_own_way(chosen):
    task, plan = generated("blocksworld"), "[PLAN][PLAN END]"
    whole = run_task(task, two_ways(plan), iterations=2, **chosen)
    for cut in range(0, len(whole.events), 4):
        assert drive(Run(whole.header, whole.events[:cut]), engine, two_ways(plan)).run.events == whole.events
    assert replay.question_at(whole, engine, len(whole.questions)).question.form

    second = [at for at, event in enumerate(whole.events) if isinstance(event, Asked)][1]
    fork = drive(Run(whole.header, whole.events[: second + 1]), engine, two_ways(plan, length=3)).run
    assert fork.finished and fork.all(SearchStep)[:2] == whole.all(SearchStep)[:2] and fork.api_calls > whole.api_calls


@pytest.mark.parametrize("method", ["rap", "lats"])
def test_prompts_stay_bounded_however_much_the_model_writes(method):
    script = two_ways(length=0, padding=" and so on" * 600)
    run_task(task_of("custom"), script, method=method, tree_depth=40, iterations=2)
    assert max(map(len, script.prompts)) < 50_000
