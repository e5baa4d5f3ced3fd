"""The results that this visitor may see, choosing a set of them, and the way from a row to its run."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from htp_core.analysis.index import Listing, scan
from htp_core.analysis.rows import frame_of
from htp_core.analysis.sets import ResultSet, left_out, result_sets
from htp_core.analysis.shipped import SHIPPED, shipped_sets
from htp_core.analysis.variants import Variant
from htp_core.classroom.visitor import is_within
from htp_core.errors import InputError
from htp_core.runs import Row, fingerprint
from htp_core.ui import references, workspace
from htp_core.ui.results.address import Address

SAMPLE_RUNS = "Sample runs"
_PLACES = {"shipped": SHIPPED, "mine": "Your runs", "shared": "Shared runs", "sample": SAMPLE_RUNS}
_MOST_PROBLEMS_TOLD = 10


@dataclass(frozen=True)
class Sources:
    sets: dict[str, ResultSet[Any]]
    """By their name in an address, which starts with their place. The shipped ones come first."""
    remarks: list[str]
    """On what is in none of them."""

    def pick(self, address: Address, title: Callable[[ResultSet[Any]], str]) -> ResultSet[Any]:
        """The set that the address names. No other is shown in place of one that is gone."""
        name = address.get("results") or next(iter(self.sets))
        titles = {name: f"{each.origin}: {title(each)}" for name, each in self.sets.items()}
        look: dict[str, Any] = {"label_visibility": "collapsed", "placeholder": "Choose results"}
        address.select("Results", "results", titles, name if name in titles else None, **look)
        if name not in titles:
            raise InputError(
                "The results that the address names are not here. Their runs may have been deleted, "
                "or be someone else's. Choose others from the list."
            )
        return self.sets[name]


def sources(kind: str, domain: str = "", listing: Listing | None = None) -> Sources:
    listing, remarks = listing or visible_results(), []
    rows = [row for row in listing.rows if row["kind"] == kind and domain in ("", row["domain"])]
    sets = {set_name("shipped", each.key): each for each in shipped_sets(kind, domain)}
    for place, name in _PLACES.items():
        frame = frame_of(row for row in rows if row["place"] == place)
        # Rule-based samples were picked for what they teach, so a rate over them would mean nothing.
        found = [each for each in result_sets(frame, kind, name) if place != "sample" or not each.is_rule_based]
        sets |= {set_name(place, each.key): each for each in sorted(found, key=lambda each: -len(each.rows))}
        if place != "sample" and (sentence := left_out(frame, kind)):
            remarks.append(f"{name}. {sentence}")
    if listing.problems:
        remarks.append(f"Files that could not be read: {len(listing.problems)}.")
        remarks += [message for _, message in listing.problems[:_MOST_PROBLEMS_TOLD]]
    return Sources(dict(sorted(sets.items(), key=lambda pair: len(pair[1].conditions))), remarks)


def reference_of(variant: Variant[Any], row: "pd.Series[Any]") -> str:
    """A shipped result has no file, and is made anew."""
    if "reference" in row:
        return str(row["reference"])
    return references.of_generated(row["domain"], int(row["seed"]), row["task"], row.get("size"), variant.settings)


def run_name(variant: Variant[Any], row: "pd.Series[Any]") -> str:
    """A run's name in an address. Unlike its place in a list, it stays as more runs arrive."""
    return fingerprint(reference_of(variant, row))[:8]


def set_name(place: str, key: str) -> str:
    """A fingerprint, since a key is long and may hold the address of a server."""
    return f"{place}-{fingerprint(key)[:8]}"


def visible_results() -> Listing:
    """Each row also has its `place` (mine, shared or sample) and the `reference` that opens its run.

    A file in two of the folders is listed once. Paths are within the place, so they tell nothing of the host.
    """
    rows: dict[str, Row] = {}
    problems: dict[Path, tuple[Path, str]] = {}
    for place, folder in workspace.folders().items():
        listing, start = scan(folder), len(str(folder)) + 1
        for row in listing.rows:
            path = Path(str(row["path"]))
            if not path.is_symlink() or is_within(path, folder):
                name = "/".join(path.parts[len(folder.parts) :])
                short = name.removesuffix(".jsonl.gz") if place == "sample" else name
                rows[str(path)] = row | {"path": name, "place": place, "reference": f"{place}/{short}"}
        problems |= {path: (Path(place, str(path)[start:]), message) for path, message in listing.problems}
    return Listing(list(rows.values()), list(problems.values()))
