"""The one room that a server holds: what it is doing, its votes and its contest. All of it is also on the disk."""

import threading
from collections import Counter
from pathlib import Path

from htp_core.classroom import contest, presence, roster
from htp_core.classroom.contest import Contest
from htp_core.classroom.roster import Student
from htp_core.classroom.votes import Ballot, Votes
from htp_core.errors import InputError, RunStopped
from htp_core.live import leading, together
from htp_core.live.activity import Activity, Left, RoomState, Shown
from htp_core.live.messages import Following, StudentView

_FILE = ".room.json"


class Room:
    """Whoever changes it holds `lock`. Reading needs none, since each part is replaced whole."""

    def __init__(self, runs: Path) -> None:
        self.runs, self.folder = runs, roster.class_folder(runs)
        self.lock = threading.RLock()
        self.version = 0
        """It rises with each change."""
        self.stepped_by = ""
        """Which of the teacher's tabs last moved the player. The others follow it."""
        self.sockets: Counter[str] = Counter()
        """How many each visitor has open, by their id."""
        self._load()

    def _load(self) -> None:
        stored = RoomState.read(self.folder / _FILE)
        self.state, self._is_stored = stored or RoomState(), stored is not None
        self.votes, self.contest = Votes(self.folder), Contest.read(self.folder / contest.FILE)
        try:
            self.shown = self._slide(self.state.activity)
        except (InputError, RunStopped):  # its lesson or its run has gone since
            self.state, self.shown = self.state.model_copy(update={"activity": Activity()}), None
        self.version += 1

    def notice_deletion(self) -> None:
        """A command can delete the class while it is being served."""
        if self._is_stored and not (self.folder / _FILE).exists():
            with self.lock:
                self._load()

    @property
    def activity(self) -> Activity:
        return self.state.activity

    @property
    def ballot(self) -> Ballot | None:
        return self.votes.ballots.get(self.activity.ballot or "")

    def change(self, **changes: object) -> None:
        state = self.state.model_copy(update=changes)
        state.write(self.folder / _FILE)
        self.state, self._is_stored = state, True
        self.version += 1

    def show(self, activity: Activity, ballot: Ballot | None = None) -> None:
        """Nothing changes if it cannot be shown."""
        if ballot:
            self.votes.open(ballot)
        activity = activity.model_copy(update={"ballot": ballot.id if ballot else None})
        shown = self._slide(activity)
        page = shown.slide["page"] if shown else None
        self.change(
            left=self._left_for(activity),
            activity=activity,
            step=(page["step"] if page["start"] is None else page["start"]) if page else 0,
        )
        self.shown = shown
        self.version += 1

    def _left_for(self, activity: Activity) -> Left | None:
        """A lesson, a run or an exercise that is broken off can be taken up again."""
        if activity.id == self.activity.id or self.shown is None:
            return None if activity.id else self.state.left
        slide = self.shown.slide
        has_more = slide["has_later"] or self.activity.doing == "run" or (slide["ballot"] and not slide["closed"])
        return Left(activity=self.activity, about=slide["about"]) if has_more else None

    def _slide(self, activity: Activity) -> Shown | None:
        ballot = self.votes.ballots.get(activity.ballot or "")
        if activity.doing in ("lesson", "run"):
            return leading.slide(activity, self.runs, ballot)
        return together.slide(activity, self.runs, ballot) if activity.doing == "model" else None

    def start_contest(self, maps: int) -> None:
        drawn = Contest.drawn(maps)
        drawn.write(self.folder / contest.FILE)
        self.contest = drawn
        self.show(Activity(doing="contest"))

    def vote(self, student: Student, ballot: str, option: int) -> None:
        with self.lock:
            if ballot != self.activity.ballot:
                raise InputError("That vote has closed.")
            self.votes.cast(student, ballot, option)
            self.version += 1
        presence.note(student.folder, presence.Sighting(presence.FOLLOWING))

    def remove(self, student: Student) -> None:
        roster.delete(student.folder)
        self.follow_roster()

    def follow_roster(self) -> None:
        with self.lock:
            self.votes.follow_roster(roster.students(self.folder))
            self.version += 1

    def delete(self) -> None:
        roster.delete(self.folder)
        self._load()

    def following(self, with_tally: bool) -> Following:
        slide = shown.slide if (shown := self.shown) else None
        ballot = slide["ballot"] if slide and (with_tally or slide["closed"]) else None
        tally = self.votes.tally(ballot) if ballot and ballot in self.votes.ballots else None
        return {"doing": self.activity.doing, "slide": slide, "step": self.state.step, "tally": tally}


def student_view(room: Room, student: Student | None, following: Following) -> StudentView:
    """`following` is the same for the whole class. It has a tally only once the vote has closed."""
    if student is None:
        return {
            "doing": "nothing",
            "slide": None,
            "step": 0,
            "tally": None,
            "name": "",
            "chosen": None,
            "contest": None,
        }
    ballot = following["slide"]["ballot"] if following["slide"] else None
    chosen = room.votes.of(student.id).get(ballot or "")
    return {**following, "name": student.name, "chosen": chosen, "contest": room.contest.id if room.contest else None}
