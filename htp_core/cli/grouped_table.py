"""A table of our figures and a paper's, for a terminal. A group's name stands on a line above its rows."""

import shutil
import sys
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from textwrap import wrap

from htp_core.analysis.tables import Table
from htp_core.cli.terminal import say

_GAP = 2


def say_grouped(table: Table) -> None:
    room = shutil.get_terminal_size().columns if sys.stdout.isatty() else sys.maxsize
    say("\n\n".join("\n".join(_lines(table, widths)) for widths in _parts(table, room)))


def _parts(table: Table, room: int) -> list[dict[str, int]]:
    """The widths of the columns, by heading. A table that does not fit is cut into parts, each with the names."""
    first, *others = [
        (heading, _GAP + max(*map(len, heading.split()), *(len(row[heading]) for row in table.rows)))
        for heading in table.rows[0]
    ]
    for count in range(1, len(others) + 1):
        size = -(-len(others) // count)
        parts = [dict([first, *others[at : at + size]]) for at in range(0, len(others), size)]
        if all(sum(part.values()) <= room for part in parts):
            break
    return parts


def _lines(table: Table, widths: Mapping[str, int]) -> Iterator[str]:
    def line(cells: Sequence[str]) -> str:
        name, *figures = zip(cells, widths.values(), strict=True)
        return (" " * _GAP + name[0]).ljust(name[1]) + "".join(cell.rjust(width) for cell, width in figures)

    headings = [wrap(heading, width - _GAP) for heading, width in widths.items()]
    for above in range(max(map(len, headings)), 0, -1):
        yield line([words[-above] if above <= len(words) else "" for words in headings]).rstrip()
    yield "─" * sum(widths.values())
    for group, pairs in groupby(zip(table.groups, table.rows, strict=True), key=lambda pair: pair[0]):
        yield group
        yield from (line([row[heading] for heading in widths]) for _, row in pairs)
