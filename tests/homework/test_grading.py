"""`htp grade` on what teachers are sent, and the gradebook of a live class."""

import csv
import gzip
import json
import shutil

import pytest

from htp_core.classroom import roster
from htp_core.experiments import launch
from htp_core.homework import class_marks, gradebook
from htp_core.homework.collecting import Pile
from htp_core.homework.grading import Graded
from htp_core.homework.served import VARIABLE
from htp_core.locations import SAMPLES
from htp_core.models.choice import ModelChoice
from htp_core.models.rules import Rules
from htp_core.runs import Run, engine, replay
from htp_core.runs.events.common import Who
from htp_core.runs.writing import run_bytes, save_run
from tests.homework.students import FILE, FIXTURE, HOUSE, TRIP, Student, all_done, play, send, workbook

WRONG = "Day 1-2: Paris"


@pytest.fixture(scope="module")
def ada(tmp_path_factory):
    return all_done("Ada Lovelace", tmp_path_factory.mktemp("ada"))


@pytest.fixture(scope="module")
def zoe(tmp_path_factory):
    return all_done("Zoë 李", tmp_path_factory.mktemp("zoe"))


@pytest.fixture
def graded(htp, tmp_path):
    """The gradebook's rows for the folder `in`."""

    def grade(folder=tmp_path / "in", assignment=("--assignment", FILE)):
        ran = htp("grade", folder, *assignment, "--csv", tmp_path / "book.csv")
        assert ran.code == 0, ran.err
        with (tmp_path / "book.csv").open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    return grade


def events(run, kind):
    return [line for line in run if line["type"] == kind]


def lines_of(run):
    return [json.loads(line) for line in run_bytes(run).splitlines()]


def test_the_stored_hand_in_keeps_its_points(graded):
    [row] = graded(FIXTURE)
    assert (row["Student"], row["Points"], row["Out of"], row["Notes"]) == ("Ada Lovelace", "6", "6", "")


def test_the_gradebook_opens_in_a_spreadsheet(graded, tmp_path, ada, zoe):
    send(ada, tmp_path / "in/a.json")
    send(zoe, tmp_path / "in/z.json", lambda fields: fields["answers"]["1"].update(text="Conservative"))
    first, second = graded()
    assert (tmp_path / "book.csv").read_bytes().startswith(b"\xef\xbb\xbfStudent,")
    assert [(row["Student"], row["Points"], row["Question 1"]) for row in (first, second)] == [
        ("Ada Lovelace", "6", "1"),
        ("Zoë 李", "5", "0"),
    ]
    assert first["Question 2 answer"] == "'=It saves calls,\nnaïvely."
    assert first["Task 1 result"].startswith("Met in try 1: solved with")


def test_a_forged_verdict_earns_nothing_and_a_second_try_counts(htp, graded, tmp_path):
    book = workbook("Bo", tmp_path / "bo")
    assert play(book, TRIP, Student("Bo", plan=WRONG)).success is False
    path = send(book, tmp_path / "in/bo.json")
    path.write_text(path.read_text().replace('"success": false', '"success": true'))
    line = htp("grade --json", path.parent).line
    assert (line["success"], line["stored_success"], line["check"], line["student"]) == (False, True, "altered", "Bo")
    assert line.keys() >= htp("show --json", book.tries(TRIP)[0].path).line.keys()
    [row] = graded()
    assert row["Points"] == "0" and "The file says solved, and the replay failed." in row["Notes"]

    play(book, TRIP)
    send(book, path)
    assert graded()[0]["Task 1 result"].startswith("Met in try 2")


def move_the_item(fields):
    fields["runs"][1][0]["task"]["hidden"]["receptacles"][0]["contents"].append("spare_key")


def relabel(kind, **more):
    return lambda fields: events(fields["runs"][1], "answered")[0].update(by={"kind": kind, "name": ""}, **more)


@pytest.mark.parametrize(
    ("edit", "said"),
    [
        (move_the_item, "Its map is not the one that was dealt."),
        (lambda fields: fields["runs"][1][0]["task"].update(query="Rest."), "not the one that was dealt to them"),
        (lambda fields: fields["runs"][1][0]["settings"].update(observability="full"), "Its settings are not"),
        (lambda fields: fields["runs"][1][0]["task"].update(id="homework-2-try-9"), "The task allows 3 tries."),
        (lambda fields: fields["runs"][1][0]["task"].update(id="homework-2-try-2"), "not the one that was dealt"),
        (relabel("rules"), "The rules gave 1 answer."),
        (relabel("model"), "A model gave 1 answer."),
        (relabel("manual", output_tokens=12), "1 answer marked as manual"),
        (lambda fields: fields["runs"][1][1].update(rooms=7), "A run could not be read."),
    ],
)
def test_an_edited_task_loses_its_points_and_no_others(graded, tmp_path, ada, edit, said):
    send(ada, tmp_path / "in/a.json", edit)
    [row] = graded()
    assert (row["Task 1"], row["Task 2"], row["Points"]) == ("3", "0", "4")
    assert said in row["Notes"]


