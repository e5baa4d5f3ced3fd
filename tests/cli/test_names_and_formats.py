"""A run is named as the app names it, and a file holds what its name says."""

from pathlib import Path

import pytest

import htp_core
from htp_core.errors import InputError

SAMPLE = "sample/hypertree/claude-trip-2"


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("HTP_RUNS", raising=False)


@pytest.mark.parametrize("command", ["show", "report", "resume", "export -o out.html"])
def test_a_sample_is_found_by_its_name_in_the_app(htp, command):
    assert htp(command, SAMPLE).code == 0
    assert "sample/nothing" in htp(command, "sample/nothing").err


def test_a_file_of_that_name_comes_before_the_sample(htp):
    made = Path(htp("plan blocksworld --json").line["run"])
    assert "blocksworld 1" in htp("show", f"mine/{made.name}").out
    Path(SAMPLE).parent.mkdir(parents=True)
    made.rename(SAMPLE)
    assert "blocksworld 1" in htp("show", SAMPLE).out


@pytest.mark.parametrize("name", ["tree.svg", "tree.PNG", "tree.pdf", "tree.html.gz"])
def test_export_refuses_a_name_that_promises_another_format(htp, name):
    ran = htp("export", SAMPLE, "-o", name)
    assert (ran.code, Path(name).exists()) == (2, False)
    assert "writes HTML" in ran.err and "SVG or PNG" in ran.err


def test_export_writes_one_plan_as_markdown(htp):
    assert htp("export", SAMPLE, "-o", "plan.md").code == 0
    assert "\n- [ ] " in Path("plan.md").read_text(encoding="utf-8").replace("  ", "")
    assert "holds one plan" in htp("export", SAMPLE, SAMPLE, "-o", "both.md").err


@pytest.mark.parametrize("name", ["tree", "tree.htm", "lesson-1.2"])
def test_any_other_name_gets_html(htp, name):
    assert htp("export", SAMPLE, "-o", name).code == 0
    assert Path(name).read_bytes().lower().startswith(b"<!doctype html")


def test_an_unknown_method_suggests_only_those_that_run(htp):
    assert (
        "Choose from htp, cot, one-shot, tot, rap, lats, hiar-icl, evoagent, mtp, react."
        in htp("plan trip --method nonsense").err
    )
    with pytest.raises(
        InputError, match=r"Choose from htp, cot, one-shot, tot, rap, lats, hiar-icl, evoagent, mtp, react\."
    ):
        htp_core.plan("trip", method="nonsense")


def test_a_reports_table_spells_out_escape_codes(htp):
    Path("a\x1b[2J.txt").write_text("Plan\n  Food\n  Music")
    htp("plan custom --outline", "a\x1b[2J.txt")
    assert htp("report runs --csv table.csv").code == 0
    table = Path("table.csv").read_bytes()
    assert b"\x1b" not in table and rb"a\x1b[2J.txt" in table and table.count(b"\r\n") == 2
