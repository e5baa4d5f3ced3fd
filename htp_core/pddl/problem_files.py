"""Finding PDDL problems: in one file, a folder, a tar archive or a prompt."""

import io
import re
import tarfile
from collections.abc import Collection, Iterator
from pathlib import Path, PurePosixPath

from natsort import natsorted

from htp_core import limits
from htp_core.errors import InputError
from htp_core.files import Unusable, attempt, decode, read_bytes, read_text, unpack_data
from htp_core.pddl.brackets import without_comments

PROBLEM = re.compile(r"\(\s*define\s*\(\s*problem\b")
_DOMAIN = re.compile(r"\(\s*define\s*\(\s*domain\b")
_SUFFIXES = (".pddl", ".pddl.gz")

Texts = dict[str, str | Unusable]


def read_texts(path: Path) -> Texts | str:
    """The PDDL files of a folder or an archive by their paths within it, in order. Or else the text of the file."""
    if path.is_dir():
        texts = dict(_folder(path))
    else:
        data = unpack_data(read_bytes(path), path.name)
        if data[257:262] != b"ustar":
            return decode(data, path.name)
        texts = dict(_archive(data, path.name))
    return {name: texts[name] for name in natsorted(texts)}


def code_of(text: str | Unusable) -> str:
    """In lower case, and without comments."""
    return without_comments(text).lower() if isinstance(text, str) else ""


def is_domain(code: str) -> bool:
    return bool(_DOMAIN.search(code)) and not PROBLEM.search(code)


def ids_of(names: Collection[str], own: Collection[str]) -> dict[str, str]:
    """The id of one of `own` is its file's name, with as many of its folders as tell it apart. Others keep them all."""
    parts = {name: PurePosixPath(stem_of(name)).parts for name in names}
    deepest = max(len(parts[name]) for name in own)
    depth = next((n for n in range(1, deepest) if len({parts[name][-n:] for name in own}) == len(own)), deepest)
    return {name: "/".join(parts[name][-depth:] if name in own else parts[name]) for name in names}


def stem_of(name: str) -> str:
    return re.sub(r"(?:\.pddl)?(?:\.gz)?$", "", name, count=1, flags=re.IGNORECASE)


def problem_in(prompt: str) -> str | None:
    """The last PDDL problem in a prompt, if it has one. An earlier one is a worked example."""
    *before, rest = PROBLEM.split(code_of(prompt))
    if not before:
        return None
    depth = 2
    for bracket in re.finditer("[()]", rest):
        depth += 1 if bracket[0] == "(" else -1
        if depth == 0:
            rest = rest[: bracket.end()]
            break
    return f"(define (problem{rest}"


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
