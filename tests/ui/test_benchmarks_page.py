import csv
import json
import re

import pytest
from playwright.sync_api import expect
from streamlit.testing.v1 import AppTest

from htp_core.classroom.visitor import Visitor
from htp_core.experiments.launch import put
from htp_core.methods.settings import PlanSettings, whole_methods
from htp_core.runs.events.common import Who
from htp_core.ui import references
from htp_core.ui.benchmarks.analysis import ANALYSES, MODELS
from tests.analysis.plans import ON_TRIPS, model_runs
from tests.browser import ROOT
from tests.methods.support import generated, run_task
from tests.ui.charts import drawn, linked_runs
from tests.ui.support import opened, said

OF_METHODS = [tab for tab in ANALYSES if tab != MODELS]


@pytest.fixture
def open_page(monkeypatch, tmp_path):
    """The page, with these folders as the host's runs and as the samples."""

    def opened(mine=tmp_path / "none", sample=tmp_path / "none", **address):
        monkeypatch.setattr(Visitor, "folders", {"mine": mine, "sample": sample})
        page = AppTest.from_file(ROOT / "pages" / "Benchmarks.py", default_timeout=120)
        page.query_params.update({"view": "Methods"} | address)
        return sound(page.run())

    return opened


def sound(page):
    assert not page.exception and not page.error
    return page


def box(page, label):
    return next(each for each in page.selectbox if label in each.label)


def choose(page, label, part):
    return sound(box(page, label).set_value(next(each for each in box(page, label).options if part in each)).run())


def takeaway(page):
    return page.markdown[0].value.replace("\\", "").replace("\u2060", "")


def written_on_chart(page):
    (chart,) = page.get("plotly_chart")
    return [note["text"] for note in json.loads(chart.proto.spec)["layout"]["annotations"]]


@pytest.mark.parametrize("view", OF_METHODS)
@pytest.mark.parametrize("benchmark", ["Mystery Blocksworld", "TravelPlanner"])
def test_each_analysis_opens_on_shipped_results(open_page, view, benchmark):
    page = open_page(view=view, benchmark=benchmark)

    assert takeaway(page).startswith("With rule-based answers (without aids)")
    assert "Shipped results: rule-based" in page.get("plotly_chart")[0].proto.spec
    assert len(page.get("plotly_chart")) == 1 and any("<td" in each.proto.body for each in page.get("html"))


def test_baselines_say_that_they_need_a_model_and_the_paper_stands_apart(open_page):
    page = choose(open_page(), "paper's model", "Gemini")
    written = written_on_chart(page)

    assert "<i>The other 7 need a model</i>" in written
    assert "Each of Chain of thought, One-shot, Tree of thoughts, RAP, LATS, HiAR-ICL, EvoAgent and MTP" in said(
        page.markdown
    ).replace("\\", "")
    assert {"42.8%", "34.7%"} <= set(written) and any("The paper's: Gemini-1.5-Pro" in text for text in written)
    assert "--method cot" in page.code[0].value


@pytest.mark.parametrize("view", OF_METHODS)
def test_each_analysis_shows_a_models_runs_apart(open_page, model_folder, view):
    page = choose(open_page(model_folder, view=view), "Results", "Your runs: scripted")

    assert takeaway(page).startswith("With answers by scripted")
    assert len(box(page, "Task").options) <= 2


@pytest.mark.parametrize(
    ("view", "title", "theirs"),
    [("Methods", "Table 1", "36.1"), ("Difficulty", "Table 5", "96.88"), ("Cost", "Table 7", "3,374")],
)
def test_a_visitor_with_no_runs_sees_the_samples_beside_the_papers_tables(open_page, view, title, theirs):
    page = open_page(sample=ROOT / "sample_runs", benchmark="TravelPlanner", view=view)
    page = choose(page, "Results", "Sample runs: Claude")
    tables = "".join(each.proto.body for each in page.get("html") if "figures grouped" in each.proto.body)

    assert title in said(page.markdown) and "not replications" in said(page.markdown)
    assert "Sample runs: Claude (manual route)" in tables and f">{theirs}</td>" in tables


def test_the_rule_based_results_lead_to_the_samples_of_the_baselines(open_page):
    page = sound(open_page(sample=ROOT / "sample_runs").button("to_samples").click().run())

    assert takeaway(page).startswith("With answers by Claude")
    assert {"RAP", "LATS", "HiAR-ICL", "EvoAgent", "MTP"} <= {e.split(",")[0] for e in box(page, "Watch").options}


def test_checker_feedback_is_a_set_apart_with_its_own_command(open_page, tmp_path):
    for run in model_runs((3,), [PlanSettings(method="lats", feedback=each) for each in ("self", "checker")]):
        put(run, tmp_path)

    page = choose(open_page(tmp_path), "Results", "with checker feedback")

    assert takeaway(page).endswith("LATS solves 100% of 1 task, with 2.0 checks a task.")
    assert not any("The paper's" in text for text in written_on_chart(page))
    assert page.code[0].value.endswith("--method lats --feedback checker")


