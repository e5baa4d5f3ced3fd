"""The results that this visitor may see, choosing a set of them, and the way from a row to its run."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd
import streamlit as st

from htp_core.analysis.index import Listing, scan
from htp_core.analysis.rows import frame_of
from htp_core.analysis.sets import ResultSet, left_out, result_sets
from htp_core.analysis.shipped import SHIPPED, shipped_sets
from htp_core.analysis.variants import Variant
from htp_core.classroom.visitor import is_within
from htp_core.runs import Row
from htp_core.ui import references, workspace

_PLACES = {"shipped": SHIPPED, "mine": "Your runs", "shared": "Shared runs", "sample": "Sample runs"}
_MOST_PROBLEMS_TOLD = 10


@dataclass(frozen=True)
class Sources:
    sets: dict[str, ResultSet[Any]]
    """By a key that starts with their place. The shipped ones come first."""
    remarks: list[str]
    """On what is in none of them."""

    def pick(self, title: Callable[[ResultSet[Any]], str], memory: str) -> str:
        """A title changes as a batch grows, and the widget then forgets its value. So the choice is kept beside it."""
        picked = st.session_state.get(memory)
        st.session_state.results = picked if picked in self.sets else next(iter(self.sets))
        return st.selectbox(
            "Results",
            self.sets,
            format_func=lambda key: f"{self.sets[key].origin}: {title(self.sets[key])}",
            key="results",
            label_visibility="collapsed",
            on_change=lambda: st.session_state.update({memory: st.session_state.results}),
        )


def sources(kind: str, domain: str = "") -> Sources:
    listing, remarks = visible_results(), []
    rows = [row for row in listing.rows if row["kind"] == kind and domain in ("", row["domain"])]
    sets = {f"shipped {each.key}": each for each in shipped_sets(kind, domain)}
    for place, name in _PLACES.items():
        frame = frame_of(row for row in rows if row["place"] == place)
        # Rule-based samples were picked for what they teach, so a rate over them would mean nothing.
        found = [each for each in result_sets(frame, kind, name) if place != "sample" or not each.is_rule_based]
        sets |= {f"{place} {each.key}": each for each in sorted(found, key=lambda each: -len(each.rows))}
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
