"""`htp site`: what it writes, what it leaves alone, and its pages in a browser."""

import re
import shutil
from dataclasses import replace

import pytest
from playwright.sync_api import expect
from typer.testing import CliRunner

from htp_core.cli import app
from htp_core.lessons.site.folder import write_site
from htp_core.locations import SAMPLES
from htp_core.runs.events.common import Answered, Stopped, Who
from htp_core.runs.writing import save_run
from tests.browser import ROOT, firefox, visiting
from tests.lessons.hosting import hosting
from tests.lessons.support import OWN
from tests.ui.support import SIZES, at_step, in_reach, scrolling_sideways
from tests.views.support import sample

NAME = "Größe & co"
MARKUP = "</script><img src=x>"
LESSON = f"""{OWN.replace("sample/hypertree/rules-blocks", "shared/blocks").replace("Mine", MARKUP)}
[[page]]
title = "A poll"
text = "{MARKUP}"
question = "Which is nicest?"
options = {[f"Move number {number} of twenty, which is a long one" for number in range(1, 21)]}
explain = "Tastes **differ**."
"""


def site(*arguments):
    return CliRunner().invoke(app, ["site", *map(str, arguments)], catch_exceptions=False)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """A site with a teacher's lesson, and a run that stopped on a private server."""
    home = tmp_path_factory.mktemp("home")
    (home / "lessons").mkdir()
    (home / "lessons" / f"10-{NAME}.toml").write_text(LESSON, encoding="utf-8")
    shutil.copy(SAMPLES / "hypertree" / "rules-blocks.jsonl.gz", home / "lessons" / "blocks.jsonl.gz")
    run, who = (
        sample("hypertree/rules-blocks"),
        Who(kind="model", name=f"{home}/q4.gguf", server="http://127.0.0.1:8712/v1"),
    )
    events = [each.model_copy(update={"by": who}) if isinstance(each, Answered) else each for each in run.events[:6]]
    stopped = Stopped(reason=f"{who.server} cannot be reached, and {home} is full.")
    save_run(replace(run, events=(*events, stopped)), home / "runs" / "stopped.jsonl")
    (home / "runs" / "damaged.jsonl").write_text("{")
    ran = site("-o", home / "course", "--lessons", home / "lessons", "--share", home / "lessons", home / "runs")
    assert (ran.exit_code, "Skipped: damaged.jsonl" in ran.stderr) == (0, True), ran.output
    assert "Wrote 10 lessons, the glossary and a gallery with 1 run of yours." in ran.stdout
    return home / "course"


def test_every_link_leads_to_a_file_and_no_file_tells_a_path_or_a_server(built):
    files = contents(built)
    pages = b"".join(text for name, text in files.items() if name.endswith(".html")).decode()
    scripts = re.findall(r'"source": "([^"?]+)', pages)
    assert {*re.findall(r'(?:href|src)="(?!data:)([^"#?]+)', pages), *scripts} == set(files)
    private = [str(built.parent), str(ROOT), "127.0.0.1:8712"]
    assert [(name, each) for name, text in files.items() for each in private if each.encode() in text] == []
    assert b"Answered by: q4.gguf" in files["gallery.html"]


def test_a_rebuild_removes_its_own_stale_files_and_no_others(built, tmp_path):
    folder = shutil.copytree(built, tmp_path / "course")
    (stale,) = folder.glob("run-*")
    shutil.copy(stale, folder / "copy.html")
    (folder / "notes.html").write_text("Mine")
    (folder / "index.html").write_bytes((folder / "index.html").read_bytes().replace(b"\n", b"\r\n"))
    assert "Removed 2 files" in site("-o", folder).stdout
    (lesson,) = built.glob("lesson-gr-*")
    assert set(contents(folder)) == set(contents(built)) - {stale.name, lesson.name} | {"copy.html", "notes.html"}


def test_the_seals_of_earlier_sites_are_known(tmp_path):
    folder = shutil.copytree(ROOT / "tests" / "fixtures" / "site-1", tmp_path / "site")
    assert write_site({"index.html": "New"}, folder) == ["htp.js"]


@pytest.mark.parametrize("edited", [False, True])
def test_a_file_that_is_not_the_sites_is_never_replaced(built, tmp_path, edited):
    text = (built / "index.html").read_text(encoding="utf-8").replace("Start lesson", "Begin") if edited else "Mine"
    (tmp_path / "index.html").write_text(text, encoding="utf-8")
    before, ran = contents(tmp_path), site("-o", tmp_path)
    assert (ran.exit_code, "holds index.html" in ran.stderr, contents(tmp_path)) == (2, True, before)


