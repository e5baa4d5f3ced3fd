"""The rows of a task file, in any of the benchmark's shapes."""

import ast
import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from htp_core import limits
from htp_core.domains.entries import first_id
from htp_core.domains.travel import query_parser
from htp_core.domains.travel.database import load_database
from htp_core.domains.travel.reference import is_reference, read_reference
from htp_core.domains.travel.request import Request
from htp_core.domains.travel.sandbox import Sandbox
from htp_core.errors import InputError
from htp_core.files import (
    Unusable,
    attempt,
    check_length,
    column_name,
    folded,
    parse_rows,
    plain_number,
    plain_punctuation,
    read_data,
    required,
    some_usable,
    table_rows,
    usable,
)
from htp_core.runs import describe

Record = tuple[str, Any]
"""A row's place in its file, and its cells, which may be `Unusable`."""

_NEEDS = ("org", "dest", "days", "query")
_DATE = re.compile(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?!\d)")
_REFERENCE_SUFFIX = "_ref_info.jsonl"


@dataclass(frozen=True)
class Entry:
    id: str
    place: str
    query: str
    request: Request
    reference: Sandbox | None


def parse_file(text: str, name: str) -> list[Record]:
    """The rows of CSV, JSON or JSON Lines."""
    if not text.lstrip().startswith(("{", "[", "null", "```", "//")) and not re.match(r'.*\n\{"', text):
        return [(f"{name}, line {line}", cells) for line, cells in table_rows(text, name, _NEEDS)]
    return numbered(parse_rows(text, name), name)


def numbered(rows: Sequence[Any], name: str) -> list[Record]:
    return [(f"{name}, record {number}", record) for number, record in enumerate(rows, 1)]


def read_entries(path: Path, database: Path | None) -> list[Entry | Unusable]:
    """The tasks in a file, joined by row with a `*_ref_info.jsonl` of the same split where they need one."""
    records, references = _objects(path), None
    first = usable(record for _, record in records)[0]
    if is_reference(first):
        references, records = records, _objects(_queries_beside(path))
    elif not any(column_name(key) == "reference_information" for key in first):
        name = path.name.split(".")[0].removesuffix("_queries") + _REFERENCE_SUFFIX
        found = (folder / name for folder in (path.parent, database) if folder and (folder / name).is_file())
        references = _objects(beside) if (beside := next(found, None)) else None
    if references and len(references) != len(records):
        raise InputError(
            f"{references[-1][0]}: the reference information is joined with the tasks by row, "
            f"but it has {len(references)} rows and there are {len(records)} tasks."
        )
    states = load_database(database).states if database else {}
    places = dict.fromkeys([*states.values(), *states])
    entries: list[Entry | Unusable] = []
    ids = set()
    for row, (place, record) in enumerate(records, 1):
        cells = {} if isinstance(record, Unusable) else {column_name(key): cell for key, cell in record.items()}
        id = first_id(map(cells.get, ("idx", "id"))) or str(row)
        entry = attempt(id, _entry, id, place, record, references[row - 1] if references else None)
        if id in ids:
            entry = Unusable(id, f"{place}: an earlier task has the id {id} too.")
        elif isinstance(entry, Entry):
            ids.add(id)
            entry = replace(entry, request=entry.request.spelled_as(places)) if places else entry
        entries.append(entry)
    return some_usable(entries)