def test_the_rules_work_is_no_students_even_when_relabelled(graded, tmp_path):
    book = workbook("Bo", tmp_path / "bo")
    assert play(book, TRIP, Rules()).success
    path = send(book, tmp_path / "in/bo.json")
    assert graded()[0]["Points"] == "0"
    path.write_text(path.read_text().replace('"kind": "rules"', '"kind": "manual"'))
    [row] = graded()
    assert row["Points"] == "0" and "in the rules' very words" in row["Notes"]


def test_a_task_that_is_played_again_or_forked_does_not_count(graded, tmp_path):
    book = workbook("Bo", tmp_path / "bo")
    first = play(book, TRIP, Student("Bo", plan=WRONG))
    again = replay.drive(Run(first.header.anew(), ()), engine, Student("Bo")).run
    fork = launch.forked(first, len(first.questions), again.plan, ModelChoice(answered_by="Bo"), Who(kind="manual"))
    fork = replay.drive(fork, engine, Student("Bo")).run
    assert again.success and fork.success
    for run, said in (again, "They had played this very task before."), (fork, "It is a fork of an earlier run"):
        send(book, tmp_path / "in/bo.json", lambda fields, run=run: fields["runs"].append(lines_of(run)))
        [row] = graded()
        assert row["Points"] == "0" and said in row["Notes"]
    assert int(row["Inherited"]) == len(first.questions) - 1


def test_another_students_work_counts_for_its_author_alone(graded, tmp_path, ada):
    send(ada, tmp_path / "in/Ada Lovelace_101_assignsubmission_file_/a.json")
    send(ada, tmp_path / "in/Bo Diddley_102_assignsubmission_file_/a.json")
    send(
        ada,
        tmp_path / "in/Cy Young_103_assignsubmission_file_/a.json",
        lambda fields: fields.update(student="Cy Young"),
    )
    (tmp_path / "in/Di Fox_104_assignsubmission_file_").mkdir()
    (tmp_path / "in/Di Fox_104_assignsubmission_file_/essay.pdf").write_bytes(b"%PDF-1.7")
    rows = {row["Sent by"]: row for row in graded()}
    assert [name for name, row in rows.items() if row["Student"] != name] == []
    assert "essay.pdf is neither a hand-in nor a run" in rows["Di Fox"]["Notes"]
    assert {sender: row["Points"] for sender, row in rows.items()} == {
        "Ada Lovelace": "6",
        "Bo Diddley": "0",
        "Cy Young": "1",
        "Di Fox": "",
    }
    assert "It was sent by Bo Diddley, under the name Ada Lovelace." in rows["Bo Diddley"]["Notes"]
    assert "It bears the name Ada Lovelace." in rows["Cy Young"]["Notes"]


def test_namesakes_and_names_that_are_not_unicode_get_rows_of_their_own(graded, tmp_path, ada):
    for number in 1, 2:
        send(ada, tmp_path / f"in/Ada Lovelace_{number}_assignsubmission_file_/a.json")
    assert [row["Sent by"] for row in graded()] == ["Ada Lovelace (1)", "Ada Lovelace (2)"]
    row = gradebook.row_of(Graded(Pile("Ren\udce9")), None)
    assert b"Ren\\udce9," in gradebook.Gradebook(None, (row,)).csv


def test_files_as_they_arrive(htp, graded, tmp_path, ada, zoe):
    folder = tmp_path / "in"
    text = send(ada, folder / "lovelaceada_LATE_4411_9902_homework.txt").read_text()
    pretty = json.dumps(json.loads(text), indent=2, ensure_ascii=False, sort_keys=True).replace("\n", "\r\n")
    (folder / "lovelaceada_4411_9903_homework (1).json").write_text(pretty, encoding="utf-16")
    (folder / "cut_5511_9904_homework.json").write_text(text[:2000])
    (folder / "notes.pdf").write_bytes(b"%PDF\x00\xff")
    (folder / "all.zip").write_bytes(b"PK\x03\x04")
    for number in TRIP, HOUSE:
        (folder / f"run{number}").write_bytes(gzip.compress(run_bytes(zoe.tries(number)[0])))
    rows = {row["Student"]: row for row in graded()}
    assert {name: (row["Points"], row["Runs"]) for name, row in rows.items()} == {
        "Ada Lovelace": ("6", "2"),
        "cut": ("", "0"),
        "Zoë 李": ("5", "2"),
    }
    assert rows["Ada Lovelace"]["Notes"] == "" and "not valid JSON" in rows["cut"]["Notes"]
    assert "unpack this archive" in htp("grade", folder).err


