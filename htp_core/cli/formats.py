"""A report's tables and sentences in each of the formats that `--format` names."""

from collections.abc import Callable, Iterable, Iterator

from htp_core.analysis.tables import Table
from htp_core.cli import latex, markdown
from htp_core.cli.grouped_table import say_grouped
from htp_core.cli.terminal import say, say_table

Sections = Iterable[Table | str]


def _as_text(sections: Sections) -> None:
    for section in sections:
        if isinstance(section, str):
            say(f"{section}\n")
            continue
        say(section.title)
        if section.groups:
            say_grouped(section)
        else:
            say_table(section.headings, section.cells)
        say(section.note and f"{section.note}\n")


def _in_blocks(blocks: Callable[[Sections], Iterator[str]]) -> Callable[[Sections], None]:
    return lambda sections: say("\n\n".join(blocks(sections)))


_FORMATS = {"text": _as_text, "markdown": _in_blocks(markdown.blocks), "latex": _in_blocks(latex.blocks)}


def say_report(sections: Sections, format: str) -> None:
    _FORMATS[format](each for each in sections if isinstance(each, str) or each.rows)
