import json
import subprocess
import sys
from pathlib import Path

import pytest

from htp_core import __version__, load_run
from htp_core.experiments import launch

PLAN_KEYS = {"task", "run", "success", "plan", "api_calls", "answered_by"}
PLAY_KEYS = {"task", "run", "strategy", "success", "attempts", "failed_attempts", "api_calls", "steps", "answered_by"}


def test_help_and_import_load_nothing_heavy():
    code = (
        "import sys, htp_core, htp_core.cli\n"
        "try:\n    htp_core.cli.main()\n"
        "finally:\n    print({'streamlit', 'pandas', 'scipy', 'openai'} & set(sys.modules))"
    )
    done = subprocess.run([sys.executable, "-c", code, "--help"], capture_output=True, text=True, check=True)
    assert "Commands:" in done.stdout
    assert done.stdout.endswith("set()\n")


def test_version(htp):
    assert __version__ in htp("--version").out


@pytest.mark.parametrize(
    ("line", "keys"),
    [("plan blocksworld", PLAN_KEYS), ("play coin --count 1 --strategy aggressive-planner", PLAY_KEYS)],
)
def test_show_and_resume_tell_a_run_as_its_command_did(htp, line, keys):
    made = htp(f"{line} --json").line
    assert keys <= set(made)
    assert (made["task"], made["success"], Path(made["run"]).parent) == ("1", True, Path("runs"))
    for command in ("show", "resume"):
        assert made.items() <= htp(f"{command} --json", made["run"]).line.items()


def test_repeated_options_make_a_grid_in_task_order(htp):
    lines = htp(
        "plan blocksworld --count 2 --width 1 --width 3 --without none --without decision --repeats 2 --json"
    ).lines
    assert [(line["task"], line["width"], line["without"], line["repeat"]) for line in lines] == [
        (task, width, without, repeat)
        for task in "12"
        for width in (1, 3)
        for without in (None, "decision")
        for repeat in (1, 2)
    ]
    assert len({line["run"] for line in lines}) == 16


def test_settings_that_a_strategy_does_not_use_make_no_second_run(htp):
    lines = htp("play coin --count 1 --prior-noise 0 --prior-noise 1 --json").lines
    assert [(line["strategy"], line["prior_noise"]) for line in lines] == [
        ("conservative-planner", 0),
        ("aggressive-planner", 0),
        ("aggressive-planner", 1),
    ]


def test_play_takes_the_whole_set_by_default(htp):
    assert [line["task"] for line in htp("play coin --strategy oracle-bfs --json").lines] == list(
        map(str, range(1, 101))
    )


def test_what_rules_cannot_answer_is_skipped_with_a_note(htp):
    ran = htp("plan blocksworld --method htp --method cot --json")
    assert (ran.code, ran.line["method"]) == (0, "htp")
    assert "Skipped: Chain of thought needs a model" in ran.err


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("plan chess", "no domain 'chess'"),
        ("plan blocksworld --method cot", "needs a model"),
        (
            "plan blocksworld --method outline",
            "There is no method 'outline'. "
            "Choose from htp, cot, one-shot, tot, rap, lats, hiar-icl, evoagent, mtp, react.",
        ),
        ("plan blocksworld --width 0", "width"),
        ("plan trip --method rap --feedback checker --model manual", "'feedback' is only for htp, tot and lats"),
        ("cards trip -o notes.txt", "notes.txt: this file holds something other than cards"),
        ("plan blocksworld --pruning luck", "'width', 'probability' or 'llm'"),
        ("plan blocksworld --size 999", "cannot have 999"),
        ("plan blocksworld --task x", "no task 'x'"),
        ("plan blocksworld --tasks gone.json", "gone.json: cannot be read"),
        ("plan blocksworld --query x", "--query goes with the domain custom"),
        ("plan blocksworld --model gpt-4o", "needs a key or a server"),
        ("plan blocksworld --model m --base-url localhost:1", "address is not valid"),
        ("plan blocksworld --out notes.txt/runs", "notes.txt: this is a file"),
        ("plan travel --repeats 2 --submission s.jsonl", "one setting and no repeats"),
        ("plan custom", "needs --query"),
        ("plan custom --query x --rules notes.txt", "notes.txt"),
        ("play moon", "no world 'moon'"),
        ("play coin --strategy oracle-bfs --strategy lucky", "no strategy 'lucky'"),
        ("play coin --prior-noise nan", "prior_noise"),
        ("play coin --task 101", "no task '101'"),
        ("score custom notes.txt", "no checker"),
        ("show notes.txt", "notes.txt, line 1: not a run file"),
    ],
)
def test_bad_input_is_one_message_and_leaves_nothing_behind(htp, line, words):
    Path("notes.txt").write_text("[Just] -> some notes ]")
    ran = htp(line)
    assert (ran.code, ran.out, ran.err.count("\n")) == (2, "", 1)
    assert words in ran.err
    assert not Path("runs").exists()


