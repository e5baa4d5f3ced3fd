"""Problems from outside the paper, to start from. Each is a folder of a query, a library and knowledge files."""

from dataclasses import dataclass
from importlib.resources import files

from htp_core.domains.custom.knowledge import read_knowledge


@dataclass(frozen=True)
class Example:
    query: str
    rules: str
    knowledge: tuple[tuple[str, str], ...]


def _read(name: str) -> Example:
    folder = files(__package__) / "problems" / name
    texts = dict(read_knowledge(file.read_bytes(), file.name) for file in folder.iterdir() if file.name[0] != ".")
    query, rules = texts.pop("query.txt"), texts.pop("rules.txt")
    return Example(query, rules + "\n", tuple(sorted(texts.items())))


EXAMPLES = {"A software release": _read("release"), "A short course": _read("course")}
