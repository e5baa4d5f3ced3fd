"""One student's side of the contest."""

from dataclasses import dataclass
from typing import Literal

from htp_core.classroom import presence
from htp_core.classroom.contest import Contest
from htp_core.classroom.roster import Student
from htp_core.classroom.seat import Seat
from htp_core.lessons.course import QuizData
from htp_core.live.messages import ContestView, Standings
from htp_core.live.seats import last_step, seat_page, shown_options, shown_picks, shown_targets
from htp_core.live.standings import standings

_RULES = "Each plan costs a call, and each rejected action is a failed attempt. Keep both low."


@dataclass(frozen=True)
class Move:
    do: Literal["look", "pick", "undo", "send", "next"] = "look"
    turn: str = ""
    """That of the view on which it was made. A move on an older view changes nothing."""
    picks: tuple[str, ...] = ()
    """Those so far, which the student's browser keeps."""
    option: int = 0


def play(contest: Contest, student: Student, move: Move) -> ContestView:
    begun = contest.begun(student) or [contest.begin(student, 1)]
    number, seat = len(begun), Seat.at(begun[-1], move.picks)
    last = last_step(seat) if move.do == "send" and seat.can_send else None
    if move.turn != seat.turn:
        seat, last = Seat.at(seat.path) if seat.picks else seat, None
    elif move.do == "pick" and 0 <= move.option < len(seat.options):
        seat = seat.after(seat.options[move.option])
    elif move.do == "undo":
        seat = seat.undone()
    elif move.do == "send":
        seat = contest.send(student, seat)
    elif move.do == "next" and seat.run.finished and number < len(contest.tasks):
        number += 1
        seat = Seat.at(contest.begin(student, number))
    return _view(contest, student, number, seat, last)


def own_standings(contest: Contest, student: Student) -> Standings:
    return standings(contest, [student], {student.id: "You"})


def last_known(contest: Contest, student: Student) -> presence.Sighting:
    """From their files, for a student who has made no move since the server started."""
    begun = contest.begun(student)
    is_playing = len(contest.results(student)) < len(begun)
    where = f"Contest: {'' if is_playing else 'finished '}map {len(begun)}" if begun else "Contest"
    return presence.Sighting(where, is_playing)


def _view(contest: Contest, student: Student, number: int, seat: Seat, start: int | None) -> ContestView:
    place = f"Map {number} of {len(contest.tasks)}"
    if seat.paused:
        presence.note(student.folder, presence.at_question(f"Contest: map {number}", seat.run, seat.paused))
        page, runs = seat_page(seat, student.name, _question(seat), "" if seat.run.api_calls else _RULES)
    else:
        presence.note(student.folder, presence.Sighting(f"Contest: finished map {number}"))
        page, runs = seat_page(seat, student.name, None)
    return {
        "turn": seat.turn,
        "map": number,
        "page": page | {"start": start, "title": f"{place}. {page['title']}"},
        "runs": runs,
        "targets": shown_targets(seat),
        "picks": list(seat.picks),
        "can_send": seat.can_send,
        "has_ended": seat.paused is None,
        "standings": own_standings(contest, student),
    }


def _question(seat: Seat) -> QuizData:
    so_far = shown_picks(seat)
    ask = f"Your plan: {so_far}" if so_far else "Pick your moves, then send the plan."
    if so_far and seat.options and all("guess" in option for option in seat.options):
        ask += " (send it, or guess on)"
    return {"ask": ask, "options": shown_options(seat), "right": [], "because": "", "explain": "", "reveal": 0}
