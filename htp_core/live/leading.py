"""Leading a lesson or a run: its slides, and the questions that can be put to the room."""

from contextlib import suppress
from pathlib import Path

from htp_core.classroom.votes import Ballot
from htp_core.errors import InputError
from htp_core.lessons.course import PageData, QuizData, quiz_data
from htp_core.lessons.moment import find_moment
from htp_core.lessons.quizzes import QUIZZES, make_quiz
from htp_core.live.activity import Activity, Shown, ballot_of, lesson_of, runs_of, shown
from htp_core.views.payload import player_data, task_text
from htp_core.views.seat import domain_title

_ABOUT_ONE_STEP = ("selected", "branches", "pruned", "chosen", "worked-steps")
"""They make sense only just before that step."""
_GIVES_ANOTHER_AWAY = "hyperchains"


def slide(activity: Activity, folder: Path, ballot: Ballot | None) -> Shown:
    if activity.doing == "run":
        return _run_slide(activity, folder, ballot)
    lesson, index = lesson_of(activity), activity.page
    page, count = lesson["pages"][index], len(lesson["pages"])
    made = shown(
        activity, f"Page {index + 1} of {count} · {lesson['title']}", page, lesson["runs"][page["runs"]], ballot
    )
    made.slide.update({"has_earlier": index > 0, "has_later": index + 1 < count})
    return made


def _run_slide(activity: Activity, folder: Path, ballot: Ballot | None) -> Shown:
    """For a run, `page` is the step at which it stands when no question is asked."""
    runs = runs_of(activity, folder)
    title = domain_title(runs[0].header.task.domain)
    page = PageData(title=title, text=task_text(runs[0]), runs=0, step=activity.page, start=None, panel=None, quiz=None)
    return shown(activity, title, page, player_data(runs), ballot)


def turned_to(activity: Activity, index: int) -> tuple[Activity, Ballot | None]:
    """A lesson on one of its pages. The player plays on to it only from the page before."""
    turned = activity.model_copy(update={"page": index})
    page = lesson_of(turned)["pages"][index]
    ballot = ballot_of(page["quiz"], [activity.id, index], page["step"]) if page["quiz"] else None
    return turned.model_copy(update={"start": page["start"] if index > activity.page else None}), ballot


def predictions(activity: Activity, folder: Path, step: int) -> dict[str, tuple[QuizData, int]]:
    """What the room can be asked from this step of a run on, by the names that lessons use, and at which step."""
    now, found = find_moment(runs_of(activity, folder), 0, str(step)), {}
    for name in QUIZZES:
        with suppress(InputError):
            quiz = make_quiz(name, now)
            needs_rivals = name.startswith("fewest") and len(now.runs) == 1
            if len(quiz.options) > 1 and quiz.reveal > step and not needs_rivals and name != _GIVES_ANOTHER_AWAY:
                found[name] = quiz_data(quiz), quiz.reveal - 1 if name in _ABOUT_ONE_STEP else step
    return found
