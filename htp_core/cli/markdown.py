"""A report as GitHub's Markdown."""

from collections.abc import Iterable, Iterator, Sequence

from htp_core.analysis.tables import Table
from htp_core.cli.prose import parts_of
from htp_core.cli.terminal import harmless
from htp_core.views.markdown_text import inert_line


def blocks(sections: Iterable[Table | str]) -> Iterator[str]:
    for section in sections:
        yield from _sentences(section) if isinstance(section, str) else _table(section)


def escaped(text: str) -> str:
    return inert_line(harmless(text))


def _table(table: Table) -> Iterator[str]:
    yield f"**{escaped(table.caption)}**"
    lines = [_row([*map(escaped, table.headings)]), _row(["---:" if each else ":---" for each in table.figures])]
    for group, rows in table.grouped:
        lines += [_row([f"**{escaped(group)}**", *[""] * (len(table.headings) - 1)])] if group else []
        lines += [_row([*map(escaped, row)]) for row in rows]
    yield "\n".join(lines)
    yield from map(escaped, table.note.splitlines())


def _row(cells: Sequence[str]) -> str:
    return f"| {' | '.join(cells)} |"


def _sentences(text: str) -> Iterator[str]:
    for kind, lines in parts_of(text):
        if kind == "command":
            yield "\n".join(["```", *lines, "```"])
        else:
            yield "- " * (kind == "item") + "\\\n  ".join(map(escaped, lines))
