"""Named rows of horizontal bars. A name stands beside its row, or above it in a narrow frame."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import plotly.graph_objects as go

from htp_core.views.charts.frame import RIGHT, Frame

_NAMES_SHARE = 0.36
"""The most of the width that names beside their rows may take."""


@dataclass(frozen=True)
class Rows:
    """The nth row is at y = n."""

    frame: Frame
    names: Sequence[str]
    bar: float
    """The least thickness of a bar, in pixels."""
    height_wanted: float
    """In a wide frame, the rows spread to fill this."""
    bold: int | None = None

    @cached_property
    def _lines(self) -> list[list[str]]:
        room = self.frame.width - RIGHT if self.frame.narrow else self.frame.width * _NAMES_SHARE
        return [self.frame.font.bold.wrap(name, room) for name in self.names]

    @property
    def _name_height(self) -> float:
        return self.frame.font.line * max(map(len, self._lines))

    @property
    def _pitch(self) -> float:
        if self.frame.narrow:
            return self._name_height + self.bar + 10
        return max(self._name_height + 4, self.bar + 8, self.height_wanted / len(self.names))

    @property
    def height(self) -> float:
        return self._pitch * len(self.names)

    @property
    def left(self) -> float:
        widths = [self.frame.font.bold.width(line) for lines in self._lines for line in lines]
        return 2 if self.frame.narrow else max(widths, default=0) + 12

    @property
    def across(self) -> float:
        """The width that is left for the bars."""
        return self.frame.width - self.left - RIGHT

    @property
    def thickness(self) -> float:
        """For a trace's `width`."""
        return max(self.bar / self._pitch, 0 if self.frame.narrow else 0.7)

    def name(self, figure: go.Figure) -> None:
        """Write the names, and fit the figure's one vertical axis to the rows."""
        font, count = self.frame.font, len(self.names)
        texts = [
            "<br>".join(map((font.bold if row == self.bold else font).markup, lines))
            for row, lines in enumerate(self._lines)
        ]
        end = count - 1 + (self.bar / 2 + 4) / self._pitch if self.frame.narrow else count - 0.5
        figure.update_yaxes(range=[end, end - count], showgrid=False, zeroline=False)
        if not self.frame.narrow:
            figure.update_yaxes(tickvals=list(range(count)), ticktext=texts)
            return
        figure.update_yaxes(showticklabels=False)
        above = {"x": 0, "xref": "paper", "xanchor": "left", "yanchor": "bottom", "yshift": self.bar / 2 + 1}
        for row, text in enumerate(texts):
            if text:
                figure.add_annotation(text=text, y=row, align="left", **above)
