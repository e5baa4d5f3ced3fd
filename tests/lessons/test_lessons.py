import json
import re
import shutil
from contextlib import suppress
from dataclasses import replace

import pytest

from htp_core.errors import InputError
from htp_core.lessons.course import lesson_data
from htp_core.lessons.lesson import find_lessons, read_lesson
from htp_core.lessons.library import served_library
from htp_core.lessons.moment import find_moment
from htp_core.lessons.quizzes import QUIZZES, make_quiz
from htp_core.locations import SAMPLES
from htp_core.ui import references
from tests.lessons.support import OWN, lesson_sent
from tests.ui.support import opened, said
from tests.views.support import sample

LESSONS, PROBLEMS = find_lessons(None)
TRIP = ["hypertree/rules-trip-width-2"]
BOLD, CAREFUL = (f"episodes/claude-coin-4-{stance}-planner" for stance in ("aggressive", "conservative"))
ASKED = 'question = "Which?"\noptions = ["A", "B"]'


def test_the_shipped_lessons_are_sound_and_each_asks_something():
    assert (len(LESSONS), PROBLEMS) == (9, [])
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
        (("text =", "txet ="), "page 1, txet: there is no such key.*question, options, answer"),
        (('title = "Mine"', "title = Mine"), "line 1"),
        (("runs =", "# runs ="), "the first page needs runs"),
    ],
)
def test_a_slip_in_a_lesson_names_its_place(tmp_path, change, message):
    (tmp_path / "mine.toml").write_text(OWN.replace(*change))
    with pytest.raises(InputError, match=f"mine.toml: .*{message}"):
        read_lesson(tmp_path / "mine.toml")


def page_with(tmp_path, keys):
    (tmp_path / "mine.toml").write_text(OWN.replace('predict = "pruned"', keys), encoding="utf-8")
    return lesson_data("mine", read_lesson(tmp_path / "mine.toml"), references.load)["pages"][0]


@pytest.mark.parametrize(
    ("keys", "right"),
    [
        ('options = ["Yes", "No"]\nanswer = " no"', [1]),
        ("options = [3, 1, 2]\nanswer = 1", [1]),
        ('options = ["A", "B", "C"]\nanswer = ["C", "A"]', [0, 2]),
        ('options = ["A", "B"]', []),
    ],
)
def test_a_teachers_question_names_its_answers_by_their_text(runs, tmp_path, keys, right):
    page = page_with(tmp_path, f'question = "Which?"\n{keys}')
    assert (page["quiz"]["ask"], page["quiz"]["right"], page["quiz"]["reveal"]) == ("Which?", right, page["step"])


def test_a_teachers_question_can_play_on_to_its_answer(runs, tmp_path):
    page = page_with(tmp_path, f'{ASKED}\nreveal = "prune"')
    assert page["quiz"]["reveal"] == page["step"] + 1


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        (f'{ASKED}\nanswer = "C"', "page 1, answer: 'C' is not among the options. Give the text of one of 'A', 'B'."),
        (f"{ASKED}\nanswer = true", "page 1, answer: must be text in quotes"),
        (f'{ASKED}\nanswers = "A"', "page 1, answers: there is no such key. The keys here are title, text"),
        (f'{ASKED}\npredict = "pruned"', "page 1, it has both predict and question"),
        (f'{ASKED}\nreveal = "prune 7"', "page 1: the run has no step 'prune 7'"),
        ('question = "Which?"', "page 1, options: field required"),
        ('options = ["A", "B"]', "page 1, question: field required"),
        ('question = "Which?"\noptions = "A, B"', "page 1, options: must be a list of 2 to 26"),
        ('question = "Which?"\noptions = ["A", "a"]', "page 1, options: 'A' is there twice"),
        ('question = "Which?"\noptions = ["A", " "]', "page 1, options: one of them is empty"),
        ('reveal = "end"', "page 1, reveal needs a question"),
    ],
)
def test_a_slip_in_a_teachers_question_names_its_place(runs, tmp_path, keys, message):
    with pytest.raises(InputError, match=re.escape(message)):
        page_with(tmp_path, keys)


@pytest.mark.parametrize("name", [BOLD, "plans/claude-mystery-3"])
def test_a_run_that_has_not_ended_answers_a_question_or_says_that_it_cannot(name):
    run = sample(name)
    for length in range(1, len(run.events)):
        end = find_moment([replace(run, events=run.events[:length])], 0, "end")
        for predict in QUIZZES:
            with suppress(InputError):
                quiz = make_quiz(predict, replace(end, tick=end.tick - 1))
                assert set(quiz.right) <= set(quiz.options)


@pytest.fixture
def own(runs, tmp_path, monkeypatch):
    """A teacher's folder with one sound lesson, and three that are broken."""
    (tmp_path / "10-mine.toml").write_bytes(OWN.replace("\n", "\r\n").encode("utf-8-sig"))
    (tmp_path / "10-broken.toml").write_text("title = ")
    (tmp_path / "astray.toml").write_text(OWN.replace("before prune", "prune 7"))
    (tmp_path / "lost.toml").write_text(OWN.replace("sample/hypertree/rules-blocks", "mine/lost"))
    monkeypatch.setenv("HTP_LESSONS", str(tmp_path))
    return tmp_path


@pytest.mark.parametrize("who", ["host", "teacher", "student"])
def test_a_broken_lesson_stops_no_other_and_students_are_not_told_of_it(own, monkeypatch, who):
    if who != "host":
        monkeypatch.setenv("HTP_CLASSROOM", "1")
    for name, shown in ("mine", "Mine"), ("lost", "Chain, tree and hypertree"):
        app = opened("Learn", {"is teacher": who == "teacher"}, lesson=name)
        sent = lesson_sent(app)
        assert [each["name"] for each in sent["contents"]] == [*LESSONS, "mine"]
        assert (json.loads(sent["lesson"])["title"], list(app.error)) == (shown, [])
        problems = ["10-broken.toml", "page 1: the run has no step 'prune 7'", "There is no run 'mine/lost'"]
        assert [problem in said(app.warning) for problem in problems] == [who != "student"] * 3


def test_a_lesson_is_made_once_and_again_when_its_file_or_its_run_changes(own, runs):
    first = served_library().lessons["mine"]
    assert served_library().lessons["mine"] is first
    (own / "10-mine.toml").write_text(OWN.replace("Mine", "Changed"))
    assert served_library().lessons["mine"]["title"] == "Changed"
    runs.mkdir()
    for name in ("rules-blocks", "rules-trip-width-2"):
        shutil.copy(SAMPLES / "hypertree" / f"{name}.jsonl.gz", runs / "lost.jsonl.gz")
        assert served_library().lessons["lost"]["runs"][0]["id"] == sample(f"hypertree/{name}").header.id


def test_no_lesson_points_left_or_right_since_a_phone_has_neither():
    words = " ".join(f"{page.text} {page.explain}" for lesson in LESSONS.values() for page in lesson.page)
    assert not re.findall(r"(?i)the (?:left|right) one|on the (?:left|right)", words)
