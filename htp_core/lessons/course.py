"""A lesson as the browser gets it: all its pages, questions and runs at once."""

import re
from collections.abc import Callable

from typing_extensions import TypedDict

from htp_core.errors import InputError, RunStopped
from htp_core.lessons.lesson import Lesson, Page
from htp_core.lessons.moment import Moment
from htp_core.lessons.quizzes import Quiz, make_quiz
from htp_core.runs import Run
from htp_core.views.payload import PlayerData, player_data

_BOLD = re.compile(r"\*\*(.+?)\*\*")
"""A question is all bold, and an option that stood out would be a hint. So there the marks are dropped."""


class QuizData(TypedDict):
    ask: str
    options: list[str]
    right: list[int]
    """Places in `options`. A poll has none."""
    because: str
    """The reason that the runs give. A teacher's own question has none."""
    explain: str
    reveal: int
    """The step of the player that shows the answer."""


class PageData(TypedDict):
    title: str
    text: str
    runs: int
    """A place in the lesson's `runs`."""
    step: int
    start: int | None
    """Where the page before left the player, if it showed the same runs."""
    panel: str | None
    quiz: QuizData | None


class LessonData(TypedDict):
    name: str
    title: str
    minutes: int
    exercise: str | None
    pages: list[PageData]
    runs: list[PlayerData]


def lesson_data(name: str, lesson: Lesson, load: Callable[[str], Run]) -> LessonData:
    """`load` gives the run that a reference names. What is wrong with a page is an `InputError` that names it."""
    starts: dict[tuple[str, ...], Moment] = {}
    pages: list[PageData] = []
    for index, page in enumerate(lesson.page):
        references = lesson.runs_of(index)
        try:
            if references not in starts:
                runs = [load(reference) for reference in references]
                starts[references] = Moment(runs, player_data(runs), 0, 0)
            now = starts[references].at(page.pane - 1, page.at)
            quiz = _quiz_of(page, now)
        except (InputError, RunStopped) as error:
            raise InputError(f"The lesson '{lesson.title}', page {index + 1}: {str(error).rstrip('.')}.") from error
        shown = list(starts).index(references)
        pages.append(
            {
                "title": page.title,
                "text": page.text,
                "runs": shown,
                "step": now.tick,
                "start": _left_at(pages[-1]) if pages and pages[-1]["runs"] == shown else None,
                "panel": page.panel,
                "quiz": quiz_data(quiz, page.explain) if quiz else None,
            }
        )
    return {
        "name": name,
        "title": lesson.title,
        "minutes": lesson.minutes,
        "exercise": lesson.exercise,
        "pages": pages,
        "runs": [start.data for start in starts.values()],
    }


def quiz_data(quiz: Quiz, explain: str = "") -> QuizData:
    return {
        "ask": quiz.ask,
        "options": list(quiz.options),
        "right": [index for index, option in enumerate(quiz.options) if option in quiz.right],
        "because": quiz.because,
        "explain": explain,
        "reveal": quiz.reveal,
    }


def _quiz_of(page: Page, now: Moment) -> Quiz | None:
    if page.predict:
        return make_quiz(page.predict, now)
    if choice := page.choice:
        reveal = now.at(now.pane, page.reveal) if page.reveal else now
        question, *options = (_BOLD.sub(r"\1", each) for each in (choice.question, *choice.options))
        return Quiz(question, options, [options[each] for each in choice.right], "", reveal.tick)
    return None


def _left_at(page: PageData) -> int:
    return page["quiz"]["reveal"] if page["quiz"] else page["step"]
