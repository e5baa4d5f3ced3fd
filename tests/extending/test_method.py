"""A new method is one file and one registry line."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

import htp_core
from htp_core.methods import METHODS
from tests.ui.support import at_step, labelled, opened, ran, said

PLAN = "plan blocksworld --size 3"
USELESS = "[PLAN]\n[PLAN END]"


@pytest.fixture
def model(server):
    """Flags for a model whose second draft alone is right, and which picks that one."""
    right = htp_core.plan("blocksworld", size=3, out="by rules").plan

    def respond(request):
        if "best draft" in request.prompt:
            return "2"
        return f"1. Think.\nFinal plan:\n{right if len(server.requests) == 2 else USELESS}"

    server.respond = respond
    return f"--model toy --base-url {server.url}"


def test_it_runs_stops_resumes_and_forks(htp, model, server):
    stopped = htp(f"{PLAN} --method best-of --drafts 3 {model} --max-calls 2 --json").line
    assert (stopped["status"], stopped["drafts"]) == ("stopped", 3)

    path = stopped["run"]
    assert htp("resume --json", path).line.items() >= {"success": True, "api_calls": 4}.items()
    assert len(server.requests) == 4
    run = htp_core.load_run(path)
    assert [asked.question for asked in run.questions] == ["draft 1/plan", "draft 2/plan", "draft 3/plan", "pick"]
    assert "Draft 2 is picked." in htp("show", path).out

    fork = htp("fork --at 4 --reply - --json", path, stdin="1").line
    assert (fork["success"], fork["plan"]) == (False, USELESS)
    assert htp_core.load_run(fork["run"]).header.parent.id == run.header.id


def test_its_option_is_a_flag_and_an_argument_that_only_it_keeps(htp):
    usage = htp("plan --help").out
    assert "best-of" in usage and "How many plans to choose from." in usage
    assert "drafts" in htp(f"{PLAN} --method best-of --drafts 0 --model manual").err

    lines = htp(f"{PLAN} --method best-of --method cot --drafts 2 --drafts 5 --model manual --json").lines
    assert [(line["method"], line.get("drafts")) for line in lines] == [("best-of", 2), ("best-of", 5), ("cot", None)]
    assert str(htp_core.plan("blocksworld", size=3, method="best-of", drafts=5, model="manual").path) == lines[1]["run"]


def test_rules_are_not_passed_off_as_it(htp):
    assert "Best of N needs a model" in htp(f"{PLAN} --method best-of").err


def test_it_is_reported_and_drawn_beside_the_others(htp, model, runs):
    for flags in ("--method best-of", "--method best-of --drafts 3", "--method cot"):
        htp(f"{PLAN} {flags} {model}")
    rows = [line.split("  ") for line in htp("report runs").out.partition("Brackets")[0].splitlines()[3:]]
    assert [[cell.strip() for cell in row if cell][:3] for row in rows] == [
        ["Chain of thought", "1", "0.0% (0.0% to 79.3%)"],
        ["Best of N", "1", "100.0% (20.7% to 100.0%)"],
        ["Best of N, drafts 3", "1", "0.0% (0.0% to 79.3%)"],
    ]
    app = opened("Benchmarks", benchmark="Blocksworld")
    sets = labelled(app.selectbox, "Results")
    ran(sets.select_index(next(at for at, title in enumerate(sets.options) if "toy" in title)))
    assert "Best of N, drafts 3" in app.get("plotly_chart")[0].proto.spec
    assert "picks one of several drafts" in app.get("plotly_chart")[0].proto.spec
    assert "Best of N, drafts 3" in said(opened("Runs").markdown)


def test_new_run_offers_it_with_its_option(runs):
    app = opened("New_run")
    ran(labelled(app.multiselect, "Methods").set_value(["Best of N"]))
    ran(labelled(app.number_input, "Drafts").set_value(4))
    ran(labelled(app.button_group, "Answerer").set_value("Me"))
    ran(labelled(app.button, "Start").click())
    assert htp_core.results(runs)[["method", "drafts"]].values.tolist() == [["best-of", 4]]


def test_its_run_opens_where_the_method_is_unknown(htp, model, monkeypatch):
    path = Path(htp(f"{PLAN} --method best-of --drafts 3 {model} --json").line["run"])
    path.write_text(path.read_text().replace('"picked"', '"picked-later"'))
    monkeypatch.delitem(METHODS.lines, "best-of")
    assert "Passed over: 1 event that this version does not know (picked-later)." in htp("show", path).out
    assert "best-of, drafts 3" in htp("report", path).out
    assert json.loads(htp("show --json", path).out)["success"] is True
    assert htp("export -o run.html", path).code == 0


def test_it_plays_in_the_player(htp, model, toy_app, tab):
    name = Path(htp(f"{PLAN} --method best-of {model} --json").line["run"]).name
    tab.goto(f"{toy_app}/Hypertree?run=mine/{name}&step=3")
    at_step(tab, 3)
    expect(tab.locator(".who")).to_have_text("Answered by: toy")
    expect(tab.locator(".transcript h3:visible")).to_contain_text(["The task", "in draft 1", "in draft 2", "Call 3"])
    tab.keyboard.press("ArrowRight")
    expect(tab.locator(".caption")).to_have_text("Draft 2 is picked.")
    expect(tab.locator(".method [aria-current]")).to_have_text("Pick one")
    tab.get_by_role("button", name="Last step").click()
    expect(tab.locator(".outcome")).to_contain_text("Solved")
