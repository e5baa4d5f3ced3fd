"""The manual's examples run, its numbers are the code's, and its links lead somewhere."""

import csv
import json
import re
import runpy
import shlex
import shutil
import subprocess
from collections import Counter
from itertools import accumulate, pairwise, permutations

import pytest
from typer.testing import CliRunner

from htp_core import domains
from htp_core.classroom import quotas
from htp_core.cli import app
from htp_core.lessons.course import lesson_data
from htp_core.lessons.lesson import read_lesson
from htp_core.lessons.quizzes import QUIZZES
from htp_core.ui import references
from tests.browser import ROOT
from tests.fake_server import FakeServer

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def text_of(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def code_in(name, language):
    return "\n".join(re.findall(rf"```{language}\n(.*?)```", text_of(name), re.S))


def test_the_walk_through_makes_a_working_domain(tmp_path, monkeypatch):
    (tmp_path / "dinner/prompts/htp").mkdir(parents=True)
    for name, language in ("__init__.py", "python"), ("prompts/htp/library.txt", "text"):
        (tmp_path / "dinner" / name).write_text(code_in("adding-a-domain.md", language), encoding="utf-8")
    monkeypatch.setattr(domains, "__path__", [*domains.__path__, str(tmp_path)])
    monkeypatch.setitem(domains.DOMAINS.lines, "dinner", "htp_core.domains.dinner:DINNER")
    monkeypatch.chdir(tmp_path)

    def verdicts(*arguments):
        lines = CliRunner().invoke(app, [*arguments, "--json"], catch_exceptions=False).stdout.splitlines()
        return [json.loads(line)["success"] for line in lines]

    assert verdicts("plan", "dinner", "--count", "3") == [True] * 3
    rows = [{"prices": {"soup": 4, "pie": 9}, "budget": budget, "plan": "soup\npie"} for budget in (13, 12)]
    (tmp_path / "plans.json").write_text(json.dumps(rows))
    assert verdicts("score", "dinner", "plans.json") == [True, False]


def schedule(request):
    """A model that gets the order right only where it is told to check."""
    if "Do only this sub-task" in request.prompt:
        return json.dumps({"result": "Checked." if "against the opening hours" in request.prompt else "Done."})
    checked = "Checked." in request.prompt
    for row in csv.DictReader((ROOT / "examples/benchmark/tasks.csv").read_text(encoding="utf-8").splitlines()):
        if row["query"] in request.prompt:
            hours = dict(pair.split("=") for pair in row["hours"].split())
            for order in permutations(hours) if checked and len(hours) <= 3 else [hours]:
                ends = list(accumulate((int(hours[name]) for name in order), initial=int(row["opens"])))
                plan = "\n".join(f"{name}: {a}:00-{b}:00" for name, (a, b) in zip(order, pairwise(ends), strict=True))
                if runpy.run_path(ROOT / "examples/benchmark/checker.py")["check"](row, plan)["success"]:
                    break
            return f"Final plan:\n{plan}"
    raise AssertionError(request.prompt)


def test_the_studys_commands_run(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    said = []
    with FakeServer(schedule) as server:
        monkeypatch.setenv("OPENAI_BASE_URL", server.url)
        monkeypatch.setenv("OPENAI_API_KEY", "unused")
        for line in filter(None, code_in("study.md", "sh").splitlines()):
            program, *arguments = shlex.split(line.partition(" > ")[0])
            if program == "cd":
                monkeypatch.chdir(*arguments)
            elif program != "htp":
                subprocess.run(["sh", "-c", line], check=True)
            else:
                ran = CliRunner().invoke(app, arguments, catch_exceptions=False)
                assert ran.exit_code == 0, ran.output
                assert bool(server.requests) != ("--dry-run" in arguments)
                said.append(" ".join(ran.stdout.split()))

    *_, report, failures, latex = said
    assert Counter(request.body["model"] for request in server.requests) == {"BIG": 6 * (3 + 1 + 3 + 2), "SMALL": 6}
    assert re.search(r"careful gained 2 and 3|rules.txt lost 2 and 3", report)  # both may begin in one second
    assert "Wrong order" in failures
    assert r"\toprule" in latex


def test_the_example_lesson_works_and_every_kind_of_question_is_listed(tmp_path):
    (tmp_path / "example.toml").write_text(code_in("lessons.md", "toml"), encoding="utf-8")
    pages = lesson_data("example", read_lesson(tmp_path / "example.toml"), references.load)["pages"]
    answers = [page["quiz"]["options"][right] for page in pages for right in page["quiz"]["right"]]
    assert answers == ["Hyperchain C", "The lowest block"]
    assert [name for name in QUIZZES if f"`{name}`" not in text_of("lessons.md")] == []


def test_the_classrooms_limits_are_stated():
    table = text_of("limits.md").partition("| Limit |")[2].partition("\n\n")[0]
    stated = [int(number.replace(",", "")) for number in re.findall(r"\d+(?:,\d{3})*", table)]
    assert sorted(stated) == sorted(value for name, value in vars(quotas).items() if name.isupper())


def test_the_example_addresses_name_runs():
    named = re.findall(r"`((?:sample|play|plan)/[^`]+)`", text_of("getting-started.md"))
    assert [references.load(each).status for each in named] == ["solved", "solved", "failed"]


@pytest.mark.parametrize("page", PAGES, ids=[page.name for page in PAGES])
def test_links_lead_to_files_and_the_readme_lists_the_page(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
    assert page == PAGES[0] or f"(docs/{page.name})" in PAGES[0].read_text(encoding="utf-8")
