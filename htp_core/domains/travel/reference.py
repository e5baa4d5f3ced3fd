"""A task's reference information: sections of records, or of fixed-width text."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from htp_core.domains.travel.request import Request
from htp_core.domains.travel.rows import Row, read_road, read_rows
from htp_core.domains.travel.sandbox import Flight, Place, Restaurant, Road, Sandbox, Stay
from htp_core.errors import InputError

_CITY_SECTION = re.compile(r"(?:attractions|restaurants|accommodations) in (.+)", re.I)
_JOURNEY_SECTION = re.compile(r"(?:flight|self-driving|taxi) from (.+?) to ", re.I)
_DRIVE = re.compile(r"from (.+?) to ([^,]+), duration: ([^,]+), distance: ([\d,.]+ ?km)")
_HEADING = re.compile(
    r"Flight Number|Average Cost|Aggregate Rating|room type|minimum nights|maximum occupancy|review rate number|\S+",
    re.I,
)
_ROW_NUMBER = re.compile(r"\d+ +")


def read_reference(information: object, request: Request, place: str) -> tuple[Request, Sandbox]:
    """The request as the reference information spells its cities, and the rows."""
    sections = _sections(information, place)
    cities = [found[1].strip() for title in sections if (found := _CITY_SECTION.fullmatch(title))]
    starts = [found[1] for title in sections if (found := _JOURNEY_SECTION.match(title))]
    request = request.spelled_as([*starts, *cities])

    def rows(kind: type[Row], word: str) -> tuple[Row, ...]:
        return tuple(row for title in sections if title.lower().startswith(word) for row in table(kind, title))

    def table(kind: type[Row], title: str) -> list[Row]:
        records = enumerate(_records(sections[title], f"{place}, '{title}'"), 1)
        return read_rows(kind, records, lambda number: f"{place}, '{title}', row {number}")

    if not set(cities) - {request.org} or not (request.tours_a_state or request.dest in cities):
        raise InputError(f"{place}: the reference information has no section such as 'Restaurants in {request.dest}'.")
    if starts and request.org not in starts:
        raise InputError(f"{place}: the reference information has no journey from {request.org}. Is it this task's?")
    return request, Sandbox(
        states={request.org: ""} | dict.fromkeys(cities, request.dest if request.tours_a_state else ""),
        restaurants=rows(Restaurant, "restaurants"),
        stays=rows(Stay, "accommodations"),
        attractions=rows(Place, "attractions"),
        roads=tuple(dict.fromkeys(_roads(sections))),
        flights=rows(Flight, "flight"),
    )


def is_reference(record: Mapping[str, Any]) -> bool:
    """Whether a record is reference information alone, as in `train_ref_info.jsonl`."""
    return any(_CITY_SECTION.fullmatch(title) for title in record)


def _sections(information: object, place: str) -> dict[str, Any]:
    if isinstance(information, dict):
        return {str(title).strip(): content for title, content in information.items()}
    if isinstance(information, list) and all(isinstance(section, dict) for section in information):
        listed = [{str(key).lower(): value for key, value in section.items()} for section in information]
        if all({"description", "content"} <= set(section) for section in listed):
            return {str(section["description"]).strip(): section["content"] for section in listed}
    raise InputError(f"{place}: the reference information must be a list of sections with Description and Content.")


def _records(content: object, place: str) -> list[dict[str, Any]]:
    if isinstance(content, str):
        return _fixed_width(content)
    if isinstance(content, list) and all(isinstance(record, dict) for record in content):
        return content
    raise InputError(f"{place}: expected a table, or a list of records.")


def _fixed_width(text: str) -> list[dict[str, Any]]:
    """A table whose cells end where their headings do. One line alone is a sentence that says there are no rows."""
    header, *lines = [line.rstrip() for line in text.split("\n") if line.strip()] or [""]
    if header.startswith("Empty DataFrame"):
        return []
    if all(_ROW_NUMBER.match(line) for line in lines) and header.startswith(" "):
        lines = [_ROW_NUMBER.sub("", line, count=1) for line in lines]
    # Measured from the right, because only the names on the left hold characters whose length is uncertain.
    ends = {heading[0]: heading.end() - len(header) or None for heading in _HEADING.finditer(header)}
    starts = [None, *ends.values()]
    columns = list(zip(ends, starts, ends.values(), strict=False))
    return [{name: line[start:end].replace("\\n", "\n") for name, start, end in columns} for line in lines]


def _roads(sections: Mapping[str, Any]) -> Iterator[Road]:
    for title, content in sections.items():
        drive = _DRIVE.search(str(content)[:500]) if title.lower().startswith(("self-driving", "taxi")) else None
        if drive and (road := read_road(*drive.groups())):
            yield road