def test_a_damaged_run_in_the_folder_is_bad_input_and_the_others_go_on(htp):
    Path(htp("plan blocksworld --json").line["run"]).write_text("my notes")
    ran = htp("plan blocksworld --count 2 --json")
    assert (ran.code, [line["status"] for line in ran.lines]) == (2, ["error", "solved"])
    assert "line 1: not a run file" in ran.err


def test_show_numbers_the_questions_and_prints_one(htp):
    run = load_run(htp("plan blocksworld --json").line["run"])
    shown = htp("show", run.path).out
    assert f"2. {run.questions[1].title}  (rule-based)" in shown
    assert all(words in shown for words in ("Outline", run.plan.splitlines()[1], "Result: solved"))
    one = htp("show --question 2", run.path).out
    assert run.questions[1].prompt in one
    assert run.answers[run.questions[1].question][0].reply in one
    assert htp("show --question 99", run.path).code == 2


def test_show_says_that_a_file_is_truncated(htp):
    path = Path(htp("plan blocksworld --json").line["run"])
    path.write_bytes(path.read_bytes()[:-20])
    assert "truncated" in htp("show", path).out
    assert htp("resume --json", path).line["success"]


def test_trip_also_reports_the_constraints(htp):
    assert "Meets the constraints: 2 of 2" in htp("plan trip --count 2 --size 3").out


def test_travel_prints_its_rates_and_writes_a_submission(htp):
    ran = htp("plan travel --count 2 --submission plans.jsonl")
    assert "Delivery rate: 100.0%" in ran.out
    lines = [json.loads(line) for line in Path("plans.jsonl").read_text().splitlines()]
    assert [(line["idx"], bool(line["plan"])) for line in lines] == [(1, True), (2, True)]


def test_score_prints_each_verdict_or_the_rates(htp, shared_data):
    file = shared_data / "travelplanner" / "train.csv"
    assert [line["success"] for line in htp("score travel --json", file).lines] == [True] * 30
    assert "Hard constraints, macro: 100.0%" in htp("score travel", file).out


def test_a_pasted_outline_opens_as_a_run_and_its_text_stays_text(htp):
    Path("outline.txt").write_text("[Party]\n  [bold red]\n  [Cake \x1b(0 :smile:]\n")
    ran = htp("plan custom --outline outline.txt")
    assert ran.code == 0
    assert "[bold red]" in ran.out
    assert ":smile:" in ran.out
    assert "\x1b" not in ran.out


def test_shipped_samples_are_never_written_to(htp, monkeypatch):
    sample = Path(htp("plan blocksworld --model manual --out samples --json").line["run"])
    before = sample.read_bytes()
    monkeypatch.setattr(launch, "SAMPLES", Path("samples"))
    resumed = htp("resume --model rules --json", sample).line
    assert (resumed["success"], Path(resumed["run"]).parent, sample.read_bytes()) == (True, Path("runs"), before)
    assert htp("plan blocksworld --out samples/more").code == 2


@pytest.mark.parametrize(("domain", "marked"), [("blocksworld", True), ("trip", False)])
def test_a_batch_marks_an_ablation_that_makes_no_difference(htp, domain, marked):
    said = htp(f"plan {domain} --size 4 --without none --without selection").out
    assert ("makes no difference" in " ".join(said.split())) == marked
