"""Finding students' work in whatever folder a teacher has: the class's own, or files as they were sent in."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from htp_core import limits
from htp_core.classroom import roster
from htp_core.errors import InputError
from htp_core.files import Unusable, decode, folded, read_bytes, unpack, visible_files
from htp_core.homework.dealing import slot_of
from htp_core.homework.hand_in import HandIn, is_hand_in, parse_hand_in
from htp_core.homework.workbook import FOLDER, HAND_IN
from htp_core.runs import SUFFIXES, Run, load_run
from htp_core.runs.events.common import Answered
from htp_core.runs.reading import find_runs, is_run_file

_MOODLE = re.compile(r"(.+?)_(\d+)_assignsubmission_")
_CANVAS = re.compile(r"([^\W\d_][^_]*)_(?:LATE_|late_)?(\d{2,})_\d{2,}_")
_ENDING = re.compile(r"(?: ?\(\d+\)|(?: -)? copy)*(?:\.\w{1,5})*$", re.IGNORECASE)
_NOBODY = ("", "a student")
_OURS = (*SUFFIXES, ".json")
_ZIP = b"PK\x03\x04"


@dataclass(frozen=True)
class Paper:
    """One file of a student's. Only its head is kept, since a class's runs need not fit in memory together."""

    path: Path
    name: str
    """The student's name as the file gives it, or nothing."""
    hand_in: HandIn | None = None
    """Without its runs. None for a run file."""
    problem: str = ""
    """Why it cannot be read."""
    is_homework: bool = False
    """Then its tasks were drawn from its name."""
    is_by_hand: bool = False

    def runs(self) -> Iterator[Run | Unusable]:
        if self.hand_in:
            found = parse_hand_in(_text(self.path), self.path.name).read_runs(self.path.name)
            yield from (run if isinstance(run, Unusable) else replace(run, path=self.path) for run in found)
        elif not self.problem:
            yield load_run(self.path)


@dataclass
class Pile:
    """All that one student sent."""

    name: str
    sender: str = ""
    """Whose folder or upload it came in, where the files' places tell."""
    id: str = ""
    """In a live class."""
    papers: list[Paper] = field(default_factory=list)


def collect(folder: Path, with_class_work: bool, skip: Callable[[str], None]) -> list[Pile]:
    """`with_class_work` also takes the runs that students made on the server outside any homework."""
    if not folder.exists():
        raise InputError(f"{folder}: there is no such folder.")
    students = [each for place in (roster.class_folder(folder), folder) for each in roster.students(place)]
    piles = [of_student(student, with_class_work, skip) for student in students]
    theirs = {student.folder.name for student in students if student.folder.parent == folder}
    if folder.is_dir():
        paths = [path for path in visible_files(folder) if path.relative_to(folder).parts[0] not in theirs]
    else:
        paths, folder = [folder], folder.parent
    if len(paths) > limits.FILES:
        raise InputError(f"{folder}: more files than the limit of {limits.FILES:,}.")
    found = {path: read_paper(path, skip) for path in paths if "__MACOSX" not in path.parts}
    papers = list(filter(None, found.values()))
    heard_from = {None, *(_uploader(paper.path.relative_to(folder).parts) for paper in papers)}
    for path in (path for path in found if _uploader(path.relative_to(folder).parts) not in heard_from):
        papers.append(Paper(path, "", problem=f"{path.name} is neither a hand-in nor a run."))  # so they get a row
    return [*piles, *_sorted_by_student(papers, folder)]


def of_student(student: roster.Student, with_class_work: bool, skip: Callable[[str], None]) -> Pile:
    paths = sorted(student.folder.glob(f"{FOLDER}/*/{HAND_IN}"))
    paths += find_runs(student.folder) if with_class_work else []
    return Pile(student.name, id=student.id, papers=[paper for path in paths if (paper := read_paper(path, skip))])


