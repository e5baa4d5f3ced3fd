"""`htp plan custom --tasks --checker`, from the first call to the report."""

import csv
import json
from pathlib import Path

import pytest

import htp_core
from htp_core.errors import InputError
from htp_core.experiments.audit import audit
from htp_core.runs import load_run
from tests.own_benchmark import EXAMPLE, scheduler

TASKS = "id,Query,difficulty,Answer Key\na,Say yes.,hard,yes-SECRET\nb,Say no.,easy,no-SECRET\n"
BY_KEY = "def check(task, plan):\n    return task['answer_key'].startswith(plan), 'Compared.'\n"
LEAVES_A_MARK = "open('ran', 'w').close()\n"


@pytest.fixture
def plan(htp, server):
    server.respond = lambda request: "yes"
    Path("tasks.csv").write_text(TASKS)

    def run(checker=BY_KEY, more="", method="cot"):
        if checker:
            Path("checker.py").write_text(checker)
        flags = f"--method {method} --model m --base-url {server.url} {'--checker checker.py' * bool(checker)} {more}"
        return htp(f"plan custom --tasks tasks.csv {flags} --json")

    return run


def statuses(ran):
    return [line["status"] for line in ran.lines]


def test_the_checker_sees_the_hidden_columns_and_no_prompt_does(plan, server, htp):
    ran = plan()

    assert (ran.code, statuses(ran)) == (0, ["solved", "failed"])
    assert len(server.requests) == 2 and not any("SECRET" in each.prompt for each in server.requests)
    report = htp("report runs --csv all.csv").out
    assert "on tasks of tasks.csv" in report and "judged by checker.py" in report and "50.0%" in report
    assert "paper" not in report and report.index(" easy ") < report.index(" hard ")
    rows = list(csv.DictReader(Path("all.csv").read_text().splitlines()))
    assert {(row["source"], row["checker"][:10]) for row in rows} == {("tasks.csv", "checker.py")}


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("return task['nothing']", "checker.py, line 3: KeyError: 'nothing'"),
        ("raise SystemExit(0)", "checker.py, line 3: it called sys.exit(0)"),
        ("pass", "check returned None"),
    ],
)
def test_a_checkers_fault_counts_in_no_rate_and_mending_it_costs_no_call(plan, server, htp, body, cause):
    ran = plan(f"def check(task, plan):\n    print('looking')\n    {body}\n")

    assert (ran.code, statuses(ran)) == (2, ["error", "error"]) and cause in ran.err and "looking" in ran.err
    assert htp("report runs").out.strip() == "Left out: 2 unchecked planning runs."
    mended = plan()
    assert (mended.code, statuses(mended), len(server.requests)) == (0, ["solved", "failed"], 2)


def test_an_edited_checker_judges_the_folders_other_runs_too(plan, server, htp):
    plan(method="one-shot")
    ran = plan("def check(task, plan):\n    return True\n")

    assert "judged 2 stored runs in runs anew. 1 verdict changed." in ran.err and len(server.requests) == 4
    rows = htp("report runs --json").lines
    assert [row["success"] for row in rows] == [True] * 4 and len({row["checker"] for row in rows}) == 1


def test_two_checkers_verdicts_are_reported_apart(plan, htp):
    Path("kind.py").write_text("check = lambda task, plan: True\n")
    failed = plan().lines[1]["run"]

    assert htp(f"resume {failed} --checker kind.py --json").line["status"] == "solved"
    titles = [line for line in htp("report runs").out.splitlines() if "Success:" in line]
    assert len(titles) == 2 and "judged by checker.py" in titles[0] and "judged by kind.py" in titles[1]


def test_a_run_with_no_plan_counts_only_among_judged_runs(plan, server, htp):
    server.respond = lambda request: "yes" if "Say yes" in request.prompt else "```\n```"

    assert statuses(plan(checker="")) == ["unchecked", "failed"]
    assert "Success" not in htp("report runs").out
    plan()
    assert "50.0%" in htp("report runs").out


