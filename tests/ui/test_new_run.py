import re
import threading
import time

import pytest

import htp_core
from htp_core.classroom import jobs
from htp_core.methods.settings import PlanSettings
from htp_core.runs.events.common import Answered
from htp_core.runs.reading import find_runs, load_run
from tests.fake_server import FakeServer, replies_of
from tests.methods.support import generated, run_task
from tests.ui.support import in_address, labelled, opened, ran, said


def start(app):
    return ran(labelled(app.button, "Start").click())


def wait_for(folder):
    for _ in range(1200):
        if not any(map(jobs.is_running, find_runs(folder))):
            return [load_run(path) for path in find_runs(folder)]
        time.sleep(0.05)
    raise TimeoutError


def with_model(app, url, key=""):
    ran(labelled(app.segmented_control, "Answerer").set_value("A model"))
    labelled(app.text_input, "Model").set_value("fake")
    labelled(app.text_input, "Key").set_value(key)
    return ran(labelled(app.text_input, "Server").set_value(url))


@pytest.mark.parametrize(
    ("what", "count"), [("blocksworld", 1), ("mystery", 1), ("trip", 1), ("travel", 1), ("coin", 2), ("household", 2)]
)
def test_the_form_as_it_opens_makes_a_solved_run(runs, what, count):
    app = start(opened("New_run", what=what))
    assert [(run.header.task.domain, run.success) for run in wait_for(runs)] == [(what, True)] * count
    assert len(in_address(app, "run")) == count
    assert "**Finished.**" in said(ran(app).markdown)


@pytest.mark.parametrize(("what", "count"), [("blocksworld", "1 run"), ("coin", "2 runs")])
def test_the_estimate_stands_before_start_and_makes_no_file(runs, what, count):
    app = opened("New_run", what=what)
    assert re.search(rf"Estimate:\*\* {count}, \d+ planning calls, no tokens", said(app.markdown))
    ran(labelled(app.segmented_control, "Answerer").set_value("A model"))
    assert re.search(r"\d+ to \d+ calls, .* tokens in and .* out\.", said(app.markdown))
    labelled(app.number_input, "Price in").set_value(2.0)
    ran(labelled(app.number_input, "Price out").set_value(8.0))
    assert re.search(r"out, \*\*\S*\$0\S+ to \S*\$", said(app.markdown))
    assert not runs.exists()


def test_the_app_resumes_a_split_run_with_the_same_split(runs):
    with FakeServer(replies_of(run_task(generated("blocksworld")))) as server:
        with pytest.raises(htp_core.RunStopped):
            htp_core.plan("blocksworld", model="m", model_for="prune=j", base_url=server.url, max_calls=5, out=runs)
        [path] = find_runs(runs)
        ran(labelled(opened("New_run", run=f"mine/{path.stem}").button, "Go on").click())
        [run] = wait_for(runs)
    assert (run.success, run.answered_by, run.led_by) == (True, "m + j", "m")


def test_a_baseline_with_rules_is_refused_and_makes_no_file(runs):
    app = opened("New_run")
    app = start(ran(labelled(app.multiselect, "Methods").set_value(["HTP", "Chain of thought"])))
    assert "needs a model or manual answers" in said(app.error)
    assert not runs.exists()


def test_the_form_offers_only_the_methods_and_settings_that_apply(runs):
    app = opened("New_run", what="travel")
    app = ran(labelled(app.multiselect, "Methods").set_value(["ReAct", "LATS"]))
    assert not [each for each in app.slider if each.label == "Width"]
    assert {"Most actions", "Iterations"} <= {each.label for each in app.number_input}

    app = ran(labelled(app.segmented_control, "What to run").set_value("trip"))
    methods = labelled(app.multiselect, "Methods")
    assert methods.value == ["LATS"] and "ReAct" not in methods.options
    assert "Most actions" not in {each.label for each in app.number_input}


