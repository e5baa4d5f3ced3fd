"""A user's own prompts and libraries."""

import re
import shutil
from pathlib import Path

import pytest

import htp_core
from htp_core.runs import edited, load_run, render
from htp_core.runs.sandbox import BrokenTemplate
from htp_core.views.payload import story_of
from tests.methods.support import SCRIPT

EXPAND = "methods/htp/expand.jinja"
OTHER_TRIP_RULES = "[Plan] -> [First half][Second half]\n[First half] -> [cities][flights]\n"


@pytest.fixture
def folder(htp):
    assert htp("prompts mine").code == 0
    return Path("mine")


def append(file, text):
    file.write_text(file.read_text() + text)


def test_an_untouched_folder_is_the_method_as_it_comes_however_it_was_saved(htp, folder):
    for file in folder.rglob("*.*"):
        file.write_bytes(file.read_text().replace("\n", "\r\n").encode("utf-8-sig"))

    ran = htp("plan trip --size 3 --prompts mine --json")
    assert ran.line == htp("plan trip --size 3 --json").line
    assert "Nothing in mine differs" in ran.err


def test_writing_again_keeps_edits_and_restores_what_was_deleted(htp, folder):
    append(folder / EXPAND, "Be brief.")
    (folder / "methods/task.jinja").unlink()

    assert EXPAND in htp("prompts mine").err
    assert (folder / EXPAND).read_text().endswith("Be brief.")
    assert (folder / "methods/task.jinja").exists()


@pytest.mark.parametrize(
    ("command", "file"),
    [("plan trip --size 3", EXPAND), ("play coin --count 1 --strategy aggressive-planner", "commitment/planner.jinja")],
)
def test_a_variant_resumes_and_forks_without_its_folder(htp, folder, command, file):
    append(folder / file, "Be brief.")
    begun = htp(f"{command} --prompts mine --label terse --max-calls 0 --json").line
    shutil.rmtree(folder)

    ended = htp("resume --json", begun["run"]).line
    run = load_run(Path(ended["run"]))
    assert (begun["status"], ended["status"], ended["variant"]) == ("stopped", "solved", "terse")
    assert run.wording == run.header.wording
    assert run.questions[-1 if "play" in command else 1].prompt.endswith("Be brief.")
    fork = htp(f"fork {run.path} --at 1 --reply - --json", stdin=run.answers[run.questions[0].question][0].reply).line
    assert [q.prompt for q in load_run(Path(fork["run"])).questions] == [q.prompt for q in run.questions]


def test_a_method_that_sends_no_edited_file_is_not_paid_for_again(htp, folder):
    append(folder / EXPAND, "Be brief.")
    plain = htp("plan trip --model manual --method htp --method cot --json").lines
    own = htp("plan trip --model manual --method htp --method cot --prompts mine --json").lines

    assert [line["variant"] for line in own] == ["mine", None]
    assert [one["run"] == other["run"] for one, other in zip(plain, own, strict=True)] == [False, True]


@pytest.mark.parametrize(
    ("file", "added", "cause"),
    [
        (EXPAND, "{% if %}", "Expected an expression"),
        (EXPAND, "{{ leef }}", "there is no 'leef'"),
        (EXPAND, "{{ leaf | shout }}", "No filter named 'shout'"),
        (EXPAND, "{% include 'gone.jinja' %}", "no template 'gone.jinja'"),
        (EXPAND, "{{ example.tsk }}", "no attribute 'tsk'"),
        ("methods/htp/plan.jinja", "{{ query.__class__.__mro__ }}", "unsafe"),
        ("methods/lats/reflect.jinja", "{{ leaf }}", "there is no 'leaf'"),
        ("domains/trip/htp/library.txt", "[Plan] -> [open", ""),
    ],
)
def test_a_broken_file_is_named_with_its_line_before_any_call(htp, folder, server, file, added, cause):
    append(folder / file, added)
    ran = htp(f"plan trip --prompts mine --model m --base-url {server.url}")

    assert (ran.code, server.requests, list(Path().glob("runs/*"))) == (2, [], [])
    assert f"{file}, line {len((folder / file).read_text().splitlines())}" in ran.err
    assert cause in ran.err