def nested(cell: Any, place: str, column: str) -> Any:
    """The value of a cell that holds a Python literal or JSON, or None if it is empty."""
    if not isinstance(cell, str):
        return cell
    if not cell.strip():
        return None
    check_length(cell, limits.CELL_CHARACTERS, f"{place}, {column}")
    for text in (cell.strip(), plain_punctuation(cell.strip())):
        for read in (ast.literal_eval, json.loads):
            try:
                return read(text)
            except (ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
                continue
    raise InputError(f"{place}: {column} is neither a Python literal nor JSON. A spreadsheet may have cut it short.")


def _objects(path: Path) -> list[Record]:
    records = []
    for place, record in parse_file(read_data(path), path.name):
        if isinstance(record, dict | Unusable):
            records.append((place, record))
        elif record is not None:
            records.append((place, Unusable("", f"{place}: expected an object with {', '.join(_NEEDS)}.")))
    if not some_usable([record for _, record in records]):
        raise InputError(f"{path.name}: there is no task in it.")
    return records


def _queries_beside(path: Path) -> Path:
    split = path.name.split(".")[0].removesuffix("_ref_info")
    for name in (f"{split}.csv", f"{split}_queries.jsonl", f"{split}.jsonl", f"{split}.parquet"):
        if name != path.name and path.with_name(name).is_file():
            return path.with_name(name)
    raise InputError(f"{path.name}: this is reference information with no queries. Put {split}.csv beside it.")


def _entry(id: str, place: str, record: Mapping[str, Any] | Unusable, joined: Record | None) -> Entry:
    given = required(record).items()
    cells = {column_name(key): cell.strip() if isinstance(cell, str) else cell for key, cell in given}
    cells = {column: cell for column, cell in cells.items() if cell not in (None, "")}
    if missing := [column for column in _NEEDS if column not in cells]:
        raise InputError(f"{place}: a TravelPlanner task needs {', '.join(missing)}.")
    if twice := [column for column in cells if f"{column}_2" in cells and column in Request.model_fields]:
        raise InputError(f"{place}: two columns are called {twice[0]}. Remove or rename one.")
    request = _request(cells, place)
    where, information = joined or (place, nested(cells.get("reference_information"), place, "reference_information"))
    if joined and not any(folded(f"from {request.org} to") in folded(title) for title in required(information)):
        raise InputError(f"{where}: this is not the reference information of {place}, which leaves {request.org}.")
    request, reference = read_reference(information, request, where) if information else (request, None)
    return Entry(id, place, str(cells["query"]), request, reference)


def _dates(cell: object, place: str) -> list[str]:
    """Flights are matched by date, so a date in any other order would silently find none."""
    dates = nested(cell, place, "date") or []
    written = []
    for date in dates if isinstance(dates, list | tuple) else [dates]:
        text = str(date).strip()
        if found := _DATE.match(text):
            text = f"{found[1]}-{found[2]:0>2}-{found[3]:0>2}"
        elif len(re.findall(r"\d+", text)) > 1:
            raise InputError(f"{place}: write the date '{text[:40]}' with its year first, as in 2022-03-16.")
        written.append(text)
    return written


def _request(cells: Mapping[str, Any], place: str) -> Request:
    query = str(cells["query"])
    check_length(query, limits.TASK_CHARACTERS, f"{place}, query")
    given = nested(cells["local_constraint"], place, "local_constraint") if "local_constraint" in cells else None
    if not isinstance(given, dict | None):
        raise InputError(f"{place}: local_constraint must name its constraints, as in {{'house rule': 'pets'}}.")
    asked = {
        column_name(str(key)): value
        for key, value in (query_parser.constraints(query) if given is None else given).items()
    }
    fields = {
        key: str(asked[key]).strip().lower() for key in ("house_rule", "room_type", "transportation") if asked.get(key)
    }
    budget = cells.get("budget", query_parser.budget(query))
    if budget is None:
        raise InputError(f"{place}: there is no budget, in a column or in the query.")
    if re.search(r"\d\.\d{3}$", str(budget)):
        raise InputError(f"{place}: the budget {budget} is ambiguous. Write it without a point between thousands.")
    cities = {"5": 2, "7": 3}.get(str(cells["days"]).removesuffix(".0"), 1)
    try:
        return Request.model_validate(
            fields
            | {column: " ".join(str(cells[column]).split()) for column in ("org", "dest", "days")}
            | {
                "visiting_city_number": cells.get("visiting_city_number", cities),
                "date": _dates(cells.get("date"), place),
                "people_number": cells.get("people_number", query_parser.party_size(query)),
                "budget": plain_number(str(budget)),
                "cuisine": query_parser.cuisines(asked.get("cuisine")),
                "inferred": given is None or not {"people_number", "budget"} <= set(cells),
            }
        )
    except ValidationError as error:
        raise InputError(f"{place}: {describe(error)}.") from error
