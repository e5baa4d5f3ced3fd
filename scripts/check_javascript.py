"""Lint the JavaScript, and check its types against those of the payload, which come from the Python models.

Every file is checked but those that biome.json lists as left out, and those still must import only what exists.
Run `npm install` first.
"""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path
from types import GenericAlias
from typing import Any, NotRequired, get_type_hints

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema
from typing_extensions import TypedDict

from htp_core.lessons.course import LessonData
from htp_core.live.messages import Messages
from htp_core.views.boards import BOARDS
from htp_core.views.diagrams import DIAGRAMS
from htp_core.views.payload import PaneData, PaneStep, PlayerData

ROOT = Path(__file__).resolve().parents[1]
_NO_SUCH_EXPORT = "error TS2305"


class _AsSent(GenerateJsonSchema):
    """A field with a default is sent all the same, and only a class gets a name of its own."""

    def field_is_required(self, field: Any, total: bool) -> bool:
        return field["type"] != "typed-dict-field" or super().field_is_required(field, total)

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def tuple_schema(self, schema: Any) -> dict[str, Any]:
        """Under the older name of the key, which is the one that json2ts reads."""
        return {key.replace("prefixItems", "items"): value for key, value in super().tuple_schema(schema).items()}


def payload_schema() -> dict[str, Any]:
    """`PlayerData`, `LessonData`, and for a board such as "map", `MapPane` and `MapStep`, by its name in `Panes`."""
    panes = {}
    for name, board in BOARDS.items():
        title = name.title().replace("-", "")
        step = _record(f"{title}Step", _keys(PaneStep) | _keys(board.show))
        panes[name] = _record(
            f"{title}Pane", _keys(PaneData) | _keys(board.scene) | {"steps": GenericAlias(list, step)}
        )
    parts = {"data": PlayerData, "lesson": LessonData, "live": Messages, "panes": _record("Panes", panes)}
    parts["diagrams"] = _record("Diagrams", {name: diagram.data for name, diagram in DIAGRAMS.items()})
    whole = TypeAdapter(_record("Payload", parts))
    return whole.json_schema(mode="serialization", schema_generator=_AsSent)


def _keys(record: Any) -> dict[str, Any]:
    optional: Any = NotRequired
    hints = get_type_hints(record).items()
    return {key: optional[hint] if key in record.__optional_keys__ else hint for key, hint in hints}


def _record(name: str, keys: dict[str, Any]) -> Any:
    return TypedDict(name, keys)  # type: ignore[operator]


def _tool(*command: str, given: str = "") -> subprocess.CompletedProcess[str]:
    npx = [shutil.which("npx") or "npx", "--no-install"]
    return subprocess.run([*npx, *command], cwd=ROOT, input=given, stdout=subprocess.PIPE, encoding="utf-8")


def main() -> int:
    types = _tool("json2ts", "--no-additionalProperties", given=json.dumps(payload_schema()))
    types.check_returncode()
    (ROOT / "build").mkdir(exist_ok=True)
    (ROOT / "build" / "payload.d.ts").write_text(types.stdout, encoding="utf-8")

    lint, typing = _tool("biome", "check", "--error-on-warnings"), _tool("tsc", "--pretty", "false")
    listed = json.loads((ROOT / "biome.json").read_text(encoding="utf-8"))["files"]["includes"]
    left_out = tuple(f"{name[1:]}(" for name in listed if name.startswith("!"))
    errors = re.findall(r"^\S.*(?:\n .*)*", typing.stdout, re.MULTILINE)
    ours = [error for error in errors if not error.startswith(left_out) or _NO_SUCH_EXPORT in error]
    print(lint.stdout, *ours, sep="\n")
    return int(bool(lint.returncode or ours or (typing.returncode and not errors)))


if __name__ == "__main__":
    sys.exit(main())
