"""A key says "the same work", and an id is one run's own."""

import shutil
from pathlib import Path

import pytest

import htp_core
from htp_core.analysis.sets import result_sets
from htp_core.domains import DOMAINS
from htp_core.methods import METHODS
from htp_core.methods.method import Method
from htp_core.methods.settings import PlanSettings
from htp_core.runs import new_header, prompts
from htp_core.runs.events.common import RULES, Who
from htp_core.runs.replay import is_fork_of
from tests.cli.conftest import htp
from tests.model_fixtures import no_real_model

__all__ = ["htp", "no_real_model"]

TASK = DOMAINS["trip"].benchmark.generate(0, 1, 3)
PLAN = "plan trip --size 3"


@pytest.fixture
def edit_prompt(monkeypatch):
    """Adds a sentence to a file of prompts, as a user might between two commands."""

    def forget():
        prompts._wording.cache_clear()
        prompts._sources.cache_clear()
        prompts._environment.cache_clear()

    def edit(package, name, undo=False):
        files, sentence = prompts.built_in(package), "\nBe careful."
        monkeypatch.setitem(files, name, files[name].removesuffix(sentence) if undo else files[name] + sentence)
        forget()

    yield edit
    forget()


def test_a_new_setting_with_a_default_changes_no_key():
    class Later(PlanSettings):
        patience: int = 0

    header = new_header(TASK, PlanSettings(width=3), RULES)
    assert header.anew(settings=Later(width=3)).key == header.key
    assert header.anew(settings=Later(width=3, patience=1)).key != header.key


def test_two_tries_at_one_task_differ_in_their_ids_alone_and_a_fork_finds_its_own_parent(htp):
    first, second = (htp_core.plan("trip", size=3, out=student) for student in ("ann", "bob"))
    assert first.header.key == second.header.key and first.header.id != second.header.id
    reply = htp("show --question 1 --json", second.path).line["reply"]
    fork = htp_core.load_run(htp("fork --at 1 --reply - --json", second.path, stdin=reply).line["run"])
    assert (is_fork_of(fork, first), is_fork_of(fork, second)) == (False, True)


def test_a_batch_finds_its_work_in_a_file_that_was_downloaded_and_put_back(htp):
    run = htp_core.plan("trip", size=3, out="elsewhere")
    Path("runs").mkdir()
    kept = shutil.copy(run.path, Path("runs", run.header.file_name))
    assert htp(f"{PLAN} --json").line["run"] == str(kept)


@pytest.mark.parametrize(
    ("package", "name"), [("htp_core.methods.htp", "expand.jinja"), ("htp_core.domains.trip", "htp/library.txt")]
)
def test_the_prompts_of_an_inner_method_count_for_the_outer(edit_prompt, monkeypatch, package, name):
    monkeypatch.setitem(METHODS.lines, "outer", type("Outer", (Method,), {"inner": ("htp",)}))
    before = new_header(TASK, PlanSettings(method="outer"), Who(kind="manual")).key
    edit_prompt(package, name)
    assert new_header(TASK, PlanSettings(method="outer"), Who(kind="manual")).key != before


@pytest.mark.parametrize(
    ("package", "name", "changed"),
    [
        ("htp_core.methods.htp", "expand.jinja", {"htp", "tot"}),
        ("htp_core.methods.cot", "step_by_step.jinja", {"cot"}),
        ("htp_core.domains.trip", "htp/library.txt", {"htp"}),
        ("htp_core.domains.trip", "plan_format.jinja", {"htp", "tot", "cot"}),
        ("htp_core.domains.travel", "plan_format.jinja", set()),
    ],
)
def test_an_edit_changes_the_keys_of_the_methods_that_use_the_file(edit_prompt, package, name, changed):
    def keys():
        manual = RULES.model_copy(update={"kind": "manual"})
        return {each: new_header(TASK, PlanSettings(method=each), manual).key for each in ("htp", "tot", "cot")}

    before = keys()
    edit_prompt(package, name)
    assert {method for method, key in keys().items() if key != before[method]} == changed


def test_runs_with_other_prompts_are_neither_reused_nor_pooled(htp, edit_prompt):
    earlier = htp(f"{PLAN} --count 2 --json").lines
    assert htp(f"{PLAN} --count 2").err == ""
    edit_prompt("htp_core.methods.htp", "plan.jinja")

    again = htp(f"{PLAN} --count 3 --json")
    assert "2 runs in runs had other prompts or another rule library, and will be made anew." in again.err
    assert not {line["run"] for line in earlier} & {line["run"] for line in again.lines}
    assert htp(f"{PLAN} --count 3").err == ""

    tables = [part.splitlines() for part in htp("report runs").out.split("trip · Success: ")[1:]]
    assert sorted((lines[0].partition(", on ")[0], lines[3].split()[1]) for lines in tables) == [
        ("rule-based", "3"),
        ("rule-based, earlier prompts", "2"),
    ]


def test_a_run_that_goes_on_with_other_prompts_says_so_and_pools_with_neither(htp, edit_prompt):
    path = htp(f"{PLAN} --max-calls 2 --json").line["run"]
    before = htp_core.load_run(path).wording
    edit_prompt("htp_core.methods.htp", "plan.jinja")
    assert htp("resume --json", path).line["success"]
    after = htp_core.plan("trip", size=3, out="anew").wording
    assert htp_core.load_run(path).wording == f"{before}+{after}"


def test_after_an_edit_is_undone_a_run_that_went_on_with_it_is_made_anew_and_marked(htp, edit_prompt):
    mixed, clean = (line["run"] for line in htp(f"{PLAN} --count 2 --max-calls 2 --json").lines)
    edit_prompt("htp_core.methods.htp", "plan.jinja")
    htp("resume", mixed)
    edit_prompt("htp_core.methods.htp", "plan.jinja", undo=True)

    again = htp(f"{PLAN} --count 2 --json")
    assert "1 run in runs had other prompts" in again.err
    assert [line["run"] in (mixed, clean) for line in again.lines] == [False, True]
    once_more = htp(f"{PLAN} --count 2 --json")
    assert (once_more.lines, once_more.err) == (again.lines, "")


def test_the_installed_prompts_are_not_called_earlier_ones(htp, edit_prompt):
    htp(f"{PLAN} --count 2")
    edit_prompt("htp_core.methods.htp", "plan.jinja")
    htp(f"{PLAN} --count 3")
    edit_prompt("htp_core.methods.htp", "plan.jinja", undo=True)
    sets = result_sets(htp_core.results("runs"), "plan")
    assert [(each.who, len(each.rows)) for each in sets] == [("rule-based", 2), ("rule-based, earlier prompts", 3)]
