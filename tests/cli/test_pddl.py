"""`htp score pddl` and `htp plan pddl`."""

import json
import re
import shutil
import tarfile
from pathlib import Path

import pytest

import htp_core
from tests.browser import ROOT
from tests.garden import EXAMPLE, FORGETFUL, LIBRARY, RIGHT, SOLUTION, respond

GIVEN = "--domain examples/pddl/domain.pddl --tasks examples/pddl/problems"


@pytest.fixture(autouse=True)
def example(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(EXAMPLE, "examples/pddl")


@pytest.fixture
def model(server):
    server.respond = respond
    return f"--base-url {server.url} --model one"


def write(name, text, encoding="utf-8"):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text, encoding=encoding)


def drafts(server):
    return [request.body["model"] for request in server.requests if "Write a small library" in request.prompt]


def test_the_commands_in_the_manual_run(htp, model):
    page = (ROOT / "docs" / "pddl.md").read_text(encoding="utf-8")
    commands = re.findall(r"^htp (.*)", page.replace("\\\n", " "), re.MULTILINE)
    ran = [htp(command.replace("--model NAME", model)) for command in commands]
    assert [each.code for each in ran] == [0] * len(commands) and len(ran) >= 3
    assert not any("Warning" in each.err for each in ran)
    assert re.search(r"Step 11.*", page)[0] in " ".join(ran[0].out.split())


def test_a_folder_of_plans_is_matched_by_name_and_a_stray_one_is_left_out(htp):
    write("out/p1/sas_plan", RIGHT, "utf-16")
    write("out/p2.pddl.soln", FORGETFUL)
    write("out/p10.plan", RIGHT)
    write("out/p1.log", "Search time: 0.1s")
    with tarfile.open("all.tar.gz", "w:gz") as archive:
        archive.add("examples/pddl")
    ran = htp("score pddl out --domain examples/pddl/domain.pddl --tasks all.tar.gz --json")
    assert [(line["task"], line["success"], line["steps"]) for line in ran.lines] == [
        ("p1", True, 7),
        ("p2", False, 11),
    ]
    assert "Left out: p10.plan: all.tar.gz has no problem of this name" in ran.err


def test_results_that_may_be_for_other_problems_are_not_judged_in_silence(htp):
    def results(**fields):
        write("results.json", json.dumps({"instances": [{"instance_id": "p2", "extracted_llm_plan": RIGHT} | fields]}))
        return htp(f"score pddl results.json {GIVEN} --json")

    assert "reference plan fails on this problem too" in results(ground_truth_plan=RIGHT).line["note"]
    shutil.copytree("examples/pddl/problems", "copy")
    shutil.copy("copy/p1.pddl", "copy/p2.pddl")
    shutil.move("copy", "examples/pddl/problems/more")
    write("examples/pddl/problems/other/p2.pddl", Path("examples/pddl/problems/p2.pddl").read_text())
    Path("examples/pddl/problems/p2.pddl").unlink()
    assert "it may be for more/p2 and other/p2" in results().err
    assert results(ground_truth_plan=RIGHT).line["success"] is True


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("score pddl examples/pddl/plans --tasks examples/pddl/problems", "--domain FILE"),
        ("score pddl examples/pddl/plans --domain examples/pddl/domain.pddl", "--tasks PATH"),
        (f"score pddl examples/pddl/domain.pddl {GIVEN}", "a plan is needed"),
        (f"score trip examples/pddl/plans {GIVEN}", "--domain goes with the domain pddl only"),
        ("plan pddl --domain examples/pddl/problems/p1.pddl --tasks examples/pddl", "This is a problem file"),
        ("plan pddl --domain examples/pddl/domain.pddl", "--tasks PATH"),
        (f"plan pddl {GIVEN} --model rules", "needs a model or manual answers"),
    ],
)
def test_bad_input_gets_its_cause(htp, command, message):
    ran = htp(command)
    assert ran.code == 2 and message in ran.err
    assert not Path("runs").exists()


def test_each_model_drafts_once_for_the_whole_batch(htp, server, model):
    command = f"plan pddl {GIVEN} {model} --model two --method htp --method cot --repeats 2 --json"
    assert htp(f"{command} --dry-run").code == 0 and not server.requests and not Path("runs").exists()
    ran = htp(command)
    assert drafts(server) == ["one", "two"]
    assert len(server.requests) == sum(line["api_calls"] for line in ran.lines) + 2
    assert "drafted by one for 1 call and 18 tokens" in ran.err
    for line in ran.lines:
        edits = htp_core.load_run(line["run"]).header.edits or {}
        assert [f"by {line['answered_by']}" in text for text in edits.values()] == [True] * (line["method"] == "htp")
        assert line["variant"] is None and line["success"] == (line["task"] == "p1")

    paid = len(server.requests)
    assert htp(command).lines == ran.lines and len(server.requests) == paid
    assert len(htp_core.results("runs")) == 24


def test_a_saved_draft_is_a_library_to_give(htp, server, model):
    htp(f"plan pddl {GIVEN} {model} --count 1")
    [saved] = Path("runs/.libraries").glob("*.rules.txt")
    assert htp(f"plan pddl {GIVEN} {model} --count 1 --out other --json --rules", saved).line["success"]
    assert drafts(server) == ["one"]


def test_without_a_readable_draft_the_other_methods_still_run(htp, server, model):
    server.script.extend(["No."] * 3)
    ran = htp(f"plan pddl {GIVEN} {model} --count 1 --method htp --method cot --json")
    assert ran.line["method"] == "cot" and "drafted no readable rule library in 3 calls" in ran.err


def test_by_hand_the_library_comes_first_and_the_run_needs_no_file(htp):
    command = f"plan pddl {GIVEN} --count 1 --json"
    draft = htp(command).line
    assert draft["status"] == "waiting" and "one-bed" not in draft["prompt"]
    htp("resume --reply -", draft["run"], stdin=LIBRARY)
    run = htp(command).line["run"]
    shutil.rmtree("examples")
    shutil.rmtree("runs/.libraries")
    htp("resume --reply -", run, stdin=SOLUTION)
    assert htp("resume --reply - --json", run, stdin=RIGHT).line["success"] is True


@pytest.mark.filterwarnings("ignore:Rule library")
def test_the_api_shares_a_draft_between_calls(server, model):
    given = {"tasks": "examples/pddl/problems", "domain_file": EXAMPLE / "domain.pddl", "base_url": server.url}
    runs = [htp_core.plan("pddl", task=task, model="one", **given) for task in ("p1", "p2")]
    assert [run.success for run in runs] == [True, False] and drafts(server) == ["one"]
