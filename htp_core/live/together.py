"""The room as the model: one vote for each leaf, branch or move."""

from pathlib import Path

from htp_core.classroom import references
from htp_core.classroom.exercises import EXERCISES, as_new_try, exercise_header, rules_cost
from htp_core.classroom.seat import Seat
from htp_core.classroom.votes import Ballot
from htp_core.experiments import launch
from htp_core.live.activity import Activity, Shown, host, shown
from htp_core.live.seats import last_step, seat_page, shown_options, shown_picks, shown_targets
from htp_core.models.rules import Rules
from htp_core.phrases import counted
from htp_core.runs import Run, Task, engine, fingerprint, replay
from htp_core.runs.events.episodes import Began

NAME = "the room"
OFFERED = ("coin", "trip", "blocksworld", "household")

Next = tuple[Activity, Ballot | None]


def begin(id: str, folder: Path, exercise: str, number: int) -> Next:
    """The run goes to the host's folder, since it holds nothing of any one student."""
    path = launch.put(Run(as_new_try(exercise_header(exercise, number, NAME), folder), ()), folder)
    activity = Activity(doing="model", id=id, subject=(references.of_file(path, host(folder)),))
    return _at(activity, Seat.at(path), "")


def take(activity: Activity, folder: Path, option: int, news: str) -> Next:
    seat = _seat(activity, folder)
    pick, _ = _choices(seat)[option]
    if pick is None:
        return _at(activity, seat.sent(NAME), news, last_step(seat))
    return _at(activity, seat.after(pick), news)


def leave_to_rules(activity: Activity, folder: Path, to_the_end: bool) -> Next:
    seat = _seat(activity, folder)
    start = last_step(Seat.at(seat.path))
    if to_the_end:
        replay.advance(seat.path, engine, Rules())
    after = Seat.at(seat.path) if to_the_end else seat.answered(Rules())
    return _at(activity, after, f"Rule-based code answered {'the rest' if to_the_end else 'that one'}.", start)


def slide(activity: Activity, folder: Path, ballot: Ballot | None) -> Shown:
    seat = _seat(activity, folder)
    page, data = seat_page(seat, NAME, None, activity.news)
    if seat.paused is None and seat.run.last(Began):
        page["text"] += f"\n\n{_yardsticks(seat.run.header.task)}"
    made = shown(activity, f"The room is the model: {EXERCISES[seat.run.header.task.domain]}", page, data, ballot)
    has_rules = bool(seat.paused and seat.paused.question.by_rules)
    made.slide.update({"targets": shown_targets(seat), "has_rules": has_rules})
    return made


def _yardsticks(task: Task) -> str:
    costs = {name: rules_cost(task, f"{name}-planner") for name in ("conservative", "aggressive")}
    lines = [f"**{name}:** {counted(cost.calls, 'call')}, {cost.failed} failed" for name, cost in costs.items()]
    return "\n".join(["Rule-based code on the same task:", *lines])


def _seat(activity: Activity, folder: Path) -> Seat:
    return Seat.at(references.path_of(activity.subject[0], host(folder)), activity.picks)


def _choices(seat: Seat) -> list[tuple[str | None, str]]:
    """Each pick with its label. None is to send the answer as it stands."""
    picks: list[tuple[str | None, str]] = list(zip(seat.options, shown_options(seat), strict=True))
    if not seat.can_send:
        return picks
    return [(None, "Stop here, and send it"), *picks] if seat.picks else [*picks, (None, "None of these")]


def _has_one_branch(seat: Seat) -> bool:
    """To turn it down would only make a dead end."""
    return bool(seat.paused and seat.paused.question.kind == "expand" and len(seat.options) == 1 and not seat.picks)


def _at(activity: Activity, seat: Seat, news: str, start: int | None = None) -> Next:
    """It passes over whatever leaves the room no choice."""
    while len(seat.options) + seat.can_send == 1 or _has_one_branch(seat):
        start = last_step(seat) if start is None and not seat.options else start
        seat = seat.after(seat.options[0]) if seat.options else seat.sent(NAME)
    options = tuple(label for _, label in _choices(seat))
    so_far = shown_picks(seat)
    ballot = Ballot(
        id=fingerprint([activity.id, seat.turn]),
        ask=f"Pick what comes after: {so_far}" if so_far else "What does the room pick?",
        options=options,
        is_move=True,
        step=last_step(seat),
    )
    return activity.model_copy(update={"picks": seat.picks, "news": news, "start": start}), ballot if options else None