def test_nothing_that_reads_a_run_runs_its_checker(plan, htp):
    path = plan(LEAVES_A_MARK + BY_KEY).lines[0]["run"]
    Path("ran").unlink()
    Path("reply.txt").write_text("yes")

    for line in (f"show {path}", "report runs --failures", f"export {path} -o run.html", f"resume {path}"):
        assert htp(line).code == 0
    fork = htp(f"fork {path} --at 1 --reply reply.txt --json")
    assert audit(load_run(Path(path))).check == "could not be checked"
    assert fork.line["status"] == "unchecked" and not Path("ran").exists() and "def check" not in Path(path).read_text()
    assert htp(fork.next_command.replace("FILE.py", "checker.py") + " --json").line["status"] == "solved"


def test_the_way_to_go_on_names_the_checker(htp):
    Path("checker.py").write_text("def check(task, plan):\n    return plan == task['query']\n")
    Path("reply.txt").write_text("Echo.")

    waiting = htp("plan custom --query Echo. --method cot --checker checker.py")

    assert htp(f"{waiting.next_command} --json").line["status"] == "solved"


@pytest.mark.parametrize(
    ("checker", "more", "cause"),
    [
        ("def check(task, plan)\n", "", "checker.py, line 1: SyntaxError"),
        ("import no_such_module\n", "", "checker.py, line 1: ModuleNotFoundError"),
        ("judge = print\n", "", "has no function check(task, plan)"),
        ("def check(plan): ...\n", "", "two arguments"),
        (BY_KEY, "--query x", "does not go with --tasks"),
    ],
)
def test_what_cannot_work_is_refused_before_any_call(plan, server, checker, more, cause):
    ran = plan(checker, more)

    assert ran.code == 2 and cause in ran.err and not server.requests


def test_the_checker_gives_no_feedback(plan, server):
    ran = plan(more="--feedback checker", method="lats")

    assert ran.code == 2 and "sees the hidden columns" in ran.err and not server.requests


def test_python_takes_a_function_which_serves_only_that_call(plan, server):
    how = {"tasks": "tasks.csv", "method": "cot", "model": "m", "base_url": server.url}

    with pytest.raises(InputError, match=r"test_own_benchmark.py, line \d+: ZeroDivisionError"):
        htp_core.plan("custom", checker=lambda task, plan: 1 / 0, **how)
    assert htp_core.plan("custom", checker=lambda task, plan: plan == "yes", **how).success
    assert len(server.requests) == 1
    assert htp_core.plan("custom", task="b", **how).status == "unchecked"


def test_two_functions_are_two_checkers_though_they_share_their_code(plan, server):
    def at_least(length):
        return lambda task, plan: len(plan) >= length

    how = {"tasks": "tasks.csv", "method": "cot", "model": "m", "base_url": server.url}
    htp_core.batch("custom", task="a", checker=at_least(1), **how)
    htp_core.batch("custom", task="b", checker=at_least(99), **how)

    table = htp_core.results("runs").sort_values("task")
    assert (table["success"].tolist(), table["checker"].nunique()) == ([True, False], 2)


def test_the_example_pairs_a_library_with_another_and_groups_its_failures(htp, server):
    server.respond = scheduler
    Path("short.txt").write_text("[Plan] -> [book the meetings][check them]\n")
    line = f"plan custom --model m --base-url {server.url} --count 2 --json"
    files = "--tasks", EXAMPLE / "tasks.csv", "--checker", EXAMPLE / "checker.py"

    assert statuses(htp(line, *files, "--rules", EXAMPLE / "rules.txt")) == ["solved", "failed"]
    assert statuses(htp(line, *files, "--rules", "short.txt")) == ["failed", "failed"]
    assert "| lost | 1 |" in htp("report runs --format markdown").out
    kinds = {json.loads(row)["failure"] for row in htp("report runs --failures --json").out.splitlines()}
    assert kinds == {"Wrong order"}
