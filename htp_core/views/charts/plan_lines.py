"""Lines over ordered steps, such as sizes of task or widths of the beam."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import plotly.graph_objects as go

from htp_core.analysis.statistics import Estimate
from htp_core.views.charts.frame import Frame
from htp_core.views.charts.style import error_bars, marker
from htp_core.views.charts.text import escape

_HEIGHT = 490
_APART = 0.11
"""Lines are shifted sideways by this part of a step, so that equal ones do not hide each other."""
_WIDEST_SHIFT = 0.5


@dataclass(frozen=True)
class Point:
    success: Estimate
    calls: Estimate | None
    cell: int
    """What a click on it reports."""


Lines = Mapping[str, Mapping[str, Point]]
"""By name, then by step."""


def success_lines(frame: Frame, lines: Lines, steps: Sequence[str], step_title: str, calls_title: str) -> go.Figure:
    """Success in one panel, and in the other the calls that it took."""
    figure = go.Figure()
    apart = min(_APART, _WIDEST_SHIFT / max(len(lines), 1))
    for index, (name, line) in enumerate(lines.items()):
        shift, look = (index - (len(lines) - 1) / 2) * apart, marker(index, size=10 if frame.narrow else 13)
        for column, form in ((1, ".0%"), (2, ".1f")):
            found = ((step, point, point.success if column == 1 else point.calls) for step, point in line.items())
            drawn = [(step, point, estimate) for step, point, estimate in found if estimate]
            figure.add_scatter(
                xaxis=f"x{column}",
                yaxis=f"y{column}",
                name=frame.entry(name),
                legend=frame.legend(len(lines)),
                showlegend=column == 1,
                mode="lines+markers",
                x=[steps.index(step) + shift for step, _, _ in drawn],
                y=[estimate.value for _, _, estimate in drawn],
                error_y=error_bars([each for _, _, each in drawn], str(look["color"])) | {"thickness": 1, "width": 0},
                marker=look,
                unselected={"marker": {"opacity": 1}},
                line={"color": look["color"], "width": 3},
                customdata=[[point.cell] for _, point, _ in drawn],
                hovertext=[escape(f"{name} at {step}: {each.text(form)}, n = {each.n}") for step, _, each in drawn],
                hoverinfo="text",
            )
    return frame.two_panels(
        figure.update_layout(yaxis={"range": [-0.03, 1.04], "tickformat": ".0%"}, yaxis2={"rangemode": "tozero"}),
        titles=("Success", calls_title),
        x_title=step_title,
        ticks=dict(enumerate(steps)),
        span=(-0.5, len(steps) - 0.5),
        height=_HEIGHT,
        first_share=0.6,
    )
