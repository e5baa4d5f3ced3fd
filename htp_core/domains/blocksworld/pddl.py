"""PDDL problems: one file, a folder of them, or a tar archive."""

import io
import re
import tarfile
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from natsort import natsorted

from htp_core import limits
from htp_core.domains.blocksworld.statements import make_problem, make_task
from htp_core.domains.blocksworld.vocabulary import DISGUISED, PLAIN, Vocabulary
from htp_core.domains.blocksworld.world import Fact, Problem
from htp_core.errors import InputError
from htp_core.files import (
    Unusable,
    attempt,
    check_length,
    decode,
    read_bytes,
    read_text,
    required,
    some_usable,
    unpack_data,
)
from htp_core.runs import Task

_COMMENT = re.compile(r";[^\n]*")
_PROBLEM = re.compile(r"\(\s*define\s*\(\s*problem\b")
_DOMAIN = re.compile(r"\(\s*define\s*\(\s*domain\b")
_SECTION = re.compile(r"\(\s*:(\w+)")
_ATOM = re.compile(r"\(([^()]*)\)")
_NOT_A_CONJUNCTION = re.compile(r"\(\s*(not|or|forall|exists|imply)[\s(]")
_ARITY = {"on": 2, "handempty": 0}
_SUFFIXES = (".pddl", ".pddl.gz")


def load_pddl(words: Vocabulary, path: Path) -> list[Task | Unusable] | None:
    """The tasks at a path, or None if it holds no PDDL."""
    if path.is_dir():
        return _collection(words, path, dict(_folder(path)))
    data = unpack_data(read_bytes(path), path.name)
    if data[257:262] == b"ustar":
        return _collection(words, path, dict(_archive(data, path.name)))
    text = _code(decode(data, path.name))
    if not text.lstrip().startswith("("):
        return None
    if not _PROBLEM.search(text):
        raise InputError(f"{path.name}: found no (define (problem ...)). A domain file holds no task.")
    return [make_task(words, _problem(words, text, path.name), _stem(path.name), path.name)]


def prompted_problem(words: Vocabulary, prompt: str, place: str) -> Problem | None:
    """The last PDDL problem in a prompt, if it has one. An earlier one is a worked example."""
    *before, rest = _PROBLEM.split(_code(prompt))
    if not before:
        return None
    depth = 2
    for bracket in re.finditer("[()]", rest):
        depth += 1 if bracket[0] == "(" else -1
        if depth == 0:
            rest = rest[: bracket.end()]
            break
    return _problem(words, f"(define (problem{rest}", place)


def _collection(words: Vocabulary, path: Path, texts: dict[str, str | Unusable]) -> list[Task | Unusable]:
    """This domain's problems. An id is the file's name, with as many of its folders as tell it apart."""
    other = DISGUISED if words is PLAIN else PLAIN
    codes = {name: _code(text) if isinstance(text := texts[name], str) else "" for name in natsorted(texts)}
    names = [
        name
        for name, code in codes.items()
        if not _speaks(other, code) and (_PROBLEM.search(code) or not _DOMAIN.search(code))
    ]
    own = {name for name in names if _speaks(words, codes[name])}
    if not own:
        raise InputError(f"{path.name}: holds no PDDL problem for {words.domain}.")
    parts = {name: PurePosixPath(_stem(name)).parts for name in names}
    deepest = max(len(parts[name]) for name in own)
    depth = next((n for n in range(1, deepest) if len({parts[name][-n:] for name in own}) == len(own)), deepest)
    ids = {name: "/".join(parts[name][-depth:] if name in own else parts[name]) for name in names}

    def task(name: str) -> Task:
        required(texts[name])
        if not _PROBLEM.search(codes[name]):
            raise InputError(f"{path.name}, {name}: found no (define (problem ...)).")
        return make_task(words, _problem(words, codes[name], f"{path.name}, {name}"), ids[name], path.name)

    return some_usable([attempt(ids[name], task, name) for name in names])


def _folder(folder: Path) -> Iterator[tuple[str, str | Unusable]]:
    size = 0
    for count, path in enumerate(folder.rglob("*")):
        if _is_pddl(path.name) and path.is_file():
            text = attempt(path.name, read_text, path)
            size += len(text) if isinstance(text, str) else 0
            yield path.relative_to(folder).as_posix(), text
        if count >= limits.FILES or size > limits.UNPACKED_BYTES:
            most = limits.UNPACKED_BYTES // limits.MEGABYTE
            raise InputError(f"{folder.name}: holds more than the limit of {limits.FILES:,} files or {most} MB.")


def _archive(data: bytes, name: str) -> Iterator[tuple[str, str | Unusable]]:
    try:
        with tarfile.open(fileobj=io.BytesIO(data), mode="r:") as archive:
            for count, member in enumerate(archive):
                if count >= limits.FILES:
                    raise InputError(f"{name}: holds more than the limit of {limits.FILES:,} files.")
                wanted = member.isfile() and not member.issparse() and _is_pddl(PurePosixPath(member.name).name)
                if wanted and (file := archive.extractfile(member)):
                    place = f"{name}, {member.name}"
                    yield member.name, attempt(member.name, decode, file.read(), place)
    except tarfile.TarError as error:
        raise InputError(f"{name}: the archive is damaged ({error}).") from error


def _is_pddl(name: str) -> bool:
    return name.lower().endswith(_SUFFIXES) and not name.startswith(".")  # macOS adds ._ files to archives


def _stem(name: str) -> str:
    return re.sub(r"(?:\.pddl)?(?:\.gz)?$", "", name, count=1, flags=re.IGNORECASE)


def _code(text: str) -> str:
    return _COMMENT.sub("", text).lower()


def _speaks(words: Vocabulary, code: str) -> bool:
    """Whether a problem says what is on the table, which every one must, in this vocabulary."""
    return any(words.predicates.get(predicate) == "ontable" for predicate in re.findall(r"\(\s*([\w-]+)", code))


def _problem(words: Vocabulary, code: str, place: str) -> Problem:
    check_length(code, limits.TASK_CHARACTERS, place)
    if code.count("(") != code.count(")"):
        raise InputError(f"{place}: a bracket has no partner.")
    pieces = _SECTION.split(_PROBLEM.split(code)[-1])
    sections = dict(zip(pieces[1::2], pieces[2::2], strict=True))
    start, goal = (_facts(words, sections, section, place) for section in ("init", "goal"))
    # Letters get the names that PlanBench gives them in its text.
    names = words.by_letter
    if all(block in names for fact in (*start, *goal) for block in fact.blocks):
        start, goal = ([Fact(f.kind, tuple(names[b] for b in f.blocks)) for f in facts] for facts in (start, goal))
    return make_problem(words, start, goal, place)


def _facts(words: Vocabulary, sections: dict[str, str], section: str, place: str) -> list[Fact]:
    if section not in sections:
        raise InputError(f"{place}: there is no (:{section} ...).")
    if found := _NOT_A_CONJUNCTION.search(sections[section]):
        raise InputError(f"{place}: ({found[1]} ...) is not supported in (:{section} ...). List plain facts.")
    facts = []
    for atom in _ATOM.findall(sections[section]):
        predicate, *blocks = atom.split() or [""]
        kind = words.predicates.get(predicate)
        well_named = all(re.fullmatch(r"[\w-]{1,40}", block) for block in blocks)
        if kind is None or len(blocks) != _ARITY.get(kind, 1) or not well_named:
            raise InputError(f"{place}: ({atom[:60]}) is not a {words.domain} fact. Is the file for another domain?")
        facts.append(Fact(kind, tuple(blocks)))
    return facts
