"""A headline, a chart, a table and their downloads, all of the same runs."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd
import plotly.graph_objects as go

from htp_core.analysis.public import counts_behind
from htp_core.analysis.rows import LATER_COLUMNS, to_csv
from htp_core.analysis.selection import Selection
from htp_core.analysis.sets import ResultSet
from htp_core.analysis.tables import Table
from htp_core.analysis.variants import Variant, import_notes
from htp_core.domains import DOMAINS
from htp_core.domains.verdicts import OWN_DOMAIN
from htp_core.views.charts.frame import Frame


@dataclass(frozen=True)
class Part:
    """What a view shows of one set of results."""

    selection: Selection[Any]
    table: Table


@dataclass(frozen=True)
class View:
    headline: str
    figure: go.Figure | None = None
    caption: str = ""
    parts: Sequence[Part] = ()
    """The chosen results come first."""

    @property
    def variants(self) -> list[Variant[Any]]:
        return list(dict.fromkeys(variant for part in self.parts for variant in part.selection.variants))

    @property
    def common(self) -> int:
        return self.parts[0].selection.common if self.parts else 0

    @property
    def full_caption(self) -> str:
        return " ".join(filter(None, [*dict.fromkeys(part.selection.remark for part in self.parts), self.caption]))

    def table_csv(self) -> str:
        """Each row says all that is needed to quote it."""
        rows = []
        for part in self.parts:
            results, table = part.selection.results, part.table.remarking(part.selection.remark)
            about = {
                "Answered by": results.who,
                "Tasks": results.tasks,
                "Conditions": ", ".join(results.terms),
                "Origin": results.origin,
                "Table": f"{table.title}. {table.note}".strip(),
            }
            unsaid = [each for each in results.notes if each not in table.note]
            notes = [" ".join([note, *unsaid]).strip() for note in table.row_notes]
            rows += [row | about | {"Note": note} for row, note in zip(table.rows, notes, strict=True)]
        return to_csv(pd.DataFrame(rows))

    def runs_csv(self) -> str:
        rows = runs_of(self.variants)
        return to_csv(counts_behind(rows) if self.parts[0].selection.results.is_counted else rows)


def runs_of(variants: Sequence[Variant[Any]]) -> pd.DataFrame:
    runs = pd.concat([each.rows.assign(note=each.note or None) for each in variants])
    return runs[sorted(runs.columns, key=LATER_COLUMNS.__contains__)]


def whose(results: ResultSet[Any]) -> str:
    return ": ".join(filter(None, [results.origin, results.who]))


def domain_title(results: ResultSet[Any]) -> str:
    """A user's own benchmark is called after its file."""
    if results.domain == OWN_DOMAIN and results.first["source"]:
        return str(results.first["source"])
    return DOMAINS[results.domain].title if results.domain in DOMAINS else results.kind.domain_title(results.domain)


def stamped(
    frame: Frame, figure: go.Figure, selection: Selection[Any], of_calls: bool = True, more: Sequence[str] = ()
) -> go.Figure:
    """The picture says whose runs it shows, so that it can be quoted without its page."""
    results = selection.results
    domain = [domain_title(results)] * (results.domain != OWN_DOMAIN)
    source = " · ".join([whose(results), *results.terms, *domain, results.tasks])
    notes = list(dict.fromkeys(each.note for each in selection.variants if each.note))
    imported = import_notes(runs_of(selection.variants), of_calls) if selection.variants else []
    return frame.stamp(figure, source, [*more, *notes, *imported])


def grouped_csv(tables: Sequence[Table], remark: str) -> str:
    """Tables that hold both our figures and a paper's. Each row says whose it is."""
    rows = [
        {"Figures of": group, **row, "Table": f"{table.title}. {table.note} {remark}", "Note": note}
        for table in tables
        for group, row, note in zip(table.groups, table.rows, table.row_notes, strict=True)
    ]
    return to_csv(pd.DataFrame(rows))
