import csv
import re
import shlex

import pytest

from htp_core.analysis.beside_paper import TABLE_1_DOMAINS, table_1
from htp_core.analysis.commands import plan_command
from htp_core.cli.grouped_table import say_grouped
from htp_core.commitment.caveats import COPIES_THE_PLANNER
from htp_core.methods.settings import ablations
from htp_core.ui import references
from tests.analysis.episodes import MAIN, answered_by, episode, save
from tests.analysis.imported import steps
from tests.browser import ROOT
from tests.importers import logs


def test_a_models_report_has_its_cost_and_the_papers_tables(htp, model_folder):
    printed = htp("report", model_folder, "--prices", 2, 10).out

    assert "Success: scripted, on generated tasks of seed 0, without aids" in printed
    assert re.search(r"Chain of thought +2 +0\.0% \(0\.0% to 65\.8%\)", printed)
    assert re.search(r"Chain of thought +2 +1\.0 +1,000 +100 +0\.5 +\$0\.0030", printed)
    assert all(f"The HyperTree paper's Table {number}" in printed for number in range(1, 8))
    assert re.search(
        r"EvoAgent +2 +100\.0% .* 13\.0 \(13\.0 to 13\.0\) +14,300 \(", printed
    )  # 13 calls of 1,100 tokens
    assert re.search(r"\nOurs: scripted, without aids\n  HTP +(– +){8}100 \(n=2\)\n", printed)
    assert "MTP is a reconstruction" in printed and "HiAR-ICL used the starter cards" in printed


def test_a_table_too_wide_for_the_terminal_goes_on_below(monkeypatch, capsys):
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)

    say_grouped(table_1([]).tables[0])
    lines = capsys.readouterr().out.splitlines()

    assert max(map(len, lines)) <= 80 and lines.count("The paper's: GPT-4o") == 2
    assert [line.split()[1:] for line in lines if line.startswith("  HTP")][::3] == [
        ["100", "87.2", "37.8", "44.3", "32.2"],
        ["20.0", "54.7", "8.7", "36.9"],
    ]


def test_a_rule_based_report_has_planning_calls_and_a_row_for_each_width(htp, tmp_path):
    htp("plan", "travel", "--width", 1, "--width", 2, "--out", tmp_path)

    printed = htp("report", tmp_path).out

    assert all(words in printed for words in ("Planning calls", "Commonsense, micro", "with up to 3 branches"))
    assert "Input tokens" not in printed


def test_widths_are_reported_on_the_tasks_that_they_share(htp, tmp_path):
    htp("plan trip --count 2 --size 6 --width 1 --width 2 --out", tmp_path)
    htp("plan trip --count 3 --size 3 --width 1 --out", tmp_path)
    calls = [
        e["api_calls"] for e in htp("report --json", tmp_path).lines if (e["width"], e["difficulty"][0]) == (1, "6")
    ]

    printed = htp("report", tmp_path).out

    assert re.search(rf"llm +1 +2 .* {sum(calls) / 2:.1f}\n", printed) and f"against {sum(calls) / 2:.1f}." in printed
    assert "did not all run the same tasks" in printed and "only the 2 tasks in common" in printed


def test_runs_with_and_without_aids_get_tables_of_their_own(htp, tmp_path):
    for flag in ("", "--aids"):
        htp(f"plan trip --size 3 {flag} --out", tmp_path)

    assert re.findall("Success: .*, (.* aids)", htp("report", tmp_path).out) == ["without aids", "with aids"]


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("plan blocksworld --without none --without selection", "HTP without selection makes no difference"),
        ("play coin --count 1 --strategy aggressive-planner --strategy aggressive-formalizer", "copy the planners"),
    ],
)
def test_figures_that_are_no_evidence_are_marked_in_every_output(htp, tmp_path, command, words):
    htp(f"{command} --out", tmp_path)

    printed = htp("report", tmp_path, "--csv", tmp_path / "all.csv").out
    notes = [row["note"] for row in csv.DictReader((tmp_path / "all.csv").read_text().splitlines())]

    assert words in printed and " * " in printed
    assert sorted(words in note for note in notes) == [False, True]
    assert [line["note"] or "" for line in htp("report --json", tmp_path).lines] == notes


def test_only_a_rule_based_formalizer_is_said_to_copy(htp, tmp_path):
    run = episode(strategy="aggressive-formalizer")
    for folder, each, copies in (("rules", run, True), ("model", answered_by(run, "m", "model"), False)):
        (path,) = save([each], tmp_path / folder)
        assert [COPIES_THE_PLANNER in htp(command, path).out for command in ("show", "report")] == [copies] * 2


def test_a_negative_price_is_refused(htp, model_folder):
    result = htp("report", model_folder, "--prices", -1, 1)

    assert result.code == 2 and "price" in result.err


def documented(flag):
    lines = (ROOT / "docs" / "experiments.md").read_text(encoding="utf-8").splitlines()
    return next(line for line in lines if line.startswith("htp plan") and flag in line)