def test_a_models_run_is_stopped_and_resumed_without_paying_twice(runs):
    reference, go_on = run_task(generated("blocksworld")), threading.Event()
    answer = replies_of(reference)
    with FakeServer(lambda request: go_on.wait(60) and answer(request)) as server:
        app = start(with_model(opened("New_run"), server.url, key="typed-key"))
        while not server.requests:
            time.sleep(0.01)
        app = ran(labelled(app.button, "Stop").click())
        assert "Stopped.**] No new call starts" in said(app.markdown)
        go_on.set()
        [stopped] = wait_for(runs)
        assert (stopped.status, stopped.api_calls) == ("stopped", 1)

        app = ran(app)
        assert "Stopped on request" in said(app.markdown)
        ran(labelled(app.button, "Go on").click())
        [run] = wait_for(runs)
    assert (run.success, run.answered_by) == (True, "fake")
    assert len(server.requests) == len(run.all(Answered)) == reference.api_calls
    assert server.requests[-1].headers["authorization"] == "Bearer typed-key"
    assert b"typed-key" not in run.path.read_bytes()


def test_the_environments_key_goes_only_to_its_own_server(runs, monkeypatch):
    answer = replies_of(run_task(generated("blocksworld")))
    with FakeServer(answer) as own, FakeServer(answer) as other:
        monkeypatch.setenv("OPENAI_API_KEY", "the-hosts-key")
        monkeypatch.setenv("OPENAI_BASE_URL", own.url)
        for url in ("", other.url):
            start(with_model(opened("New_run"), url))
            wait_for(runs)
    assert {"the-hosts-key" in str(request.headers) for request in own.requests} == {True}
    assert {"the-hosts-key" in str(request.headers) for request in other.requests} == {False}


def test_an_uploaded_task_file_is_planned_and_a_bad_one_is_named(runs):
    problem = b"(define (problem p) (:domain b) (:objects a b) (:init (handempty) (ontable a) (ontable b) (clear a) (clear b)) (:goal (on a b)))"  # noqa: E501
    app = ran(labelled(opened("New_run").segmented_control, "Task").set_value("From a file"))
    app = ran(app.file_uploader[0].set_value(("notes.json", b"{oops", "text/plain")))
    assert "notes.json, line 1" in said(app.error)
    start(ran(app.file_uploader[0].set_value(("two.pddl", problem, "text/plain"))))
    [run] = wait_for(runs)
    assert "stack the red block on top of the blue block" in run.plan


def test_the_rule_editor_points_to_an_error_warns_and_previews(runs):
    app = opened("New_run", what="custom")
    app = ran(app.text_area(key="own_rules").set_value("[Plan] -> [Cook]\n[Cook] -> [Shop][Eat\n"))
    assert "Line 2: a square bracket has no partner" in said(app.error)
    assert "▶   2  [Cook]" in said(app.code)

    app = ran(app.text_area(key="own_rules").set_value("[Plan] -> [Cook]\n[Cook] -> [Plan]\n[Wash] -> [Dry]"))
    assert "A cycle" in said(app.warning)
    assert "Line 3: This rule is never used" in said(app.warning)
    assert "[Plan]\n  [Cook]" in said(app.code)


def test_a_pasted_draft_fills_the_editor_and_the_user_then_answers(runs):
    app = opened("New_run", what="custom")
    labelled(app.text_area, "Its reply").set_value("Here you are:\n```\n[Plan] -> [Shop][Cook]\n```")
    app = ran(labelled(app.button, "Put it in the editor").click())
    assert app.text_area(key="own_rules").value == "[Plan] -> [Shop][Cook]\n"
    assert "Question 1: How is [Plan] worked out?" in said(start(app).markdown)


def test_a_pasted_outline_opens_as_a_hyperchain(runs):
    app = ran(labelled(opened("New_run", what="outline").button, "Open it").click())
    [run] = wait_for(runs)
    assert (run.header.settings.method, run.status) == ("outline", "unchecked")
    assert in_address(app, "run") == [f"mine/{run.path.name}"]


