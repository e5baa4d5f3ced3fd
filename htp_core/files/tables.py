"""CSV as spreadsheets save it: any delimiter, a title above the header, blank rows, any letter case."""

import csv
import io
import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import islice
from pathlib import Path

from htp_core import limits
from htp_core.errors import InputError
from htp_core.files.text import read_text
from htp_core.files.unusable import Unusable, required

_DELIMITERS = ",;\t|"
_HEADER_WITHIN_ROWS = 20
_DECIMAL_POINT = re.compile(r"(?:\d+|[1-9]\d{0,2}(?:[,\s'’]\d{3})+)(?:\.\d+)?")
_DECIMAL_COMMA = re.compile(r"(?:\d+|[1-9]\d{0,2}(?:[.\s]\d{3})+),\d+")

Row = tuple[int, dict[str, str]]
"""The line on which a row starts, and its cells by column."""


def read_table(path: Path, needs: Collection[str] = ()) -> list[Row]:
    return parse_table(read_text(path), path.name, needs)


def parse_table(text: str, name: str, needs: Collection[str] = ()) -> list[Row]:
    """The rows under the header, which is the first row that has the columns in `needs`.

    Column names come back in lower case with `_` between words, and `needs` is written the same way.
    """
    return [(line, required(cells)) for line, cells in table_rows(text, name, needs)]


def table_rows(text: str, name: str, needs: Collection[str]) -> list[tuple[int, dict[str, str] | Unusable]]:
    """The same, but a row that is wider than the header is `Unusable`."""
    csv.field_size_limit(limits.FILE_BYTES)
    _check_cells(max(map(text.count, _DELIMITERS)), name)
    try:
        delimiter, header_line = _find_header(text, name, needs)
        rows = [(line, cells) for line, cells in _rows(text, delimiter) if line >= header_line]
    except csv.Error as error:
        raise InputError(f"{name}: not readable as CSV ({error}).") from error
    header = rows[0][1]
    _check_cells(len(header) * len(rows), name)
    columns = _columns([cells for _, cells in rows], needs, f"{name}, line {header_line}")
    table: list[tuple[int, dict[str, str] | Unusable]] = []
    for line, cells in rows[1:]:
        if any(cell.strip() for cell in cells[len(header) :]):
            cause = f"{name}, line {line}: {len(cells)} cells under a header of {len(header)} columns."
            table.append((line, Unusable(str(len(table) + 1), cause)))
        elif cells != header:  # pasted-together files repeat their header
            table.append((line, {column: cells[at] if at < len(cells) else "" for column, at in columns.items()}))
    return table


def column_name(cell: str) -> str:
    return re.sub(r"[\s_-]+", "_", cell.strip().lower())


def plain_number(cell: str) -> str:
    """`$1,200.5`, `1 200,5` and `1.200,5` as `1200.5`. Anything else is left as it is."""
    number = cell.removeprefix("$").removesuffix("$").strip()
    if _DECIMAL_POINT.fullmatch(number):
        return re.sub(r"[,\s'’]", "", number)
    return re.sub(r"[.\s]", "", number).replace(",", ".") if _DECIMAL_COMMA.fullmatch(number) else cell


def _check_cells(count: int, name: str) -> None:
    if count > limits.VALUES:
        raise InputError(f"{name}: more cells than the limit of {limits.VALUES:,}.")


def _columns(rows: Sequence[Sequence[str]], needs: Collection[str], place: str) -> dict[str, int]:
    """Where each column is. A second `price` is `price_2`, and one with neither a name nor a cell is left out."""
    columns: dict[str, int] = {}
    uses = Counter[str]()
    for at, column in enumerate(map(column_name, rows[0])):
        if column in columns and column in needs:
            raise InputError(f"{place}: two columns are called {column}. Remove or rename one.")
        if column or any(cells[at].strip() for cells in rows if at < len(cells)):
            free = column
            while free in columns:
                uses[column] += 1
                free = f"{column}_{uses[column] + 1}"
            columns[free] = at
    return columns


def _rows(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    line = 1
    for cells in reader:
        if any(cell.strip() for cell in cells) and not (line == 1 and cells[0].lower().startswith("sep=")):
            yield line, cells
        line = reader.line_num + 1


def _find_header(text: str, name: str, needs: Collection[str]) -> tuple[str, int]:
    heads = {delimiter: list(islice(_rows(text, delimiter), _HEADER_WITHIN_ROWS)) for delimiter in _DELIMITERS}
    if not heads[","]:
        raise InputError(f"{name}: the file is empty.")
    if needs:
        for delimiter, rows in heads.items():
            for line, cells in rows:
                if set(needs) <= {column_name(cell) for cell in cells}:
                    return delimiter, line
        raise InputError(f"{name}: found no header row with the columns {', '.join(needs)}.")
    # With no names to look for: the delimiter that splits most rows alike, and the first row that fills the table.
    shapes = {key: Counter(len(cells) for _, cells in rows if len(cells) > 1) for key, rows in heads.items()}
    delimiter = max(shapes, key=lambda key: max(((n, width) for width, n in shapes[key].items()), default=(0, 0)))
    filled = [(line, len(cells), sum(bool(cell.strip()) for cell in cells)) for line, cells in heads[delimiter]]
    widest = max(count for _, _, count in filled)
    # A header may leave columns unnamed. To take it for a title would lose it, and make names of the first row.
    return delimiter, next(
        line
        for line, width, count in filled
        if count >= min(widest, max(2, widest // 2 if width >= widest else widest - 1))
    )
