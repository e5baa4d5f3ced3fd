"""A seat as a page: its question in words, beside its run."""

import re
from collections.abc import Sequence

from htp_core.classroom.exercises import cost_of
from htp_core.classroom.seat import Seat, with_draft
from htp_core.lessons.course import PageData, QuizData
from htp_core.phrases import counted
from htp_core.runs.events.episodes import Began
from htp_core.views.payload import PlayerData, player_data, story_of, task_text
from htp_core.views.seat import fresh_failure, heading, option_namer, table_top

_MOVE = re.compile(r"^go (\w+) to room_(\d+)")
_GUESS = re.compile(r"(?<=\d) \(a guess(?:, (\d+%) by the priors)?\)")


def shown_options(seat: Seat) -> list[str]:
    return _shown(seat, seat.options)


def shown_picks(seat: Seat) -> str:
    return " → ".join(pick.removesuffix(" (known)") for pick in _shown(seat, seat.picks))


def _shown(seat: Seat, options: Sequence[str]) -> list[str]:
    """There can be two dozen guesses at a move. Written short, they fit a phone and a projector."""
    named = map(option_namer(seat.run, seat.paused), options) if seat.paused else ()
    moves = (_MOVE.subn(r"\1 to \2", each) for each in named)
    return [_GUESS.sub(r"? \1", each).strip() if is_move else each for each, is_move in moves]


def shown_targets(seat: Seat) -> dict[str, str]:
    shown = dict(zip(seat.options, shown_options(seat), strict=True))
    return {target: shown[option] for target, option in seat.targets.items()}


def seat_page(seat: Seat, player: str, quiz: QuizData | None, news: str = "") -> tuple[PageData, PlayerData]:
    """`news` comes before the rest of the text."""
    data = player_data([with_draft(seat.run, seat.menu, seat.picks, player)])
    text = "\n\n".join(filter(None, [news, *_state(seat)]))
    last = len(data["clocks"][0]["ticks"]) - 1
    return {
        "title": _title(seat),
        "text": text,
        "runs": 0,
        "step": last,
        "start": None,
        "panel": None,
        "quiz": quiz,
    }, data


def last_step(seat: Seat) -> int:
    return len(story_of(with_draft(seat.run, seat.menu, seat.picks, "")).steps) - 1


def _title(seat: Seat) -> str:
    if seat.paused is None:
        return "✓ Solved" if seat.run.success else "✕ Not solved"
    began = seat.run.last(Began)
    return f"Plan {seat.paused.number}: {began.goal}" if began else heading(seat.run, seat.paused)


def _state(seat: Seat) -> list[str]:
    """What the picture does not show, and the next click depends on."""
    run, paused = seat.run, seat.paused
    if paused is None:
        cost = cost_of(run)
        failed = f" and **{counted(cost.failed, 'failed attempt')}**" if run.last(Began) else ""
        return [f"It took **{counted(cost.calls, 'call')}**{failed}.", run.finished.reason if run.finished else ""]
    began, failure, frame = run.last(Began), fresh_failure(run), table_top(run, paused, seat.picks)
    towers = "; ".join(" on ".join(reversed(tower)) for tower in frame.towers if tower) if frame else ""
    return [
        f"**✕ Attempt {failure.attempt} failed.** {failure.reason}" if failure else "",
        f"**On the table:** {towers or 'nothing'}. **In the hand:** {frame.held or 'nothing'}." if frame else "",
        seat.menu.hint if seat.menu else "",
        "" if began else f"**The task.** {task_text(run)}",
    ]
