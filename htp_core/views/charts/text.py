"""The width of a chart's text, estimated before a browser draws it. Plotly wraps nothing by itself."""

import html
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, replace

_EMS = {" ": 0.2, "iljI.,:;·'": 0.26, "frt()-/": 0.34, "csvxyz": 0.46, "ABCDGHNOPQRU": 0.64, "mwMW%@&…": 0.83}
_LETTER_EMS = {letter: ems for letters, ems in _EMS.items() for letter in letters} | {"\N{NO-BREAK SPACE}": 0.2}
"""Widths in Source Sans, the pages' typeface, as shares of its size."""
_BOLD = 1.07


def escape(text: object) -> str:
    """Plotly reads some HTML, `$` formulas and `%{...}` fields. This shows exactly the text."""
    return html.escape(str(text), quote=False).replace("$", "&#36;").replace("%{", "%&#123;")


@dataclass(frozen=True)
class Font:
    size: int
    tag: str = ""
    """"b" for bold, or "i" for italic."""

    @property
    def bold(self) -> "Font":
        return replace(self, tag="b")

    @property
    def italic(self) -> "Font":
        return replace(self, tag="i")

    @property
    def line(self) -> float:
        """The height of a line, in pixels."""
        return 1.3 * self.size

    def width(self, text: str) -> float:
        return sum(map(_ems, text)) * self.size * (_BOLD if self.tag == "b" else 1)

    def markup(self, text: str) -> str:
        return f"<{self.tag}>{escape(text)}</{self.tag}>" if self.tag else escape(text)

    def wrap(self, text: str, pixels: float) -> list[str]:
        """All of the text, in lines no wider than this. A word that is too long for a line is broken."""
        lines: list[str] = []
        for word in filter(None, text.replace("\n", " ").split(" ")):
            if lines and self.width(f"{lines[-1]} {word}") <= pixels:
                lines[-1] += f" {word}"
                continue
            lines.append("")
            for letter in word:
                if lines[-1] and self.width(lines[-1] + letter) > pixels:
                    lines.append("")
                lines[-1] += letter
        return lines

    def lines(self, text: str, pixels: float) -> list[str]:
        """The wrapped lines, as markup."""
        return [self.markup(line) for line in self.wrap(text, pixels)]

    def spaced(self, ticks: Mapping[float, str], pixels_a_unit: float) -> dict[float, str]:
        """The ticks of a horizontal axis as markup, without those that would touch the one before."""
        kept, free_from = {}, float("-inf")
        for at, text in sorted(ticks.items()):
            half = max(map(self.width, text.split("\n"))) / 2 + 3
            if at * pixels_a_unit - half >= free_from:
                kept[at], free_from = "<br>".join(map(self.markup, text.split("\n"))), at * pixels_a_unit + half
        return kept


def _ems(letter: str) -> float:
    if letter in _LETTER_EMS:
        return _LETTER_EMS[letter]
    return 0.54 if letter.isascii() else 1.0 if unicodedata.east_asian_width(letter) in "WF" else 0.66
