"""The room as the model: one vote for each leaf, branch or move."""

from pathlib import Path

from htp_core.classroom import references
from htp_core.classroom.exercises import EXERCISES, as_new_try, exercise_header
from htp_core.classroom.seat import Seat
from htp_core.classroom.votes import Ballot
from htp_core.experiments import launch
from htp_core.live.activity import Activity, Shown, host, shown
from htp_core.live.seats import seat_page, shown_options, shown_picks, shown_targets
from htp_core.models.rules import Rules
from htp_core.runs import Run, engine, fingerprint, replay

NAME = "the room"
OFFERED = ("coin", "trip", "blocksworld", "household")

Next = tuple[Activity, Ballot | None]


def begin(id: str, folder: Path, exercise: str, number: int) -> Next:
    """The run goes to the host's folder, since it holds nothing of any one student."""
    path = launch.put(Run(as_new_try(exercise_header(exercise, number, NAME), folder), ()), folder)
    activity = Activity(doing="model", id=id, subject=(references.of_file(path, host(folder)),))
    return _at(activity, Seat.at(path), "")


def take(activity: Activity, folder: Path, option: int, news: str) -> Next:
    """The option after the seat's own is to send the answer as it stands. A complete answer is sent unasked."""
    before = _seat(activity, folder)
    seat = before.after(before.options[option]) if option < len(before.options) else before
    if seat is not before and seat.options:
        return _at(activity, seat, news)
    return _at(activity, seat.sent(NAME), news, start=seat_page(seat, NAME, None)[0]["step"])


def leave_to_rules(activity: Activity, folder: Path, to_the_end: bool) -> Next:
    seat = _seat(activity, folder)
    start = seat_page(Seat.at(seat.path), NAME, None)[0]["step"]
    if to_the_end:
        replay.advance(seat.path, engine, Rules())
    after = Seat.at(seat.path) if to_the_end else seat.answered(Rules())
    return _at(activity, after, f"Rule-based code answered {'the rest' if to_the_end else 'that one'}.", start)


def slide(activity: Activity, folder: Path, ballot: Ballot | None) -> Shown:
    seat = _seat(activity, folder)
    page, data = seat_page(seat, NAME, None, activity.news)
    made = shown(activity, f"The room is the model: {EXERCISES[seat.run.header.task.domain]}", page, data, ballot)
    has_rules = bool(seat.paused and seat.paused.question.by_rules)
    made.slide.update({"targets": shown_targets(seat), "has_rules": has_rules})
    return made


def _seat(activity: Activity, folder: Path) -> Seat:
    return Seat.at(references.path_of(activity.subject[0], host(folder)), activity.picks)


def _at(activity: Activity, seat: Seat, news: str, start: int | None = None) -> Next:
    stop = "Stop here, and send it" if seat.picks else "None of these"
    options = (*shown_options(seat), *[stop] * seat.can_send)
    so_far = " → ".join(shown_picks(seat))
    ballot = Ballot(
        id=fingerprint([activity.id, seat.turn]),
        ask=f"So far: {so_far}. What next?" if so_far else "What does the room pick?",
        options=options,
        is_move=True,
        step=seat_page(seat, NAME, None)[0]["step"],
    )
    return activity.model_copy(update={"picks": seat.picks, "news": news, "start": start}), ballot if options else None
