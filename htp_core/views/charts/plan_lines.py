"""Lines over ordered steps, such as sizes of task or widths of the beam."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import plotly.graph_objects as go

from htp_core.analysis.statistics import Estimate
from htp_core.views.charts.frame import RIGHT, Frame, heading
from htp_core.views.charts.style import error_bars, marker
from htp_core.views.charts.text import escape

FEW_LINES = 6
"""With more, whiskers would hide the lines, so there are none. The first line then stands out."""
_HEIGHT = 490
_SHARES = {"range": [-0.03, 1.04], "tickformat": ".0%"}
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
    draw_lines(frame, figure, lines, steps, lambda point: point.success, ".0%", {"xaxis": "x1", "yaxis": "y1"}, True)
    draw_lines(frame, figure, lines, steps, lambda point: point.calls, ".1f", {"xaxis": "x2", "yaxis": "y2"}, False)
    return frame.two_panels(
        figure.update_layout(yaxis=_SHARES, yaxis2={"rangemode": "tozero"}),
        titles=("Success", calls_title),
        x_title=step_title,
        ticks=dict(enumerate(steps)),
        span=(-0.5, len(steps) - 0.5),
        height=_HEIGHT,
        first_share=0.6,
    )


def success_alone(frame: Frame, lines: Lines, steps: Sequence[str], step_title: str) -> go.Figure:
    """For plans whose calls are unknown, or one each."""
    figure, left = go.Figure(), 44 if frame.narrow else 74
    draw_lines(frame, figure, lines, steps, lambda point: point.success, ".0%", {}, True)
    ticks = frame.font.spaced(dict(enumerate(steps)), (frame.width - left - RIGHT) / len(steps))
    x_axis = {"range": [-0.5, len(steps) - 0.5], "tickvals": list(ticks), "ticktext": list(ticks.values())}
    figure.update_layout(
        xaxis=x_axis | {"title_text": escape(step_title), "zeroline": False},
        yaxis=_SHARES | {"title_text": "" if frame.narrow else "Success"},
    )
    if frame.narrow:
        heading(figure, [frame.font.bold.markup("Success")], 0, 1, shift=-left)
    top = frame.font.line + 10 if frame.narrow else 12
    return frame.finish(figure, 240 if frame.narrow else 340, left=left, top=top, bottom=frame.axis_room([step_title]))


def draw_lines(
    frame: Frame,
    figure: go.Figure,
    lines: Lines,
    steps: Sequence[str],
    value: Callable[[Point], Estimate | None],
    form: str,
    axes: Mapping[str, str],
    in_legend: bool,
) -> None:
    """The nth step is at x = n."""
    apart, crowded = min(_APART, _WIDEST_SHIFT / max(len(lines), 1)), len(lines) > FEW_LINES
    for index, (name, line) in enumerate(lines.items()):
        shift, look = (index - (len(lines) - 1) / 2) * apart, marker(index, size=10 if frame.narrow else 13)
        drawn = [(step, point, estimate) for step, point in line.items() if (estimate := value(point))]
        whiskers = error_bars([each for _, _, each in drawn], str(look["color"])) | {"thickness": 1, "width": 0}
        figure.add_scatter(
            **axes,
            name=frame.entry(name),
            legend=frame.legend(len(lines)),
            showlegend=in_legend,
            mode="lines+markers",
            x=[steps.index(step) + shift for step, _, _ in drawn],
            y=[estimate.value for _, _, estimate in drawn],
            error_y=None if crowded else whiskers,
            marker=look,
            unselected={"marker": {"opacity": 1}},
            line={"color": look["color"], "width": 3 if not crowded else 1.3 if index else 5},
            customdata=[[point.cell] for _, point, _ in drawn],
            hovertext=[escape(f"{name} at {step}: {each.text(form)}, n = {each.n}") for step, _, each in drawn],
            hoverinfo="text",
        )
