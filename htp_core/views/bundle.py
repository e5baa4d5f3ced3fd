"""The player's modules as one script and one style sheet, which run alike in the app and from a file."""

import re
from functools import cache
from pathlib import Path

_FOLDER = Path(__file__).with_name("player").resolve()
_IMPORT = re.compile(r'^import (\{[^}]*\}) from "([^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async )?(?:const|class|function\*?) (\w+))", re.MULTILINE)


@cache
def script() -> str:
    """Defines `mountPlayer`. Each module becomes a function that returns its exports, after those that it imports."""
    modules: dict[Path, str] = {}

    def include(path: Path) -> str:
        name = re.sub(r"\W", "_", path.relative_to(_FOLDER).as_posix())
        if path not in modules:
            source = path.read_text(encoding="utf-8")
            exported = ", ".join(found[2] for found in _EXPORT.finditer(source))
            source = _IMPORT.sub(lambda m: f"const {m[1]} = {include((path.parent / m[2]).resolve())};", source)
            body = _EXPORT.sub(r"\1", source)
            modules[path] = f"const {name} = (() => {{\n{body}return {{ {exported} }};\n}})();"
        return name

    for board in sorted(_FOLDER.glob("*/board.js")):  # each registers itself
        include(board)
    entry = include(_FOLDER / "player.js")
    return "\n".join([*modules.values(), f"const {{ mountPlayer }} = {entry};"])


@cache
def styles() -> str:
    sheets = sorted(_FOLDER.rglob("*.css"), key=lambda path: (len(path.parts), path.as_posix()))
    return "\n".join(sheet.read_text(encoding="utf-8") for sheet in sheets)