@pytest.mark.parametrize(
    ("command", "runs"),
    [
        *((documented(f"plan {domain}"), 8) for domain in TABLE_1_DOMAINS),
        (re.sub(r"--task=\S+", "", documented("--method react")), 5),
        (documented("--feedback"), 1),
        (documented("--without"), 1 + len(ablations())),
        (documented("--pruning"), 9),
        (plan_command("trip", method=["htp", "cot"], size=[3]), 2),
    ],
    ids=[*TABLE_1_DOMAINS, "three days", "checker", "ablations", "pruning", "page"],
)
def test_the_commands_that_users_are_given_begin_a_run_for_each_variant(htp, command, runs, tmp_path):
    words = shlex.split(command.replace("--tasks FILE", "").replace("MODEL", "manual"))[1:]

    result = htp(*words, "--count", 1, "--out", tmp_path)

    assert result.code == 0 and len(list(tmp_path.glob("*.jsonl"))) == runs


def test_each_answerer_gets_tables_of_its_own(htp, tmp_path):
    runs = [episode(problem, strategy) for problem in (1, 2, 3) for strategy in MAIN]
    save([*runs, answered_by(runs[0], "[red]\x1b[2J"), references.load("plan/blocksworld/0/1/4/")], tmp_path)
    (tmp_path / "bad.jsonl").write_text("{")
    ran = htp("report", tmp_path)
    assert ran.code == 0
    assert "bad.jsonl" in ran.err
    assert "Coin Collector · rule-based · 3 problems of seed 0" in ran.out
    assert "[red]\\x1b[2J (manual route) · 1 problem of seed 0" in ran.out
    line = next(
        line for line in ran.out.splitlines() if line.startswith(" Aggressive planner + priors ") and "44%" in line
    )
    assert f"{sum(run.api_calls for run in runs[1::2]) / 3:.2f} (" in line
    for part in ("Pareto front", "by cause", "By path length", "The paper's DeepSeek-Flash", "blocksworld"):
        assert part in ran.out


def test_json_and_csv_hold_each_run_once(htp, tmp_path):
    paths = save([episode(1), episode(2)], tmp_path / "runs")
    for _ in range(2):
        ran = htp("report --json", tmp_path / "runs", paths[0], "--csv", tmp_path / "all.csv")
        assert [line["run"] for line in ran.lines] == list(map(str, paths))
    assert [row["task"] for row in csv.DictReader((tmp_path / "all.csv").read_text().splitlines())] == ["1", "2"]


def test_bad_input_gets_one_message_and_loses_nothing(htp, tmp_path):
    assert "no run file" in htp("report", tmp_path).err
    assert htp("report", tmp_path / "missing").code == 2
    (path,) = save([episode()], tmp_path)
    before = path.read_bytes()
    ran = htp("report", tmp_path, "--csv", path)
    assert (ran.code, path.read_bytes()) == (2, before)
    assert "exists already" in ran.err


@pytest.fixture
def failing(htp, tmp_path):
    """Two imported episodes that end on a refusal, one that was solved, and one with no outcome. None tells calls."""
    refused = steps(logs.TURNS[:2])
    lines = [logs.line(task=f"t{n}", success=False, steps=refused, difficulty="easy", model="=m") for n in (1, 2)]
    lines += [logs.line(task="t3", success=True, difficulty="hard", model="=m"), logs.line(task="t4", model="=m")]
    (tmp_path / "log.jsonl").write_text("\n".join(lines))
    htp("import", tmp_path / "log.jsonl", "--out", tmp_path / "runs")
    return tmp_path / "runs"


def test_imported_episodes_are_reported_with_what_their_logs_tell(htp, failing):
    printed = htp("report", failing).out
    assert "=m (imported) · 3 problems" in printed and "no outcome recorded · =m (imported) · 1 problem" in printed
    assert "do not all tell their calls" in printed and "API calls" not in printed and "The paper's" not in printed


def test_failures_are_grouped_and_name_a_run_with_its_step(htp, failing):
    printed = htp("report --failures", failing).out
    first = htp("report --failures --json", failing).lines[0]

    assert "2 of 3 episodes failed" in printed and re.search(r"Agent +easy +Known: .* 2 +2 +100\.0%", printed)
    assert f"{first['run']}, step {first['failure_step']}" in printed


def test_the_failures_table_and_json_hold_the_failed_runs_with_their_reason(htp, failing, tmp_path):
    lines = htp("report --failures --json --csv", tmp_path / "f.csv", failing).lines
    table = list(csv.DictReader((tmp_path / "f.csv").read_text().splitlines()))

    assert [(e["task"], e["group_failures"], e["group_runs"]) for e in lines] == [("t1", 2, 2), ("t2", 2, 2)]
    assert [(e["reason"], e["failure"]) for e in lines] == [(e["reason"], e["failure"]) for e in table]
    assert "records failure" in table[0]["reason"] and table[0]["answered_by"] == "'=m"


def test_failures_says_so_if_there_are_none(htp, tmp_path):
    save([episode()], tmp_path)
    as_json = htp("report --failures --json --csv", tmp_path / "f.csv", tmp_path)

    assert "Nothing failed in 1 episode." in htp("report --failures", tmp_path).out
    assert (as_json.code, as_json.out) == (0, "") and "No run failed." in as_json.err
    assert len((tmp_path / "f.csv").read_text().splitlines()) == 1
