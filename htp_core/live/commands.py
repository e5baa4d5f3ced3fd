"""What the teacher can do. Each is one public method, which the teacher's page calls by its name."""

import secrets
from typing import Annotated, Literal
from urllib.parse import parse_qs, urlsplit

from pydantic import Field, StringConstraints

from htp_core.classroom import roster
from htp_core.classroom.contest import MOST_MAPS
from htp_core.classroom.exercises import TASKS, first_task
from htp_core.errors import InputError
from htp_core.lessons.course import QuizData
from htp_core.live import leading, together
from htp_core.live.activity import Activity, ballot_of
from htp_core.live.overview import student_with
from htp_core.live.room import Room
from htp_core.phrases import counted

_MOST_OPTIONS = 8
_Line = Annotated[str, StringConstraints(strip_whitespace=True, max_length=300)]


class Commands:
    def __init__(self, room: Room, visitor: str) -> None:
        """`visitor` is the id under which the teacher's browser uses the rest of the app."""
        self._room, self._visitor = room, visitor

    def lead_lesson(self, name: str) -> None:
        begun = Activity(doing="lesson", id=_new_id(), subject=(name,))
        self._room.show(*leading.turned_to(begun, 0))

    def lead_runs(self, references: Annotated[tuple[str, ...], Field(min_length=1)]) -> None:
        self._room.show(Activity(doing="run", id=_new_id(), subject=references))

    def lead_address(self, address: str) -> None:
        """The runs on a page of the app, as the teacher's browser sees them."""
        named = parse_qs(address.strip().partition("?")[2]).get("run")
        if not named:
            raise InputError("That address names no run. Open runs on Hypertree or Episodes, and copy the address.")
        self._room.show(Activity(doing="run", id=_new_id(), subject=tuple(named), owner=self._visitor))

    def lead_model(self, exercise: str, task: Annotated[int, Field(ge=1, le=TASKS)] | None = None) -> None:
        if exercise not in together.OFFERED:
            raise InputError("The room cannot play that exercise.")
        self._room.show(*together.begin(_new_id(), self._room.runs, exercise, task or first_task(exercise)))

    def stop(self) -> None:
        self._room.show(Activity())

    def go_on(self) -> None:
        if left := self._room.state.left:
            self._room.show(left.activity, self._room.votes.ballots.get(left.activity.ballot or ""))

    def step(self, step: Annotated[int, Field(ge=0)]) -> None:
        self._room.change(step=step)

    def turn(self, by: Literal[-1, 1]) -> None:
        room = self._room
        if room.shown and room.shown.slide["has_later" if by > 0 else "has_earlier"]:
            room.show(*leading.turned_to(room.activity, room.activity.page + by))

    def predictions(self) -> dict[str, str]:
        return {name: quiz["ask"] for name, (quiz, _) in self._predictions().items()}

    def ask_prediction(self, name: str) -> None:
        if (found := self._predictions().get(name)) is None:
            raise InputError("That cannot be asked at this step.")
        self._ask(*found)

    def ask_own(self, question: _Line, options: list[_Line]) -> None:
        """A star before an option marks it as right."""
        typed = {text: each.startswith("*") for each in options if (text := each.lstrip("* "))}
        if not question or not 2 <= len(typed) <= _MOST_OPTIONS:
            raise InputError(f"Type a question, and 2 to {_MOST_OPTIONS} different options, one on each line.")
        right, step = [index for index, is_right in enumerate(typed.values()) if is_right], self._room.state.step
        self._ask(
            {"ask": question, "options": list(typed), "right": right, "because": "", "explain": "", "reveal": step},
            step,
        )

    def reveal(self) -> None:
        room = self._room
        if room.ballot and room.activity.doing != "model":
            room.votes.close(room.ballot.id)
            room.show(room.activity.model_copy(update={"start": room.ballot.step}), room.ballot)

    def put_question_away(self) -> None:
        room = self._room
        if room.activity.doing == "run":
            room.show(room.activity.model_copy(update={"page": room.state.step, "start": None}))

    def decide(self, option: int | None = None) -> None:
        """Take the option with most votes. The teacher names one only to settle a tie."""
        room = self._room
        if room.activity.doing != "model" or (ballot := room.ballot) is None:
            return
        room.follow_roster()
        leaders, tally = room.votes.leaders(ballot.id), room.votes.tally(ballot.id)
        if option is None and len(leaders) > 1:
            lead = "It is a tie. Click one of the options with most votes"
            raise InputError(f"{lead if any(tally) else 'Nobody has voted. Click an option'}, or wait for more votes.")
        if (option := leaders[0] if option is None else option) not in leaders:
            raise InputError("Another option has more votes.")
        votes = (
            f"{tally[option]} of {counted(sum(tally), 'vote')}" if any(tally) else "the teacher's pick, with no vote"
        )
        after = together.take(room.activity, room.runs, option, f"**Chosen:** “{ballot.options[option]}”, by {votes}.")
        room.votes.close(ballot.id)
        room.show(*after)

    def leave_to_rules(self, to_the_end: bool = False) -> None:
        room = self._room
        if room.activity.doing == "model":
            room.show(*together.leave_to_rules(room.activity, room.runs, to_the_end))

    def start_contest(self, maps: Annotated[int, Field(ge=1, le=MOST_MAPS)]) -> None:
        if self._room.activity.doing != "contest":  # a second click must not take the maps away again
            self._room.start_contest(maps)

    def resume_contest(self) -> None:
        if self._room.contest:
            self._room.show(Activity(doing="contest"))

    def hide_names(self, hidden: bool) -> None:
        self._room.change(hide_names=hidden)

    def set_address(self, address: _Line) -> None:
        """With none, the server's own is shown again."""
        whole = address if "://" in address or not address else f"http://{address}"
        try:
            is_sound = not whole or (urlsplit(whole).scheme in ("http", "https") and bool(urlsplit(whole).hostname))
        except ValueError:
            is_sound = False
        if not is_sound or " " in whole or "?" in whole:
            raise InputError("Type this computer's address on the room's network, such as 192.168.1.20:8501.")
        self._room.change(address=whole.rstrip("/").removesuffix("/join"))

    def remove_student(self, id: str) -> None:
        self._room.remove(student_with(self._room, id))

    def let_back_in(self, id: str) -> None:
        roster.free_name(student_with(self._room, id))

    def delete_class(self) -> None:
        self._room.delete()

    def _predictions(self) -> dict[str, tuple[QuizData, int]]:
        room = self._room
        return leading.predictions(room.activity, room.runs, room.state.step) if room.activity.doing == "run" else {}

    def _ask(self, quiz: QuizData, step: int) -> None:
        room = self._room
        if room.activity.doing in ("lesson", "run"):
            room.show(room.activity.model_copy(update={"start": None}), ballot_of(quiz, _new_id(), step))


def _new_id() -> str:
    return secrets.token_hex(4)
