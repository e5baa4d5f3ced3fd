"""What every analysis hands to the page, and the controls and commands that several share."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import plotly.graph_objects as go
import streamlit as st

from htp_core.domains import get_domain
from htp_core.experiments.grid import benchmark_of
from htp_core.experiments.plans.sets import Beam, Group, PlanSet
from htp_core.experiments.plans.tables import Table
from htp_core.hypertree.methods import why_rules_cannot
from htp_core.runs.events.planning import PlanSettings


@dataclass(frozen=True)
class Cell:
    """A bar or a point of a chart."""

    title: str
    group: Group
    cluster: str
    """The cells that share this are the natural ones to watch side by side."""


class Cells(list[Cell]):
    def add(self, title: str, group: Group, cluster: str) -> int:
        """The new cell's number, which a chart reports when it is clicked."""
        self.append(Cell(title, group, cluster))
        return len(self) - 1


@dataclass(frozen=True)
class Analysis:
    takeaway: str
    figure: go.Figure
    caption: str
    cells: Sequence[Cell]
    tables: Sequence[Table]
    """Ours first, then the paper's."""
    command: str
    """It makes these results with a model."""
    gaps: Sequence[str] = ()
    """Why rules have no result for some methods."""


def pick_beam(results: PlanSet, variants: Sequence[PlanSettings]) -> Beam | None:
    return st.selectbox(
        "Search settings",
        results.beams(variants),
        format_func=str,
        help="The width is how many hyperchains are kept. Branches are the most that one expansion makes.",
    )


def plan_command(domain: str, **flags: Sequence[object]) -> str:
    """One line, since shells differ in how they go on to the next."""
    repeated = "".join(f" --{flag} {value}" for flag, values in flags.items() for value in values)
    return f"htp plan {domain} --count 20 --model MODEL{repeated}"


@cache
def why_a_model_is_needed(domain: str, variant: PlanSettings) -> str | None:
    task = benchmark_of(domain).generate(0, 1, None)
    return why_rules_cannot(get_domain(domain).planner(task.public()), variant)
