import csv

from htp_core.ui import references
from tests.cli.conftest import htp
from tests.strategies_page.support import MAIN, answered_by, episode, save

__all__ = ["htp"]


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
