"""What the views of planning runs take and give."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from htp_core.analysis.costs import Prices
from htp_core.analysis.measures import CALLS
from htp_core.analysis.methods import PlanSet, PlanVariant, compared
from htp_core.analysis.models import ModelSet, among_others
from htp_core.analysis.selection import Selection, select
from htp_core.methods.settings import Beam, PlanSettings
from htp_core.views.charts.frame import Frame
from htp_core.views.results.view import View


@dataclass(frozen=True)
class PlanChoice:
    """All that the user can set. Each view reads what concerns it."""

    results: PlanSet
    others: tuple[PlanSet, ...] = ()
    only_common: bool = True
    beam: Beam | None = None
    reach: str = ""
    papers_model: str = ""
    measure: str = CALLS
    prices: Prices | None = None
    frame: Frame = field(default_factory=Frame)
    method: str = ""
    """The one by which models are compared."""
    twins: tuple[PlanSet, ...] = ()
    """The sets of the benchmark's twin."""
    elsewhere: tuple[PlanSet, ...] = ()
    """The sets of the paper's other benchmarks."""

    @cached_property
    def models(self) -> ModelSet:
        return among_others(self.results, self.others)

    def of_one_method(self) -> ModelSet:
        return self.models.of_method(self.method or self.models.methods[0])

    def select(self, methods: Sequence[PlanSettings]) -> Selection[PlanSettings]:
        return select(self.results, compared(self.results, methods, self.beam), self.only_common)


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
class PlanView(View):
    cells: Sequence[Cell] = ()
