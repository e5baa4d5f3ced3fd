"""Several models' plans on the same tasks."""

import csv
import io

import pandas as pd
import pytest

from htp_core.analysis.models import model_sets
from htp_core.analysis.report import report
from htp_core.analysis.rows import frame_of
from htp_core.analysis.sets import result_sets
from htp_core.views.charts.frame import Frame
from htp_core.views.charts.plan_overview import FAULT
from htp_core.views.results import plan_models
from htp_core.views.results.plan_choice import PlanChoice
from tests.analysis.plans import row


def replies(model, outcomes, method="zero-shot", domain="blocksworld", **cells):
    """A letter for each task: `+` is solved, a space was not run, and any other names a kind of failure."""
    shared = {"answered_by": model, "domain": domain, "source": "a file", "imported": "planbench", "api_calls": None}
    return [
        row(task, mark == "+", {"method": method}, difficulty=f"{3 + task // 2} blocks", **shared | cells)
        | {"failure": None if mark == "+" else f"fault {mark}"}
        for task, mark in enumerate(outcomes)
        if mark != " "
    ]


def joined(rows):
    return model_sets(result_sets(frame_of(rows), "plan", "Your runs"))


@pytest.mark.parametrize("width", [350, 940])
def test_the_overviews_headline_chart_tables_and_runs_agree(width):
    (results,) = joined(replies("weak", "+xxy") + replies("strong", "+++x+") + replies("middling", "++yx"))
    twins = joined(replies("strong", "+xxx", domain="mystery") + replies("weak", "xxxx", domain="mystery"))

    view = plan_models.overview(PlanChoice(results, twins=tuple(twins), frame=Frame(width)))

    assert view.headline == (
        "With zero-shot (imported), strong solves 75.0% of 4 tasks, and the others from 25.0% to 50.0%. On Mystery "
        "Blocksworld, the same puzzle in other words, strong solves 25.0%, and weak none; middling did not run it."
    )
    assert "only the 4 tasks in common" in view.full_caption
    marks = [
        (about, x, y, each)
        for each in view.figure.data
        for about, x, y in zip(each.customdata, each.x, each.y, strict=True)
    ]
    assert {about[1]: x for about, x, _, _ in marks if about[0] == FAULT} == {"fault x": 4, "fault y": 2}
    drawn = {
        view.cells[about[0]].title: y if each.type == "scatter" and "lines" in each.mode else x
        for about, x, y, each in marks
        if about[0] != FAULT
    }
    assert drawn == {cell.title: cell.variant.rows["success"].mean() for cell in view.cells}
    assert (drawn["strong"], drawn["strong · Mystery Blocksworld"], drawn["weak · 3 blocks"]) == (0.75, 0.25, 0.5)
    runs = pd.read_csv(io.StringIO(view.runs_csv())).groupby(["domain", "answered_by"])["success"].agg(["size", "sum"])
    table = [each for each in csv.DictReader(io.StringIO(view.table_csv(), newline="")) if each["Solved"]]
    assert len(table) == len(runs) == 5
    for each, domain in zip(table, ["blocksworld"] * 3 + ["mystery"] * 2, strict=True):
        assert [int(each["n"]), int(each["Solved"])] == runs.loc[domain, each["Model"]].tolist()


def test_models_on_other_tasks_are_not_ranked_and_other_sources_stand_apart():
    rows = replies("a", "++") + replies("b", "  xx") + replies("c", "++", source="another file")
    shared, apart = sorted(joined(rows), key=lambda each: each.source)

    assert (shared.models, apart.models) == (["a", "b"], ["c"])
    assert "so they are not ranked" in plan_models.overview(PlanChoice(shared)).headline


def test_methods_are_compared_within_each_model():
    rows = replies("a", "+xxx") + replies("a", "++xx", "one-shot") + replies("b", "++++")

    view = plan_models.methods(PlanChoice(*joined(rows)))

    assert view.headline.endswith("in points of success on the same tasks: +25.0 (which could be chance) for a.")
    assert "no replies with this method" in view.figure.to_json() and "needs a model" not in view.figure.to_json()


def test_a_cost_that_the_files_do_not_tell_is_unknown():
    (results,) = joined(replies("a", "++", seconds=3.0) + replies("b", "+x"))

    assert plan_models.cost(PlanChoice(results)).headline == "The imported files do not tell the calls."
    timed = plan_models.cost(PlanChoice(results, measure="seconds"))
    assert timed.headline.endswith("are 3.0 for a. The files do not tell them for b.")


def test_the_report_sets_imported_models_side_by_side_without_the_papers_tables():
    success, finding, difficulty = report(frame_of(replies("a", "+xxx") + replies("b", "+++x")), None)

    assert [(each["Model"], each["Solved"]) for each in success.rows] == [("b", "3"), ("a", "1")]
    assert "b solves 75.0% of 4 tasks, and a 25.0%" in finding
    assert list(difficulty.rows[0]) == ["Model", "Difficulty", "n", "Success"]
