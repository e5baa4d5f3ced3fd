import re

import pytest
from playwright.sync_api import expect

from htp_core.errors import InputError
from htp_core.lessons.lesson import find_lessons, read_lesson
from htp_core.lessons.moment import find_moment
from htp_core.lessons.quizzes import make_quiz
from htp_core.ui.lesson_view import _with_bold
from tests.ui.support import at_step, labelled, opened, ran, said, settled
from tests.views.support import sample

LESSONS, PROBLEMS = find_lessons(None)
TRIP = ["hypertree/rules-trip-width-2"]
BOLD, CAREFUL = (f"episodes/claude-coin-4-{stance}-planner" for stance in ("aggressive", "conservative"))
OWN = """title = "Mine"
[[page]]
title = "Costs $1 and $2"
runs = ["sample/hypertree/rules-blocks"]
text = "A **bold** word, and ![](http://127.0.0.1:9/x)"
at = "before prune"
predict = "pruned"
"""


def test_the_shipped_lessons_are_sound_and_each_asks_something():
    assert (len(LESSONS), PROBLEMS) == (7, [])
    assert all(any(page.predict for page in lesson.page) for lesson in LESSONS.values())


@pytest.mark.parametrize(
    ("names", "at", "predict", "right"),
    [
        (TRIP, "expand 3", "selected", "Prague"),
        (TRIP, "select 4", "branches", "3"),
        (TRIP, "select 6", "hyperchains", "3"),
        (TRIP, "before prune", "pruned", "Hyperchain C"),
        (["hypertree/rules-blocks"], "start", "divisible", "yellow on top of blue"),
        (["hypertree/rules-blocks"], "before decide", "chosen", "Hyperchain A"),
        (["hypertree/rules-blocks"], "decide", "worked-steps", "4"),
        (["hypertree/rules-trip-width-1"], "start", "solved", "No"),
        (["hypertree/rules-trip-width-1", *TRIP], "start", "solved", "Only HTP, width 2"),
        ([BOLD, CAREFUL], "start", "fewest-calls", "aggressive-planner"),
        ([BOLD, CAREFUL], "start", "fewest-failures", "conservative-planner"),
        ([CAREFUL, CAREFUL], "start", "fewest-failures", "A tie"),
        ([BOLD], "planned", "plan-holds", "An action is rejected"),
        ([BOLD], "planned 2", "plan-holds", "It runs to its end"),
        ([BOLD], "planned", "cause", "Assumed: a wrong guess"),
    ],
)
def test_a_questions_answer_comes_from_the_run(names, at, predict, right):
    now = find_moment([sample(name) for name in names], 0, at)
    quiz = make_quiz(predict, now)
    assert list(quiz.right) == [right]
    assert right in quiz.options
    assert quiz.reveal > now.tick


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (('predict = "pruned"', 'predict = "lottery"'), "page 1, predict: must be one of"),
        (("text =", "txet ="), "page 1, text: field required"),
        (('title = "Mine"', "title = Mine"), "line 1"),
        (("runs =", "# runs ="), "the first page needs runs"),
    ],
)
def test_a_slip_in_a_lesson_names_its_place(tmp_path, change, message):
    (tmp_path / "mine.toml").write_text(OWN.replace(*change))
    with pytest.raises(InputError, match=f"mine.toml: .*{message}"):
        read_lesson(tmp_path / "mine.toml")


def test_a_teachers_lesson_joins_the_list_and_a_broken_one_does_not_stop_it(runs, tmp_path, monkeypatch):
    (tmp_path / "8-mine.toml").write_bytes(OWN.replace("\n", "\r\n").encode("utf-8-sig"))
    (tmp_path / "9-broken.toml").write_text("title = ")
    (tmp_path / "astray.toml").write_text(OWN.replace("before prune", "prune 7"))
    monkeypatch.setenv("HTP_LESSONS", str(tmp_path))
    app = opened("Learn", lesson="mine")
    assert "9-broken.toml" in said(app.warning)
    assert "Not this time" in said(ran(labelled(app.button, "Hyperchain A").click()).markdown)
    assert "page 1: the run has no step 'prune 7'" in said(opened("Learn", lesson="astray").error)


@pytest.mark.parametrize(("guess", "answered"), [("3.1", True), ("3.9", False), ("2.1", False), ("x", False)])
def test_the_address_holds_a_pages_guess(guess, answered):
    app = opened("Learn", lesson="chain-tree-hypertree", page="3", guess=guess)
    assert ("You said Path A" in said(app.markdown)) == answered


def test_no_lesson_points_left_or_right_since_a_phone_has_neither():
    words = " ".join(f"{page.text} {page.explain}" for lesson in LESSONS.values() for page in lesson.page)
    assert not re.findall(r"(?i)the (?:left|right) one|on the (?:left|right)", words)


def test_bold_is_the_only_markdown_in_a_lesson():
    assert _with_bold("a **b** ![](x) $1") == r"a **b** \!\[\]\(x\) \$1"


def test_every_lesson_runs_to_its_end(tab, app):
    tab.goto(f"{app}/Learn")
    for number, lesson in enumerate(LESSONS.values(), 1):
        for index, page in enumerate(lesson.page):
            expect(tab.locator(".st-key-seat h4")).to_have_text(page.title)
            expect(tab.get_by_text(f"Page {index + 1} of {len(lesson.page)}")).to_be_visible()
            settled(tab)
            if page.predict:
                expect(tab.locator(".st-key-next button")).to_be_disabled()
                asked_at = tab.locator(".player").get_attribute("data-step")
                tab.get_by_role("button", name="Last step").click()
                at_step(tab, asked_at)  # no peeking
                tab.locator(".st-key-quiz button").first.click()
                expect(tab.locator(".st-key-quiz")).to_contain_text(re.compile("✓ Yes|✕ Not this time"))
                expect(tab.locator(".player")).not_to_have_attribute("data-step", asked_at)
            if (number, index + 1) != (len(LESSONS), len(lesson.page)):
                settled(tab)
                tab.locator(".st-key-next button").click()
    expect(tab.get_by_text("End of the lesson")).to_be_visible()
