"""Grading one student's pile. Every figure comes from a replay, and none from what a file says of itself."""

import time
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field, replace

from pydantic import JsonValue

from htp_core.errors import InputError
from htp_core.experiments.audit import Audit, Check, audit
from htp_core.experiments.authorship import Authors, authors_of
from htp_core.experiments.summary import shown_fields
from htp_core.files import Unusable
from htp_core.homework import dealing
from htp_core.homework.assignment import Assignment
from htp_core.homework.collecting import Paper, Pile, resemble
from htp_core.homework.hand_in import HandIn
from htp_core.phrases import counted, listed, shortened
from htp_core.runs import Header, Run, fingerprint
from htp_core.runs.events.common import Answered
from htp_core.runs.replay import Outcome
from htp_core.version import __version__

SECONDS_A_FILE = 60.0
"""After that, the other runs of a hand-in are left unchecked."""


@dataclass(frozen=True)
class Marked:
    """What became of one run."""

    fields: dict[str, JsonValue]
    """The keys of `htp show`, from the replay."""
    id: str
    """Empty for a run of format 1, whose id is not its own."""
    created: float
    check: Check
    authors: Authors
    findings: tuple[str, ...]
    slot: tuple[int, int] | None = None
    """The assignment's task and the try, if it claims to be one."""
    outcome: str = ""
    goal_met: bool | None = None
    """None without an assignment, and where nobody can tell."""

    @property
    def title(self) -> str:
        return "Task {}, try {}".format(*self.slot) if self.slot else f"Run {shortened(str(self.fields['file']), 60)}"

    def refused(self, finding: str) -> "Marked":
        return replace(self, findings=(*self.findings, finding), goal_met=False if self.slot else self.goal_met)

    def as_json(self, student: str) -> dict[str, JsonValue]:
        authors = {f"{name}_answers": count for name, count in asdict(self.authors).items()}
        task, attempt = self.slot or (None, None)
        return {
            **{name: value for name, value in self.fields.items() if name != "file"},
            "student": student or None,
            "check": self.check,
            "findings": list(self.findings),
            **authors,
            "homework_task": task,
            "try": attempt,
            "goal_met": self.goal_met,
        }


@dataclass
class Graded:
    pile: Pile
    runs: list[Marked] = field(default_factory=list)
    hand_in: HandIn | None = None
    """The latest, whose answers count."""
    notes: list[str] = field(default_factory=list)


def grade(pile: Pile, assignment: Assignment | None) -> Graded:
    graded, seen = Graded(pile), set()
    graded.notes += [f"A file could not be read. {paper.problem}" for paper in pile.papers if paper.problem]
    papers = [paper for paper in pile.papers if _belongs(paper, assignment, graded)]
    hand_ins = [paper.hand_in for paper in papers if paper.hand_in]
    own = [each for each in hand_ins if pile.id or each.student.casefold() == pile.name.casefold()]
    graded.hand_in = max(own, key=lambda each: each.handed_in, default=None)
    for other in dict.fromkeys(each.student for each in hand_ins if each not in own):
        graded.notes.append(f"They also sent a hand-in under the name {other}.")
    if pile.sender and any(map(str.isalpha, pile.sender)) and own and not resemble(pile.name, pile.sender):
        graded.notes.append(f"It was sent by {pile.sender}, under the name {pile.name}.")
    for paper in sorted(papers, key=lambda each: each.hand_in.handed_in.timestamp() if each.hand_in else 0):
        end = time.monotonic() + SECONDS_A_FILE
        for run in _runs_in(paper, graded.notes):
            if (content := _content_of(run)) not in seen:
                seen.add(content)
                graded.runs.append(_mark(run, pile.name, assignment, has_time=time.monotonic() < end))
    graded.runs = _first_at_each_task(graded.runs)
    return graded


def mark_copies(everyone: list[Graded]) -> None:
    """A run's id is random, so two students who hold the same one hold a copy."""
    holders: dict[str, list[Graded]] = {}
    for graded in everyone:
        for id in {run.id for run in graded.runs if run.id and graded.pile.name}:
            holders.setdefault(id, []).append(graded)
    copiers = []
    for graded in everyone:
        for index, run in enumerate(graded.runs):
            if others := [other.pile for other in holders.get(run.id, ()) if other is not graded]:
                said = f"The same run was sent by {listed([pile.sender or pile.name for pile in others])}."
                is_the_copy = not _is_sent_by_its_author(graded.pile) and any(map(_is_sent_by_its_author, others))
                graded.runs[index] = run.refused(said) if is_the_copy else replace(run, findings=(*run.findings, said))
                if is_the_copy and any(pile.name == graded.pile.name for pile in others):
                    copiers.append(graded)
    for graded in copiers:  # under the author's name, their row could be taken for the author's
        graded.hand_in, graded.pile = None, replace(graded.pile, name=graded.pile.sender)


def _is_sent_by_its_author(pile: Pile) -> bool:
    return not pile.sender or resemble(pile.name, pile.sender)


