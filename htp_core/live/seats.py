"""A seat as a page: its question in words, beside its run."""

from htp_core.classroom.seat import Seat, with_draft
from htp_core.lessons.course import PageData, QuizData
from htp_core.runs.events.episodes import Began
from htp_core.views.payload import PlayerData, player_data, task_text
from htp_core.views.seat import fresh_failure, heading, option_namer, table_top


def shown_options(seat: Seat) -> list[str]:
    return list(map(option_namer(seat.run, seat.paused), seat.options)) if seat.paused else []


def shown_picks(seat: Seat) -> list[str]:
    return list(map(option_namer(seat.run, seat.paused), seat.picks)) if seat.paused else []


def shown_targets(seat: Seat) -> dict[str, str]:
    shown = dict(zip(seat.options, shown_options(seat), strict=True))
    return {target: shown[option] for target, option in seat.targets.items()}


def seat_page(seat: Seat, player: str, quiz: QuizData | None, news: str = "") -> tuple[PageData, PlayerData]:
    """`news` comes before the rest of the text."""
    data = player_data([with_draft(seat.run, seat.menu, seat.picks, player)])
    title = heading(seat.run, seat.paused) if seat.paused else "✓ Solved" if seat.run.success else "✕ Not solved"
    text = "\n\n".join(filter(None, [news, *_state(seat)]))
    last = len(data["clocks"][0]["ticks"]) - 1
    return {"title": title, "text": text, "runs": 0, "step": last, "start": None, "panel": None, "quiz": quiz}, data


def _state(seat: Seat) -> list[str]:
    """What the picture does not show, and the next click depends on."""
    run, paused = seat.run, seat.paused
    if paused is None:
        return [run.finished.reason if run.finished else ""]
    began, failure, frame = run.last(Began), fresh_failure(run), table_top(run, paused, seat.picks)
    towers = "; ".join(" on ".join(reversed(tower)) for tower in frame.towers if tower) if frame else ""
    return [
        f"**✕ Attempt {failure.attempt} failed.** {failure.reason}" if failure else "",
        f"**On the table:** {towers or 'nothing'}. **In the hand:** {frame.held or 'nothing'}." if frame else "",
        f"**Goal: {began.goal}.**" if began else "",
        seat.menu.hint if seat.menu else "",
        "" if began else f"**The task.** {task_text(run)}",
    ]