@pytest.mark.parametrize(
    ("text", "more", "message"),
    [
        ("title = ", (), "mine.toml: not valid TOML"),
        (LESSON, (), "page 1: There is no run 'shared/blocks'. Name its folder with --share."),
        (OWN, ("lost.jsonl",), "lost.jsonl"),
        (OWN, ("--share", "lost"), "lost: there is no such folder"),
    ],
    ids=["syntax", "run of a lesson", "run", "folder"],
)
def test_bad_input_writes_nothing(runs, tmp_path, text, more, message):
    (tmp_path / "mine.toml").write_text(text, encoding="utf-8")
    ran = site("-o", tmp_path / "site", "--lessons", tmp_path, *more)
    assert (ran.exit_code, message in ran.stderr, (tmp_path / "site").exists()) == (2, True, False)


def test_it_runs_from_a_disk_and_asks_for_nothing_but_its_own_files(browser, built):
    with visiting(browser, offline=True) as tab:
        requested = []
        tab.on("request", lambda request: requested.append(request.url))
        tab.goto((built / "index.html").as_uri())
        expect(tab.locator(".who")).to_contain_text("Answered by: Claude")
        tab.get_by_role("link", name=MARKUP).click()
        expect(tab.locator(".lesson-text")).to_contain_text("A bold word, and ![](http://127.0.0.1:9/x)")
        expect(tab.locator(".lesson-text strong")).to_have_text("bold")
        asked_at = int(tab.locator(".player").get_attribute("data-step"))
        tab.get_by_role("button", name="Hyperchain A", exact=True).first.click()
        at_step(tab, asked_at + 1)
        tab.reload()
        expect(tab.locator(".lesson-verdict")).to_contain_text("You said Hyperchain A, and it is Hyperchain C.")
        tab.get_by_label("Lesson", exact=True).select_option("rules")
        expect(tab).to_have_url(re.compile("lessons.html#lesson=rules&page=1$"))
        tab.go_back()
        expect(tab.locator(".lesson-verdict")).to_contain_text("You said Hyperchain A")

        tab.get_by_role("link", name="Glossary").click()
        expect(tab.get_by_text("Hyperchain", exact=True)).to_be_visible()
        tab.get_by_role("link", name="Gallery").click()
        tab.get_by_role("link", name="Answered by: q4.gguf").click()
        expect(tab.locator(".who")).to_contain_text("q4.gguf")
        tab.keyboard.press("End")
        expect(tab.locator(".caption")).to_contain_text("The run stopped here.")
    assert [url for url in requested if not url.startswith(f"{built.as_uri()}/")] == []


def test_a_phone_takes_it_from_a_folder_of_a_web_server(browser, built):
    with hosting(built.parent) as server, visiting(browser, has_touch=True, is_mobile=True) as tab:
        tab.set_viewport_size(SIZES["phone"])
        for page in ("gallery.html", "glossary.html", "example-trip-six-cities.html", ""):
            tab.goto(f"{server}/{built.name}/{page}")
            assert scrolling_sideways(tab) == []
        tab.get_by_role("link", name=MARKUP).tap()
        tab.locator(".lesson-option").first.tap()
        tab.locator(".lesson-next").tap()
        expect(tab.locator(".lesson-text p")).to_have_text(MARKUP)
        assert in_reach(tab.locator(".lesson-next")) and not in_reach(tab.locator(".lesson-option").last)
        tab.locator(".lesson-option").last.tap()
        verdict = tab.locator(".lesson-verdict")
        expect(verdict.locator("p")).to_have_text([re.compile("^You said “Move number 20 .*”.$"), "Tastes differ."])
        expect(verdict).to_be_in_viewport()


@pytest.mark.parametrize(
    ("place", "heading", "answered"),
    [
        ("lesson=chain-tree-hypertree&page=3&guess=3.1", "A tree", True),
        ("page=3&guess=3.9&guess=2.1&guess=x&guess=99.1", "A tree", False),
        ("lesson=rules&page=99", "Where do the parts come from?", False),
        ("lesson=constructor&page=length", "One task, three ways to think", False),
    ],
)
def test_an_address_with_slips_opens_what_it_can(tab, built, place, heading, answered):
    tab.goto(f"{(built / 'lessons.html').as_uri()}#{place}")
    expect(tab.locator(".lesson-text h2")).to_have_text(heading)
    expect(tab.get_by_text("You said Path A")).to_have_count(int(answered))


def test_firefox_runs_a_lesson_from_a_disk(built, tmp_path):
    with firefox(tmp_path) as browser:
        browser.timeout.implicit = 30
        browser.navigate(f"{(built / 'lessons.html').as_uri()}#lesson=rules&page=2")
        browser.find_element("css selector", ".lesson-option").click()
        assert browser.find_element("css selector", ".lesson-wrong").text == "✕ Not this time."
        assert browser.get_url().endswith("#lesson=rules&page=2&guess=2.1")
