"""The parts of a report's sentences, which the text format tells apart by their indentation."""

from typing import Literal

Kind = Literal["paragraph", "item", "command"]


def parts_of(text: str) -> list[tuple[Kind, list[str]]]:
    """Each with its lines. Commands in a row are one part, and a line that is indented further continues an item."""
    parts: list[tuple[Kind, list[str]]] = []
    for line in filter(str.strip, text.splitlines()):
        kind: Kind = "command" if line.startswith("  htp ") else "item" if line.startswith(" ") else "paragraph"
        if parts and parts[-1][0] == kind and line.startswith("  "):
            parts[-1][1].append(line.strip())
        else:
            parts.append((kind, [line.strip()]))
    return parts