def test_without_an_assignment_runs_are_sorted_by_folder_and_copies_are_named(graded, tmp_path, ada):
    anonymous = run_bytes(ada.tries(HOUSE)[0]).replace(b"Ada Lovelace", b"a student")
    for name in "Bo", "Cy":
        (tmp_path / "in" / name).mkdir(parents=True)
        (tmp_path / "in" / name / "run.jsonl").write_bytes(anonymous)
    shutil.copy(SAMPLES / "plans/rules-blocks-fork.jsonl.gz", tmp_path / "in/Cy")
    for name in "di.jsonl", "di (1).jsonl":
        (tmp_path / "in" / name).write_bytes(run_bytes(ada.tries(TRIP)[0]).replace(b"Ada Lovelace", b"a student"))
    bo, cy, di = graded(assignment=())
    assert (di["Student"], di["Runs"], di["Notes"]) == ("di", "1", "")
    assert (bo["Student"], bo["Solved"], bo["By rules"], cy["Student"], cy["Runs"]) == ("Bo", "1", "0", "Cy", "2")
    assert int(cy["By rules"]) > 0 and "The same run was sent by Cy." in bo["Notes"]


def test_a_hand_in_of_another_release_or_assignment_is_not_failed(graded, tmp_path, ada, zoe):
    def older(fields):
        move_the_item(fields)
        fields["runs"][1][0]["product"] = "0.0.1"

    send(ada, tmp_path / "in/a.json", older)
    send(zoe, tmp_path / "in/z.json", lambda fields: fields.update(assignment="other", title="Week 2"))
    first, second = graded()
    assert (first["Task 2"], first["Task 2 result"]) == ("", "Could not be checked")
    assert second["Points"] == "" and "is for another assignment: Week 2." in second["Notes"]


def test_bad_input_gets_one_message_and_overwrites_nothing(htp, tmp_path, ada):
    assert (ran := htp("grade", tmp_path)).code == 2 and "there is no hand-in and no run file here" in ran.err
    save_run(ada.tries(TRIP)[0], tmp_path / "run.jsonl")
    (tmp_path / "marks.csv").write_text("Student,Mark\n")
    assert htp("grade", tmp_path, "--csv", tmp_path / "marks.csv").code == 2
    assert (tmp_path / "marks.csv").read_text() == "Student,Mark\n"


def test_a_live_class_is_graded_from_its_folder_and_each_hand_in_once(graded, tmp_path, monkeypatch):
    monkeypatch.setenv(VARIABLE, str(FILE))
    runs = tmp_path / "runs"
    ada, bo = (roster.join(roster.folder_of(runs, name), name) for name in ("Ada Lovelace", "Bo"))
    book = all_done(ada.name, ada.folder)
    book.hand_in()
    all_done(bo.name, bo.folder)

    [first] = gradebook.gradebooks(roster.class_folder(runs))
    assert [(row.id, row.name, row.points) for row in first.rows] == [(ada.id, ada.name, 6), (bo.id, "Bo", None)]
    assert [row["Points"] for row in graded(runs)] == [row["Points"] for row in graded(ada.folder.parent)] == ["6", ""]
    assert first.title == "Week 1" and first.csv == (tmp_path / "book.csv").read_bytes()
    assert gradebook.gradebooks(roster.class_folder(runs))[0].rows[0] is first.rows[0]
    with monkeypatch.context() as patch:  # as after a restart, with the points mended
        (tmp_path / "mended.toml").write_text(FILE.read_text().replace("points = 3", "points = 4"))
        patch.setenv(VARIABLE, str(tmp_path / "mended.toml"))
        patch.delattr(class_marks, "grade")
        assert gradebook.gradebooks(roster.class_folder(runs))[0].rows[0].points == 7
    book.set_answer(1, None)
    book.hand_in()
    assert gradebook.gradebooks(roster.class_folder(runs))[0].rows[0].points == 5
