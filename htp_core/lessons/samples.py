"""The shipped examples: which sample runs to show together, and what to look for in them."""

import tomllib
from functools import cache
from typing import Literal

from htp_core.locations import SAMPLES
from htp_core.runs.events.base import Frozen


class Example(Frozen):
    kind: Literal["plan", "play"]
    group: str
    """The heading that it stands under."""
    title: str
    note: str
    runs: tuple[str, ...]
    """References, as in a page's address."""


@cache
def examples(kind: str) -> list[Example]:
    """The first is the one that a page opens on."""
    catalog = tomllib.loads((SAMPLES / "catalog.toml").read_text(encoding="utf-8"))
    return [example for example in map(Example.model_validate, catalog["example"]) if example.kind == kind]


def grouped_examples(*kinds: str) -> dict[str, list[Example]]:
    groups: dict[str, list[Example]] = {}
    for example in (example for kind in kinds for example in examples(kind)):
        groups.setdefault(example.group, []).append(example)
    return groups
