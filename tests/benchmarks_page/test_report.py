import re
import shlex

import pytest
from typer.testing import CliRunner

from htp_core.cli import app
from htp_core.experiments.plans.sets import ABLATIONS, METHODS
from htp_core.ui.benchmarks.analysis import plan_command
from tests.browser import ROOT


def htp(*words):
    return CliRunner().invoke(app, list(map(str, words)), catch_exceptions=False)


def test_a_models_report_has_its_cost_and_the_papers_tables(model_folder):
    printed = htp("report", model_folder, "--prices", 2, 10).stdout

    assert "Success: scripted, on generated tasks of seed 0" in printed
    assert re.search(r"Chain of thought +2 +0\.0% \(0\.0% to 65\.8%\)", printed)
    assert re.search(r"Chain of thought +2 +1\.0 +1,000 +100 +0\.5 +\$0\.0030", printed)
    assert all(f"The HyperTree paper's Table {number}" in printed for number in (1, 2, 3))


def test_a_rule_based_report_has_planning_calls_and_a_row_for_each_width(tmp_path):
    htp("plan", "travel", "--width", 1, "--width", 2, "--out", tmp_path)

    printed = htp("report", tmp_path).stdout

    assert all(words in printed for words in ("Planning calls", "Commonsense, micro", "with up to 3 branches"))
    assert "Input tokens" not in printed


def test_a_negative_price_is_refused(model_folder):
    result = htp("report", model_folder, "--prices", -1, 1)

    assert result.exit_code == 2 and "price" in result.stderr


def documented(flag):
    lines = (ROOT / "docs" / "experiments.md").read_text(encoding="utf-8").splitlines()
    return next(line for line in lines if line.startswith("htp plan") and flag in line)


@pytest.mark.parametrize(
    ("command", "runs"),
    [
        (documented("--method"), len(METHODS)),
        (documented("--without"), len(ABLATIONS)),
        (documented("--pruning"), 9),
        (plan_command("trip", method=["htp", "cot"], size=[3]), 2),
    ],
    ids=["baselines", "ablations", "pruning", "page"],
)
def test_the_commands_that_users_are_given_begin_a_run_for_each_variant(command, runs, tmp_path):
    words = shlex.split(command.replace("--tasks FILE", "").replace("MODEL", "manual"))[1:]

    result = htp(*words, "--count", 1, "--out", tmp_path)

    assert result.exit_code == 0 and len(list(tmp_path.glob("*.jsonl"))) == runs
