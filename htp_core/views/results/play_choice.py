"""What the views of episodes take and give."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import plotly.graph_objects as go

from htp_core.analysis.costs import Weights
from htp_core.analysis.selection import Selection, select
from htp_core.analysis.strategies import PlaySet, PlayVariant, rivals
from htp_core.analysis.tables import Table
from htp_core.commitment.settings import PlaySettings
from htp_core.views.charts.frame import Frame
from htp_core.views.results.view import Part, View, stamped


@dataclass(frozen=True)
class PlayView(View):
    focus: PlayVariant | None = None


@dataclass(frozen=True)
class PlayChoice:
    """All that the user can set. Each view reads what concerns it."""

    results: PlaySet
    shown: Sequence[PlayVariant]
    only_common: bool = True
    focus: str = ""
    """The name of the strategy whose episodes are listed."""
    pair: tuple[str, str] = ("", "")
    weights: Weights = field(default_factory=Weights)
    dial: str = ""
    papers_model: str = ""
    frame: Frame = field(default_factory=Frame)

    def select(self, variants: Sequence[PlayVariant]) -> Selection[PlaySettings]:
        return select(self.results, variants, self.only_common)

    def in_focus(self, among: Sequence[PlayVariant], usual: PlayVariant | None = None) -> PlayVariant:
        """`usual`, or else the boldest, until the user picks one."""
        return next((each for each in among if each.name == self.focus), usual) or (rivals(among) or among)[0]

    def drawn(
        self,
        selection: Selection[PlaySettings],
        headline: str,
        figure: go.Figure,
        caption: str,
        table: Table,
        focus: PlayVariant,
    ) -> PlayView:
        return PlayView(headline, stamped(self.frame, figure, selection), caption, [Part(selection, table)], focus)
