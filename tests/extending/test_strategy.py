"""A new strategy is one file and one registry line."""

from pathlib import Path

import htp_core
from htp_core.ui import references
from tests.ui.support import labelled, opened, ran, said


def test_its_option_reaches_its_agent(htp):
    [line] = htp("play coin --task 1 --strategy short-planner --horizon 1 --json").lines
    assert line["success"]
    assert line["api_calls"] == line["steps"] + line["failed_attempts"]


def test_new_run_refuses_a_value_that_the_field_cannot_exclude():
    app = opened("New_run", what="coin")
    ran(labelled(app.multiselect, "Strategies").set_value(["short-planner"]))
    ran(labelled(app.number_input, "Horizon").set_value(0))
    assert "greater than 0" in said(app.error)
    assert labelled(app.button, "Start").disabled


def test_compare_keeps_its_option(runs):
    run = htp_core.play("coin", "short-planner", horizon=1, out=runs)
    app = opened("Episodes", run=f"mine/{Path(run.path).name}")
    ran(labelled(app.button, "Play, with rule-based answers").click())
    shown = app.query_params["run"]
    assert references.load(shown if isinstance(shown, str) else shown[0]).header.key == run.header.key
    assert "mine/" not in str(shown)