def _belongs(paper: Paper, assignment: Assignment | None, graded: Graded) -> bool:
    """A hand-in with the same title is graded even if its key differs: then its tasks show what was changed."""
    if not (assignment and paper.hand_in) or paper.hand_in.assignment == assignment.key:
        return True
    if graded.pile.id:
        return False
    if paper.hand_in.title == assignment.title:
        graded.notes.append(f"{paper.path.name} was done on a file with another seed or other tasks.")
        return True
    graded.notes.append(f"{paper.path.name} is for another assignment: {shortened(paper.hand_in.title, 100)}.")
    return False


def _runs_in(paper: Paper, notes: list[str]) -> Iterator[Run]:
    try:
        for run in paper.runs():
            if isinstance(run, Unusable):
                notes.append(f"A run could not be read. {run.cause}")
            else:
                yield run
    except InputError as error:
        notes.append(f"A file could not be read. {error}")


def _content_of(run: Run) -> str:
    """The same for a copy that an editor has saved anew."""
    return fingerprint([each.model_dump(mode="json") for each in (run.header, *run.events)])


def _mark(run: Run, student: str, assignment: Assignment | None, has_time: bool) -> Marked:
    header, slot = run.header, dealing.slot_of(run.header.task)
    if has_time:
        result = audit(run, older_methods=slot is None)
    else:
        result = Audit(
            "could not be checked", None, authors_of(run), ("The file's other runs took too long to replay.",)
        )
    marked = Marked(
        fields=_fields(run, result),
        id=header.id if header.format > 1 else "",
        created=header.created.timestamp() if header.created.tzinfo else 0,
        check=result.check,
        authors=result.authors,
        findings=(*result.findings, *_on_relabelling(result.authors)),
        slot=slot,
    )
    if assignment is None:
        return marked
    if slot is None or not (student and 1 <= slot[0] <= len(assignment.task)):
        return replace(marked, slot=None, findings=(*marked.findings, "It is no task of this assignment."))
    problem = assignment.task[slot[0] - 1]
    if not 1 <= slot[1] <= problem.tries:
        return marked.refused(f"The task allows {counted(problem.tries, 'try', 'tries')}.")
    marked = replace(marked, outcome=problem.outcome(result.replayed) if result.replayed else "")
    try:
        dealt = dealing.header_of(assignment, student, *slot)
    except InputError as error:
        return replace(marked, check="could not be checked", findings=(*marked.findings, str(error)))
    if unlike := _unlike(header, dealt, student, run):
        if header.product != __version__:
            said = f"{unlike} It was made with version {shortened(header.product, 20)}, which may deal other tasks."
            return replace(marked, check="could not be checked", findings=(*marked.findings, said))
        return replace(marked, check="altered").refused(unlike)
    if result.replayed is None:
        return marked
    marked = replace(marked, goal_met=result.check == "honest" and problem.is_met_by(result.replayed))
    for finding in _not_their_own(header, result.authors):
        marked = marked.refused(finding)
    return marked


def _fields(stored: Run, result: Audit) -> dict[str, JsonValue]:
    run = result.replayed or stored
    fields = shown_fields(Outcome(run)) | {"stored_success": stored.success}
    if result.replayed is None:
        fields |= {"success": None, "status": "unchecked", "reason": result.findings[0]}
    return fields | {"file": stored.path.name if stored.path else ""}


def _on_relabelling(authors: Authors) -> list[str]:
    said = (
        f"{counted(authors.relabelled, 'answer')} marked as manual: in the rules' very words, or from a model's server."
    )
    return [said] * bool(authors.relabelled)


def _unlike(header: Header, dealt: Header, student: str, run: Run) -> str:
    """How a run's beginning differs from the one that was dealt."""
    if header.task != dealt.task:
        people = [header.answerer, *(answer.by for answer in run.all(Answered))]
        other = next((who.name for who in people if who.name and who.name.casefold() != student.casefold()), "")
        if header.task.public() == dealt.task.public():
            return "Its map is not the one that was dealt."
        return "Its task is not the one that was dealt to them." + f" It bears the name {other[:100]}." * bool(other)
    if (header.settings, header.seed, header.repeat) != (dealt.settings, dealt.seed, dealt.repeat):
        return "Its settings are not the assignment's."
    return ""


def _not_their_own(header: Header, authors: Authors) -> Iterator[str]:
    if header.parent:
        yield f"It is a fork of an earlier run, and inherits {counted(authors.inherited, 'answer')}."
    for count, who in (authors.rules, "The rules"), (authors.model, "A model"):
        if count:
            yield f"{who} gave {counted(count, 'answer')}."


def _first_at_each_task(runs: list[Marked]) -> list[Marked]:
    """Whoever plays the same dealt task again knows it. A run and an unfinished state of it are one try."""
    ended = {run.id for run in runs if run.fields["success"] is not None}
    first: dict[tuple[int, int], Marked] = {}
    for run in sorted(runs, key=lambda each: each.created):
        if run.slot and run.check == "honest" and (run.fields["success"] is not None or run.id not in ended):
            first.setdefault(run.slot, run)
    marked = [
        run.refused("They had played this very task before.")
        if run.goal_met and run.slot and first.get(run.slot) is not run
        else run
        for run in runs
    ]
    return sorted(marked, key=lambda run: (run.slot is None, run.slot or (0, 0)))