def read_paper(path: Path, skip: Callable[[str], None]) -> Paper | None:
    """Its content tells what it is, whatever it is called. None for a file that is neither a hand-in nor a run."""
    is_ours = path.name.lower().endswith(_OURS)
    try:
        data = unpack(read_bytes(path), path.name)[0]
        if data.startswith(_ZIP) and path.suffix.lower() == ".zip":
            skip(f"{path}: unpack this archive, and grade again.")
            return None
        is_ours = is_ours or is_run_file(data) or is_hand_in(data.replace(b"\x00", b"").decode("latin-1"))
        if is_ours and is_hand_in(text := decode(data, path.name)):
            hand_in = parse_hand_in(text, path.name)
            return Paper(path, hand_in.student, hand_in.model_copy(update={"runs": []}), is_homework=True)
        if is_ours:
            run = load_run(path)
            by_hand = any(answer.by.kind == "manual" for answer in run.all(Answered))
            return Paper(path, _name_in(run), is_homework=bool(slot_of(run.header.task)), is_by_hand=by_hand)
    except InputError as error:
        skip(str(error) if str(path) in str(error) else f"{path.parent / str(error)}")
        return Paper(path, "", problem=str(error)) if is_ours else None
    skip(f"{path}: neither a hand-in nor a run.")
    return None


def resemble(name: str, sender: str) -> bool:
    """Whether they may be one person. Canvas writes Ada Lovelace as lovelaceada."""
    one, other = (re.findall(r"[^\W\d_]+", folded(text)) for text in (name, sender))
    pairs = ((one, "".join(other)), (other, "".join(one)))
    return any(word in letters for words, letters in pairs for word in words if len(word) > 2 or len(words) == 1)


def _text(path: Path) -> str:
    return decode(unpack(read_bytes(path), path.name)[0], path.name)


def _name_in(run: Run) -> str:
    people = [run.header.answerer, *(answer.by for answer in run.all(Answered))]
    names = (who.name for who in reversed(people) if who.kind == "manual" and who.name not in _NOBODY)
    return " ".join(next(names, "").split())[:100]


def _sorted_by_student(papers: list[Paper], folder: Path) -> list[Pile]:
    senders = _senders(papers, folder)
    named: dict[str, str] = {}
    for paper in sorted(papers, key=lambda each: not resemble(each.name, senders[each.path])):
        if paper.name and senders[paper.path] and (paper.is_homework or resemble(paper.name, senders[paper.path])):
            named.setdefault(senders[paper.path], paper.name)
    piles: dict[tuple[str, str], Pile] = {}
    for paper in papers:
        sender = senders[paper.path]
        name = named.get(sender, sender) if sender else paper.name
        key = (sender, "" if sender else name.casefold())
        piles.setdefault(key, Pile(name, sender)).papers.append(paper)
    return sorted(piles.values(), key=lambda pile: (not pile.name, folded(pile.name), pile.sender))


def _senders(papers: list[Paper], folder: Path) -> dict[Path, str]:
    """Sub-folders stand for students unless the names in them say otherwise, as in "late" and "on time"."""
    parts = {paper.path: paper.path.relative_to(folder).parts for paper in papers}
    shared = 0
    while len({each[: shared + 1] for each in parts.values()}) == 1 and all(
        len(e) > shared + 2 for e in parts.values()
    ):
        shared += 1  # an archive often unpacks into one more folder
    tops = {path: each[shared] if len(each) > shared + 1 else "" for path, each in parts.items()}
    names = defaultdict(set)
    for paper in papers:
        if paper.name and tops[paper.path]:
            names[tops[paper.path]].add(paper.name.casefold())
    folders = {tops[paper.path] for paper in papers if paper.name or paper.is_by_hand} - {""}
    alike = sum(any(resemble(name, top) for name in inside) for top, inside in names.items())
    one_each = sum(len(inside) == 1 for inside in names.values())
    distinct = len(set().union(*names.values()))
    are_students = 2 * (alike + len(folders) - len(names)) >= len(folders) or (
        one_each == len(names) > 2 and 2 * distinct > len(names)
    )

    uploaders = {path: _uploader(each) for path, each in parts.items()}
    namesakes = Counter(name for name, _ in filter(None, set(uploaders.values())))

    def sender(paper: Paper) -> str:
        if uploader := uploaders[paper.path]:
            return uploader[0] if namesakes[uploader[0]] == 1 else "{} ({})".format(*uploader)
        if paper.name:
            return tops[paper.path] if are_students else ""
        return tops[paper.path] or (_ENDING.sub("", paper.path.name) if paper.is_by_hand or paper.problem else "")

    return {paper.path: sender(paper) for paper in papers}


def _uploader(parts: tuple[str, ...]) -> tuple[str, str] | None:
    """The name and the number that Moodle or Canvas put into a file's path."""
    found = next(filter(None, (pattern.match(part) for part in parts for pattern in (_MOODLE, _CANVAS))), None)
    return (found[1], found[2]) if found else None