@pytest.mark.parametrize("task", ["trip", "custom --query Picnic"])
@pytest.mark.parametrize(
    ("method", "file"),
    [
        ("htp", "htp/plan"),
        ("tot", "htp/plan"),
        ("rap", "mcts/plan"),
        ("lats", "lats/grade"),
        ("hiar-icl", "hiar_icl/act"),
        ("evoagent", "evoagent/merge"),
        ("mtp", "mtp/deliverer"),
    ],
)
def test_a_fault_in_a_late_prompt_is_found_where_rules_cannot_answer(htp, task, method, file):
    path = Path(f"mine/methods/{file}.jinja")
    path.parent.mkdir(parents=True)
    path.write_text("{{ query.words }}")

    assert f"{file}.jinja, line 1" in htp(f"plan {task} --method {method} --prompts mine --model manual").err


def test_a_file_in_the_wrong_place_is_not_passed_over(htp, folder):
    shutil.copy(folder / EXPAND, folder)

    assert f"Did you mean {EXPAND}?" in htp("plan trip --prompts mine").err


@pytest.mark.parametrize(
    "template",
    [
        "{{ cycler.__init__.__globals__ }}",
        "{{ who.parse_file('notes.txt') }}",
        "{{ items.append(1) }}",
        "{{ 'x' * 10000000000 }}",
        "{{ 9 ** 9 ** 9 }}",
        "{{ 'x'.ljust(10000000000) }}",
        "{{ '%9999999999d' % 1 }}",
        "{% for a in text %}{% for b in text %}{% endfor %}{% endfor %}",
        "{% set s = namespace(t='x') %}{% for a in text %}{% set s.t = s.t ~ s.t %}{% endfor %}",
        "{% macro m() %}{{ m() }}{% endmacro %}{{ m() }}",
        "{% include '../../../README.md' %}",
    ],
)
def test_a_template_reads_no_file_and_does_no_endless_work(template):
    Path("notes.txt").write_text("private")
    with edited({EXPAND: template}), pytest.raises(BrokenTemplate, match=r"expand.jinja, line 1") as caught:
        render("htp_core.methods.htp", "expand", who=SCRIPT, items=[], text="x" * 1000)
    assert "private" not in str(caught.value)


def test_a_library_with_other_rules_needs_a_model_and_is_followed(htp):
    Path("halves.txt").write_text(OTHER_TRIP_RULES)
    assert "know only the rules of the built-in library" in htp("plan trip --rules halves.txt").err

    plan = htp_core.plan("trip", size=3).plan
    line = htp("plan trip --size 3 --rules halves.txt --model manual --json").line
    assert "Do only this sub-task of the outline: [First half]" in line["prompt"]
    for reply in ('{"result": "One."}', '{"result": "Two."}', plan):
        line = htp("resume --json --reply -", line["run"], stdin=reply).line
    assert (line["success"], line["variant"]) == (True, "halves.txt")
    assert story_of(load_run(Path(line["run"]))).steps[-1].show["checked"]


@pytest.mark.parametrize("domain", ["blocksworld", "mystery", "trip", "travel"])
def test_a_library_with_other_comments_keeps_the_domains_own_answers(htp, folder, domain):
    library = next(folder.glob(f"domains/*/htp/{domain}_library.txt"), folder / f"domains/{domain}/htp/library.txt")
    Path("curt.txt").write_text(re.sub("# .*", "# Be curt.", library.read_text()))

    run = htp_core.plan(domain, rules="curt.txt")
    assert run.success
    assert any("Be curt." in asked.prompt for asked in run.questions)


def test_the_report_pairs_variants_and_lists_the_tasks_that_flipped(htp, folder):
    library = (folder / "domains/travel/htp/library.txt").read_text()
    Path("hungry.txt").write_text(library.replace("[Attraction][Dining]", "[Attraction]"))
    htp("plan travel --count 3 --size 3")
    htp("plan travel --count 2 --size 3 --rules hungry.txt --label 'no meals'")

    report = " ".join(htp("report runs").out.split())
    assert "the built-in prompts 2 0.0% against 100.0% -100.0" in report
    assert "HTP, variant no meals lost 1 and 2" in report
    assert "earlier prompts" not in report


def test_a_label_that_is_used_again_for_other_prompts_is_not_pooled(htp, folder):
    for text in ("Be brief.", " And kind."):
        append(folder / EXPAND, text)
        ran = htp("plan trip --size 3 --prompts mine --label mine")

    assert "had other prompts" in ran.err
    assert "earlier prompts" in htp("report runs").out
