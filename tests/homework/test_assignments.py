"""Reading assignments, and dealing their tasks."""

import re

import pytest

from htp_core.errors import InputError
from htp_core.homework import dealing, served
from htp_core.homework.assignment import Query, parse_assignment
from htp_core.homework.hand_in import Answer
from htp_core.models.rules import Rules
from htp_core.runs import Run, engine, replay
from tests.browser import ROOT
from tests.homework.students import FILE, HOUSE, TRIP, Student

START = 'title = "T"\nseed = 1\n[[task]]\n'


def played(header, answerer):
    return replay.drive(Run(header, ()), engine, answerer).run


def test_the_shipped_homework_takes_thought_and_can_be_done():
    assignment = served.one_assignment("two-papers")
    assert {problem.is_episode for problem in assignment.task} == {True, False}
    assert [len(query.right) for query in assignment.question] == [1, 1, 1, 1, 0, 0]
    for number, problem in enumerate(assignment.task, 1):
        header = dealing.header_of(assignment, "Ada", number, 1)
        assert problem.is_met_by(played(header, Rules()))
        assert not dealing.is_met_without_thought(header.task, problem)
        if not problem.is_episode:
            assert not problem.is_met_by(played(header, Student("Ada", plan="Day 1-2: Paris\npick up the red block")))


def test_neighbours_and_tries_get_other_tasks_of_one_size_that_name_no_seed():
    assignment = served.one_assignment(str(FILE))
    for number in TRIP, HOUSE:
        tasks = [dealing.dealt(assignment, name, number, attempt) for name in ("Ada", "Bo") for attempt in (1, 2)]
        assert len({str((task.query, task.hidden)) for task in tasks}) == 4
        assert len({task.difficulty for task in tasks}) == 1
        assert [(task.id, task.source) for task in tasks[:2]] == [
            (f"homework-{number}-try-{n}", "homework") for n in (1, 2)
        ]
        assert dealing.dealt(assignment, "ADA", number, 1) == tasks[0]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('exercise = "trip"\nsize = 3\ncalls = 2', "task 1: the goal .* is out of reach.* on 0 of 100.* solved with"),
        ('exercise = "household"\nsize = 40', "task 1: size: .* hardly ever takes 40 moves"),
        ('exercise = "alfworld"', "task 1, exercise: must be one of"),
        ('exercise = "trip"\nfailed_attempts = 1', "task 1, failed_attempts: means nothing"),
        ('exercise = "trip"\nsize = 99', "task 1, size: must be 3 to 12 cities"),
        ('exercise = "coin"\nstrategy = "oracle-bfs"', "task 1, strategy: must be one of"),
        ('exercise = "coin"\ncall = 3', "task 1, call: there is no such key"),
        (
            'exercise = "coin"\n[[question]]\nquestion = "?"\noptions = ["a", "b"]\nanswer = "c"',
            "question 1, answer: 'c'",
        ),
        ("exercise = coin", "not valid TOML"),
    ],
)
def test_a_faulty_assignment_is_refused_at_once(tmp_path, text, said):
    (tmp_path / "week.toml").write_text(START + text)
    with pytest.raises(InputError, match=f"^week.toml: {said}"):
        served.checked_setting(str(tmp_path))


def test_a_setting_is_a_file_a_folder_or_a_short_name(tmp_path):
    assert served.checked_setting("two-papers") == str(served.SHIPPED / "two-papers.toml")
    with pytest.raises(InputError, match="The shipped homework is: two-papers"):
        served.checked_setting("two-paper")
    for name in "a", "b":
        (tmp_path / f"{name}.toml").write_bytes(FILE.read_bytes())
    with pytest.raises(InputError, match="has the seed of a"):
        served.checked_setting(str(tmp_path))


def test_a_file_to_hand_out_deals_the_same_tasks_and_has_no_answers():
    whole = served.one_assignment("two-papers")
    handed = parse_assignment(whole.without_answers(), "handed.toml")
    assert (handed.key, handed.task) == (whole.key, whole.task)
    assert [(q.options, q.answer) for q in handed.question] == [(q.options, ()) for q in whole.question]


def test_words_and_points_can_be_mended_but_a_goal_makes_another_assignment():
    text = FILE.read_text()
    key = parse_assignment(text, "a").key
    assert parse_assignment(text.replace("Week 1", "Week one").replace("points = 3", "points = 4"), "a").key == key
    assert parse_assignment(text.replace("calls = 3", "calls = 9"), "a").key != key


def test_the_manuals_example_can_be_set():
    [example] = re.findall(r"```toml\n(.*?)```", (ROOT / "docs/homework.md").read_text(encoding="utf-8"), re.S)
    assert served.checked(example, "example.toml").graded_points == 6


@pytest.mark.parametrize(
    ("options", "chosen"),
    [(("B", "A", "C"), 0), (("A", "B, reworded", "C"), 1), (("B, reworded", "A", "C"), None), (("A", "C"), None)],
)
def test_a_choice_follows_its_option_and_never_passes_to_another(options, chosen):
    answer = Answer.choosing(Query(question="Which?", options=("A", "B", "C")), 1)
    assert answer.chosen_in(Query(question="Which?", options=options)) == chosen
