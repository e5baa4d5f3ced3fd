"""The class as its teacher sees it. With names hidden, none is sent to the page."""

import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import pandas as pd

from htp_core.analysis.index import scan
from htp_core.analysis.rows import to_csv
from htp_core.classroom import contest, presence, roster
from htp_core.classroom.roster import Student
from htp_core.errors import InputError
from htp_core.homework import workbook
from htp_core.live.messages import Attendee, Offer, TeacherView
from htp_core.live.room import Room
from htp_core.live.standings import standings
from htp_core.runs import Row, Run, load_run
from htp_core.runs.events.common import Answered, Who
from htp_core.views.payload import PlayerData, player_data
from htp_core.views.seat import domain_title

_STATUS = {"solved": "✓ Solved", "failed": "✕ Failed", "unchecked": "Unchecked"}


def shown_names(room: Room, students: Sequence[Student]) -> dict[str, str]:
    hidden = room.state.hide_names
    return {each.id: f"Student {each.number}" if hidden else each.name for each in students}


def teacher_view(room: Room, students: Sequence[Student]) -> TeacherView:
    names = shown_names(room, students)
    room.votes.follow_roster(students)
    return {
        **room.following(with_tally=True),
        "stepped_by": room.stepped_by,
        "names": list(names.values()),
        "following": sum(room.sockets[id] > 0 for id in names),
        "hide_names": room.state.hide_names,
        "standings": standings(room.contest, students, names) if room.contest else None,
    }


def attendees(room: Room) -> list[Attendee]:
    """Those who are stuck come first."""
    students = roster.students(room.folder)
    names = shown_names(room, students)
    return sorted((_attendee(room, each, names[each.id]) for each in students), key=lambda row: not row["stuck"])


def _attendee(room: Room, student: Student, name: str) -> Attendee:
    now, seen, is_following = time.time(), presence.last_seen(student.folder), room.sockets[student.id] > 0
    if seen and seen.where.startswith("Contest") and room.activity.doing != "contest":
        seen = presence.Sighting(presence.FOLLOWING, at=seen.at)
    where = seen.where if seen else "Not seen since the server started"
    if where == presence.FOLLOWING and not is_following:
        where = "Has left the class's page"
    cast, right, marked = _votes(room, student)
    return {
        "id": student.id,
        "name": name,
        "where": where,
        "seconds_ago": round(now - seen.at) if seen else None,
        "stuck": seen.why_stuck(now) if seen else "",
        "is_away": not (is_following or (seen and seen.where != presence.FOLLOWING and seen.is_recent(now))),
        "votes": f"{cast} cast, {right} of {marked} right" if marked else f"{cast} cast" * bool(cast),
        "contest": f"{len(room.contest.results(student))} of {len(room.contest.tasks)} maps" if room.contest else "",
        "runs": _count_runs(student),
    }


def _votes(room: Room, student: Student) -> tuple[int, int, int]:
    """Those cast; those that were right; and those that have been revealed and had a right answer."""
    cast = [(room.votes.ballots.get(id), option) for id, option in room.votes.of(student.id).items()]
    marks = [option in ballot.right for ballot, option in cast if ballot and ballot.closed and ballot.right]
    return len(cast), sum(marks), len(marks)


def _count_runs(student: Student) -> int:
    """Apart from a contest's map that is under way."""
    return sum(1 for pattern in ("*.jsonl*", f"{workbook.FOLDER}/*/*/*.jsonl") for _ in student.folder.glob(pattern))


def class_csv(room: Room) -> bytes:
    """A row for each student, with their real name. Each question that was put to the room has a column."""
    asked = [ballot for ballot in room.votes.ballots.values() if not ballot.is_move]
    rows: list[Row] = []
    for student in roster.students(room.folder):
        results, votes = room.contest.results(student) if room.contest else [], room.votes.of(student.id)
        cast, right, marked = _votes(room, student)
        row: Row = {
            "name": student.name,
            "joined": student.joined.isoformat(timespec="seconds"),
            "runs": _count_runs(student),
            "votes": cast,
            "votes_marked": marked,
            "votes_right": right,
            "contest_maps": len(results),
            "contest_solved": sum(result.solved for result in results),
            "contest_calls": sum(result.cost.calls for result in results) if results else None,
            "contest_failed_attempts": sum(result.cost.failed for result in results) if results else None,
        }
        for number, ballot in enumerate(asked, 1):
            row[f"{number}. {ballot.ask}"] = ballot.options[votes[ballot.id]] if ballot.id in votes else None
        rows.append(row)
    return to_csv(pd.DataFrame(rows, columns=None if rows else ["name"])).encode("utf-8-sig")  # the mark is for Excel


def offer_of(row: Row, reference: str) -> Offer:
    title = domain_title(str(row["domain"]))
    calls = "" if row["api_calls"] is None else f", calls: {row['api_calls']}"
    note = f"{_STATUS.get(str(row['status']), 'Not finished')}{calls} · {row['label']}"
    return {"value": [reference], "title": f"{title}, task {str(row['task'])[:20]}", "note": note}


def runs_of(room: Room, id: str) -> list[Offer]:
    """A student's, the newest first."""
    found = sorted(_titled_rows(student_with(room, id)), key=lambda each: str(each[1]["created"]), reverse=True)
    offers = [(title, offer_of(row, str(row["id"]))) for title, row in found]
    return [offer | {"title": title or offer["title"]} for title, offer in offers]


def run_of(room: Room, id: str, run_id: str) -> PlayerData:
    for _, row in _titled_rows(student_with(room, id)):
        if row["id"] == run_id:
            run = load_run(Path(str(row["path"])))
            alias = shown_names(room, roster.students(room.folder))[id]
            return player_data([_renamed(run, alias) if room.state.hide_names else run])
    raise InputError("That run has been deleted.")


def _titled_rows(student: Student) -> list[tuple[str, Row]]:
    """Each run once, with those of the contest and the homework, which have folders and titles of their own."""
    found = {row["id"]: ("", row) for row in scan(student.folder).rows}
    for row in scan(student.folder / contest.FOLDER).rows:
        found[row["id"]] = f"Contest, map {row['task']}", row
    for row in scan(student.folder / workbook.FOLDER).rows:
        found[row["id"]] = f"Homework, {Path(str(row['path'])).stem.replace('-', ' ')}", row
    return list(found.values())


def student_with(room: Room, id: str) -> Student:
    if student := next((each for each in roster.students(room.folder) if each.id == id), None):
        return student
    raise InputError("That student is not in the class any more.")


def _renamed(run: Run, name: str) -> Run:
    def hidden(who: Who) -> Who:
        return who.model_copy(update={"name": name}) if who.kind == "manual" else who

    events = (
        each.model_copy(update={"by": hidden(each.by)}) if isinstance(each, Answered) else each for each in run.events
    )
    return replace(
        run, header=run.header.model_copy(update={"answerer": hidden(run.header.answerer)}), events=tuple(events)
    )