def test_prices_give_the_cost(open_page, model_folder):
    page = choose(open_page(model_folder, view="Cost"), "Results", "scripted")
    page.number_input("input_price").set_value(2.0)
    page.number_input("output_price").set_value(10.0)

    assert "<b>Chain of thought</b> · &#36;0.0030, n = 2" in written_on_chart(choose(page, "Measure", "Dollars"))


def test_model_written_samples_show_by_themselves_and_teaching_samples_do_not(open_page, tmp_path):
    who = Who(kind="manual", name="<b>$x$")
    for run in [*model_runs(variants=whole_methods()[:2], who=who, usage={}), run_task(generated("trip"))]:
        put(run, tmp_path / "hypertree")

    page = open_page(sample=tmp_path)

    assert box(page, "Results").options[2:] == ["Sample runs: <b>$x$ (manual route), seed 0, without aids"]
    assert not any("&lt;b&gt;" in text for text in written_on_chart(page))  # the shipped set has other tasks
    page = choose(page, "Results", "Sample")
    assert any("Sample runs: &lt;b&gt;&#36;x&#36;" in text for text in written_on_chart(page))
    assert "0% (0% to 66%), n = 2" in written_on_chart(page)
    assert "cost is unknown" in takeaway(choose(open_page(sample=tmp_path, view="Cost"), "Results", "Sample"))


@pytest.mark.parametrize("view", OF_METHODS)
def test_an_aided_set_says_so_and_stands_beside_no_unaided_one(open_page, tmp_path, view):
    aided = [each.model_copy(update={"aids": True}) for each in ON_TRIPS]
    for run in [*model_runs((3,), aided), run_task(generated("trip", 1, 3))]:
        put(run, tmp_path)

    page = choose(open_page(tmp_path, view=view), "Results", "scripted, seed 0, with aids")
    picture = page.get("plotly_chart")[0].proto.spec

    assert "(with aids)" in takeaway(page) and "with aids" in picture and "Your runs: scripted" in picture
    assert "rule-based" not in picture and "not run" not in picture
    assert page.code[0].value.endswith("--aids")


def test_another_answerer_stands_beside_only_on_the_same_tasks(open_page, tmp_path):
    rules = [run_task(generated("trip", 1, size)) for size in (3, 4, 5)]
    for run in [*model_runs(variants=whole_methods()[:2]), *rules]:
        put(run, tmp_path)

    beside = written_on_chart(choose(open_page(tmp_path), "Results", "scripted"))
    alone = written_on_chart(choose(open_page(tmp_path), "Results", "Your runs: rule-based"))

    assert any("Your runs: rule-based" in text for text in beside) and not any("n = 3" in text for text in beside)
    assert not any("scripted" in text for text in alone)


def test_the_forks_among_the_samples_are_not_counted_as_the_users(open_page):
    assert "fork" not in said(open_page(sample=ROOT / "sample_runs", benchmark="Blocksworld").markdown)


def test_the_runs_list_says_whether_there_were_aids(runs):
    for aids in (True, False):
        put(run_task(generated("trip", 1, 3), aids=aids), runs)

    listed = [each.value for each in opened("Runs").markdown if each.value.startswith("HTP")][:2]

    assert sorted(listed) == ["HTP, width 2, with aids", "HTP, width 2, without aids"]


def test_a_set_without_whole_htp_breaks_no_analysis(open_page, tmp_path):
    for run in model_runs(variants=whole_methods()[1:2]):
        put(run, tmp_path)

    assert "no run of whole HTP" in takeaway(choose(open_page(tmp_path, view="Pruning"), "Results", "scripted"))
    assert "no task that was run both" in takeaway(choose(open_page(tmp_path, view="Ablations"), "Results", "scripted"))


def test_a_cell_opens_its_task_under_several_methods(open_page, model_folder):
    page = choose(choose(open_page(model_folder), "Results", "scripted"), "Task", "4 cities")

    runs = [references.load(reference) for reference in linked_runs(page)]
    assert [(run.header.settings.method, run.success) for run in runs] == [("htp", True), ("cot", False), ("tot", True)]
    assert {run.header.task.difficulty for run in runs} == {"4 cities"}


def test_in_a_browser_the_chart_fits_downloads_and_leads_to_its_runs(app, tab):
    tab.goto(f"{app}/Benchmarks?view=Ablations")
    chart = drawn(tab)
    expect(chart).to_be_in_viewport(ratio=1)
    expect(tab.locator(".st-key-finding")).to_contain_text("With rule-based answers")

    tab.get_by_role("button", name="Save").click()
    with tab.expect_download() as download:
        tab.get_by_role("button", name="Every run").click()
    rows = list(csv.DictReader(download.value.path().read_text(encoding="utf-8-sig").splitlines()))
    assert {(row["domain"], row["answered_by"]) for row in rows} == {("trip", "rule-based")}
    tab.keyboard.press("Escape")

    chart.locator(".barlayer .point").nth(2).click(force=True)
    expect(tab.get_by_role("combobox", name="Watch the runs")).to_have_value("HTP without decision")
    expect(tab.locator("[data-testid=stApp]")).to_have_attribute("data-test-script-state", "notRunning")
    tab.get_by_role("link", name="Open in the player").press("Enter")
    expect(tab).to_have_url(re.compile(r"Hypertree\?run=plan[^&]*decision%2Caids%3AFalse&run=plan"))
