"""JavaScript modules as one script and one style sheet, which run alike in the app and from a file."""

import re
from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]
PLAYER = _PACKAGE / "views" / "player"
_IMPORT = re.compile(r'^import (\{[^}]*\}) from "([^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async )?(?:const|class|function\*?) (\w+))", re.MULTILINE)


@cache
def script(entry: Path = PLAYER / "player.js") -> str:
    """Defines the entry's exports. Each module becomes a function that returns its own, after those that it imports."""
    modules: dict[Path, str] = {}

    def include(path: Path) -> str:
        name = re.sub(r"\W", "_", path.relative_to(_PACKAGE).as_posix())
        if path not in modules:
            source = path.read_text(encoding="utf-8")
            exported = _exports(path)
            source = _IMPORT.sub(lambda m: f"const {m[1]} = {include((path.parent / m[2]).resolve())};", source)
            body = _EXPORT.sub(r"\1", source)
            modules[path] = f"const {name} = (() => {{\n{body}return {{ {exported} }};\n}})();"
        return name

    for drawing in sorted([*PLAYER.glob("*/board.js"), *PLAYER.glob("diagrams/*/diagram.js")]):  # each registers itself
        include(drawing)
    name = include(entry.resolve())
    return "\n".join([*modules.values(), f"const {{ {_exports(entry)} }} = {name};"])


@cache
def styles(folder: Path = PLAYER) -> str:
    sheets = sorted(folder.rglob("*.css"), key=lambda path: (len(path.parts), path.as_posix()))
    return "\n".join(sheet.read_text(encoding="utf-8") for sheet in [PLAYER.with_name("palette.css"), *sheets])


def _exports(module: Path) -> str:
    return ", ".join(found[2] for found in _EXPORT.finditer(module.read_text(encoding="utf-8")))
