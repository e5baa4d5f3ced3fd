"""The player's modules as one script and one style sheet, which run alike in the app and from a file."""

import re
from functools import cache
from pathlib import Path

_FOLDER = Path(__file__).with_name("player")
_IMPORT = re.compile(r'^import \{[^}]*\} from "([^"]+)";\n', re.MULTILINE)


@cache
def script() -> str:
    """Defines `mountPlayer`. The modules share one scope, so their top-level names must differ."""
    sources: dict[Path, str] = {}

    def include(path: Path) -> None:
        if path not in sources:
            source = path.read_text(encoding="utf-8")
            for imported in _IMPORT.findall(source):
                include((path.parent / imported).resolve())
            sources[path] = re.sub(r"^export ", "", _IMPORT.sub("", source), flags=re.MULTILINE)

    include((_FOLDER / "player.js").resolve())
    return "\n".join(sources.values())


@cache
def styles() -> str:
    sheets = sorted(_FOLDER.rglob("*.css"), key=lambda path: (len(path.parts), path.name))
    return "\n".join(sheet.read_text(encoding="utf-8") for sheet in sheets)
