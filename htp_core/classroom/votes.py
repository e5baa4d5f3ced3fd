"""The questions that were put to the room, and each student's one vote on each."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from htp_core.classroom import roster
from htp_core.classroom.roster import Student
from htp_core.classroom.stored import Stored
from htp_core.errors import InputError
from htp_core.runs.events.base import Frozen

_BALLOTS = ".ballots.json"
_CAST = ".votes.json"


class Ballot(Frozen):
    id: str
    ask: str
    options: tuple[str, ...]
    right: tuple[int, ...] = ()
    """Empty where no answer is the right one."""
    because: str = ""
    explain: str = ""
    step: int = 0
    """Where the player stands while the room votes."""
    reveal: int = 0
    """The step that shows the answer."""
    closed: bool = False
    is_move: bool = False
    """It decides what the room does as the model."""


class _Ballots(Stored):
    ballots: tuple[Ballot, ...] = ()


class _Cast(Stored):
    votes: dict[str, int] = {}


class Votes:
    """A student's votes are in their own folder, and go with it. It is for one thread at a time."""

    def __init__(self, of_class: Path) -> None:
        self._folder, self._file = of_class, of_class / _BALLOTS
        self.ballots = {ballot.id: ballot for ballot in (_Ballots.read(self._file) or _Ballots()).ballots}
        self._cast: dict[str, dict[str, int]] = {}
        self.follow_roster(roster.students(of_class))

    def follow_roster(self, students: Sequence[Student]) -> None:
        """Students come and go, and one who is let back in has another id."""
        self._cast = {
            each.id: self._cast[each.id]
            if each.id in self._cast
            else (_Cast.read(each.folder / _CAST) or _Cast()).votes
            for each in students
        }

    def open(self, ballot: Ballot) -> None:
        """One that was put before stays as it is, with its votes."""
        if ballot.id not in self.ballots:
            self._keep(ballot)

    def close(self, id: str) -> None:
        self._keep(self.ballots[id].model_copy(update={"closed": True}))

    def cast(self, student: Student, id: str, option: int) -> None:
        """A later vote replaces an earlier one."""
        ballot = self.ballots.get(id)
        if ballot is None or ballot.closed:
            raise InputError("That vote has closed.")
        if not 0 <= option < len(ballot.options):
            raise InputError("That is not one of the options.")
        if student.id not in self._cast:
            self.follow_roster(roster.students(self._folder))
        votes = self.of(student.id) | {id: option}
        _Cast(votes=votes).write(student.folder / _CAST)
        self._cast[student.id] = votes

    def of(self, student: str) -> dict[str, int]:
        return self._cast.get(student, {})

    def tally(self, id: str) -> list[int]:
        counts = Counter(votes.get(id) for votes in list(self._cast.values()))
        return [counts[option] for option in range(len(self.ballots[id].options))]

    def leaders(self, id: str) -> list[int]:
        """The options with most votes: all of them, if nobody has voted."""
        tally = self.tally(id)
        return [option for option, count in enumerate(tally) if count == max(tally)]

    def _keep(self, ballot: Ballot) -> None:
        ballots = self.ballots | {ballot.id: ballot}
        _Ballots(ballots=tuple(ballots.values())).write(self._file)
        self.ballots = ballots
