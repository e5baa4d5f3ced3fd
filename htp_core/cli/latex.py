"""A report as LaTeX to paste into a paper. It is all ASCII, and needs only booktabs and graphicx."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from textwrap import wrap

from htp_core.analysis.tables import Table
from htp_core.cli.latex_text import escaped
from htp_core.cli.prose import parts_of

_PREAMBLE = r"% Needs \usepackage{booktabs,graphicx}"
_FITTED = r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%"
_LINE_CHARACTERS = 85
"""A table that is wider has its intervals under its figures, and its long texts wrapped, before it is shrunk."""
_CELL_CHARACTERS, _HEADING_CHARACTERS = 30, 12
_PAGE_LINES = 36
_FLOATS = 16
"""LaTeX stops if too many tables wait for a place."""
_INTERVAL = re.compile(r" (?=[\[(]|against )")


def blocks(sections: Iterable[Table | str]) -> Iterator[str]:
    yield _PREAMBLE
    floats = 0
    for section in sections:
        if isinstance(section, str):
            yield from _sentences(section)
            continue
        for table in _floats(section):
            floats += 1
            yield table + "\n\\clearpage" * (floats % _FLOATS == 0)


def _floats(table: Table) -> Iterator[str]:
    """A table that is longer than a page goes on in another."""
    longest = [max(map(len, column)) for column in zip(*table.cells, strict=True)]
    is_wide = sum(max(each, _HEADING_CHARACTERS // 2) + 2 for each in longest) > _LINE_CHARACTERS
    breaks = [_figure_lines if figure else _text_lines for figure in table.figures]
    rows = [
        [lines(cell) if is_wide else [cell] for lines, cell in zip(breaks, row, strict=True)] for row in table.cells
    ]
    headings = [
        wrap(
            heading, max(_HEADING_CHARACTERS, *(len(line) for cell in column for line in cell)), break_long_words=False
        )
        for heading, column in zip(table.headings, zip(*rows, strict=True), strict=True)
    ]
    aligns = "".join("r" if figure else "l" for figure in table.figures)
    pages, room, last = [list[str]()], _PAGE_LINES, ""
    for group, row in zip(table.groups or [""] * len(rows), rows, strict=True):
        if (height := max(map(len, row))) > room and pages[-1]:
            pages, room, last = [*pages, []], _PAGE_LINES, ""
        if group != last:
            name = _cell(_text_lines(group, _LINE_CHARACTERS), "l", "t")
            pages[-1] += [r"\midrule"] * bool(pages[-1]) + [rf"\multicolumn{{{len(row)}}}{{l}}{{\itshape {name}}} \\"]
            room, last = room - 1, group
        pages[-1].append(_row(row, aligns, "t"))
        room -= height
    for number, body in enumerate(pages):
        part = replace(table, note=table.note * (body is pages[-1]))
        yield _float(part, " (continued)" * bool(number), aligns, [_row(headings, aligns, "b"), r"\midrule", *body])


def _float(table: Table, more: str, aligns: str, body: Sequence[str]) -> str:
    notes = [rf"{escaped(line)}\par" for line in table.note.splitlines()]
    lines = [
        r"\begin{table}[htbp]",
        r"\centering\small",
        rf"\caption{{{escaped(table.caption + more)}}}",
        r"\smallskip",
        _FITTED,
        rf"\begin{{tabular}}{{{aligns}}}",
        r"\toprule",
        *body,
        r"\bottomrule",
        r"\end{tabular}}",
        *([r"\par\smallskip\footnotesize\raggedright", *notes] if notes else []),
        r"\end{table}",
    ]
    return "\n".join(lines)


def _figure_lines(cell: str) -> list[str]:
    return _INTERVAL.split(cell, maxsplit=1)


def _text_lines(cell: str, width: int = _CELL_CHARACTERS) -> list[str]:
    return wrap(cell, width, break_on_hyphens=False) or [""]


def _row(cells: Sequence[Sequence[str]], aligns: str, anchor: str) -> str:
    return " & ".join(_cell(lines, align, anchor) for lines, align in zip(cells, aligns, strict=True)) + r" \\"


def _cell(lines: Sequence[str], align: str, anchor: str) -> str:
    text = r" \\ ".join(map(escaped, lines))
    return rf"\begin{{tabular}}[{anchor}]{{@{{}}{align}@{{}}}}{text}\end{{tabular}}" if len(lines) > 1 else text


def _sentences(text: str) -> Iterator[str]:
    for kind, lines in parts_of(text):
        joined = " \\\\\n".join(map(escaped, lines))
        if kind == "paragraph":
            yield rf"\smallskip\noindent {joined}"
        else:
            font = r"\ttfamily" * (kind == "command")
            yield "\n".join([rf"\begin{{quote}}\small\raggedright{font}", joined, r"\end{quote}"])