def own_problem():
    return opened("New_run", what="custom")


def test_the_examples_rules_and_files_go_only_with_its_own_query(runs):
    app = ran(own_problem().text_area(key="own_query").set_value("Plan a wedding for 80 guests."))
    assert "It sends the query, no rules and no files." in said(app.caption)
    app = ran(labelled(app.checkbox, "Use the example's").check())
    assert "the example's rules" in said(app.caption)
    start(ran(labelled(app.checkbox, "Use the example's").uncheck()))
    [run] = wait_for(runs)
    assert run.header.task.query == "Plan a wedding for 80 guests."
    assert "release" not in run.path.read_text(encoding="utf-8").lower()


def test_a_query_and_an_upload_outlast_the_page_and_a_blank_page_asks_first(runs):
    app = ran(own_problem().text_area(key="own_query").set_value("Plan a wedding."))
    ran(labelled(app.file_uploader, "Knowledge").set_value([("guests.txt", b"Ana is vegan.", "text/plain")]))

    app = ran(labelled(own_problem().selectbox, "Start from").set_value("A blank page"))
    assert "would replace" in said(app.warning)
    assert not own_problem().warning
    app = ran(labelled(app.button, "Keep mine").click())
    assert app.text_area(key="own_query").value == "Plan a wedding."
    assert "no rules and guests.txt" in said(app.caption)


def test_start_after_a_failure_is_a_new_try_that_asks_the_model(runs):
    with FakeServer(lambda request: "No idea.") as server:
        for tries in (1, 2):
            asked = len(server.requests)
            app = start(with_model(opened("New_run"), server.url))
            assert [run.status for run in wait_for(runs)] == ["failed"] * tries
            assert len(server.requests) > asked
    assert re.search("✕ Failed.*no readable reply.*as try 2", said(ran(app).markdown))


def test_start_another_leads_to_the_runs_form_in_a_new_session_too(runs):
    app = ran(labelled(opened("New_run", run="sample/plans/claude-custom-release").button, "Start another").click())
    assert "1. The problem" in said(app.subheader)


def test_rules_are_not_offered_where_they_cannot_answer(runs):
    assert "Rules" not in labelled(own_problem().segmented_control, "Who answers").options
    start(own_problem())
    [run] = wait_for(runs)
    app = opened("Hypertree", run=f"mine/{run.path.name}")
    assert labelled(app.segmented_control, "Go on with").options == ["Me", "A model"]


def test_me_with_two_strategies_leads_to_both(runs):
    app = start(ran(labelled(opened("New_run", what="coin").segmented_control, "Answerer").set_value("Me")))
    assert len(in_address(app, "answer")) == len(wait_for(runs)) == 2
    assert "You answer 2 runs" in said(app.subheader)


def test_the_address_fills_the_form_and_nonsense_in_it_is_passed_over(runs):
    start(opened("New_run", what="trip", seed="3", number="2", width="1", aids="true", branches="many", size="99"))
    [run] = wait_for(runs)
    settings = run.header.settings
    assert (run.header.seed, settings.width, settings.aids, settings.branches) == (3, 1, True, PlanSettings().branches)


def test_rules_are_not_offered_for_methods_that_they_cannot_answer(runs):
    app = opened("New_run", what="travel", method="ReAct")
    assert labelled(app.segmented_control, "Answerer").options == ["Me", "A model"]
    app = ran(labelled(app.segmented_control, "Answerer").set_value("A model"))
    app = ran(labelled(app.segmented_control, "What to run").set_value("trip"))
    answerer = labelled(app.segmented_control, "Answerer")
    assert labelled(app.multiselect, "Methods").value == ["HTP"]
    assert (answerer.options[0], answerer.value) == ("Rules", "A model")
