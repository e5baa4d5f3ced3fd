"""What a student's own app remembers: the assignment files that they opened, and the name that they typed."""

from contextlib import suppress
from pathlib import Path

from htp_core.classroom.roster import tidy_name
from htp_core.classroom.stored import Stored
from htp_core.errors import InputError
from htp_core.files import decode, read_text
from htp_core.homework.assignment import Assignment, parse_assignment
from htp_core.homework.served import checked
from htp_core.homework.workbook import FOLDER
from htp_core.runs.writing import write_whole


class _Typed(Stored):
    name: str = ""


def keep_file(folder: Path, data: bytes, name: str) -> str:
    """Returns its name in an address. A mended file with the same tasks takes the place of the earlier one."""
    text = decode(data, name)
    key = checked(text, name).key
    write_whole(folder / FOLDER / f"{key}.toml", text.encode())
    return key


def opened_files(folder: Path) -> dict[str, Assignment]:
    found = {}
    for path in sorted((folder / FOLDER).glob("*.toml")):
        with suppress(InputError):  # opening it again mends it
            found[path.stem] = parse_assignment(read_text(path), path.name)
    return found


def typed_name(folder: Path) -> str:
    return (_Typed.read(folder / FOLDER / "name.json") or _Typed()).name


def keep_name(folder: Path, typed: str | None) -> None:
    """None forgets it. The work that was done under it stays."""
    _Typed(name="" if typed is None else tidy_name(typed)).write(folder / FOLDER / "name.json")
