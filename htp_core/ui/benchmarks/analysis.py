"""What every analysis hands to the page, and the controls and commands that several share."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import plotly.graph_objects as go
import streamlit as st

from htp_core.analysis.methods import PlanSet, PlanVariant, beams
from htp_core.analysis.tables import Table
from htp_core.domains.planning import why_rules_cannot
from htp_core.experiments.grid import benchmark_of
from htp_core.methods.settings import Beam, PlanSettings


@dataclass(frozen=True)
class Cell:
    """A bar or a point of a chart."""

    title: str
    variant: PlanVariant
    cluster: str
    """The cells that share this are the natural ones to watch side by side."""


class Cells(list[Cell]):
    def add(self, title: str, variant: PlanVariant, cluster: str) -> int:
        """The new cell's number, which a chart reports when it is clicked."""
        self.append(Cell(title, variant, cluster))
        return len(self) - 1


@dataclass(frozen=True)
class Analysis:
    finding: str
    figure: go.Figure
    caption: str
    cells: Sequence[Cell]
    tables: Sequence[Table]
    """Ours first, then the paper's."""
    command: str
    """It makes these results with a model."""
    gaps: Sequence[str] = ()
    """Why rules have no result for some methods."""


def pick_beam(results: PlanSet, methods: Sequence[PlanSettings]) -> Beam | None:
    return st.selectbox(
        "Search settings",
        beams(results, methods),
        format_func=str,
        help="The width is how many hyperchains are kept. Branches are the most that one expansion makes.",
    )


def plan_command(domain: str, **flags: Sequence[object]) -> str:
    """One line, since shells differ in how they go on to the next."""
    repeated = "".join(f" --{flag} {value}" for flag, values in flags.items() for value in values)
    return f"htp plan {domain} --count 20 --model MODEL{repeated}"


@cache
def why_a_model_is_needed(domain: str, method: PlanSettings) -> str | None:
    task = benchmark_of(domain).generate(0, 1, None)
    return why_rules_cannot(task, method)
