"""Bars in panels side by side, so that answerers stand apart from each other and from the paper."""

import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import plotly.graph_objects as go
from plotly.subplots import make_subplots

from htp_core.analysis.statistics import Estimate
from htp_core.views.charts.style import COLOURS, FAINT, GREY, TYPE_SIZE, error_bars, escape, styled

HEIGHT = 530
_LINE_CHARACTERS = 96
"""About what fits across all the panels."""
_TITLE_LINE_PIXELS = 22
_THICKNESS = 0.36


@dataclass(frozen=True)
class Bar:
    name: str
    text: str
    """The value in words, or why there is none."""
    estimate: Estimate | None = None
    cell: int | None = None
    """What a click on it reports."""
    note: str = ""


@dataclass(frozen=True)
class Panel:
    title: str
    subtitle: str
    bars: Sequence[Bar]
    published: bool = False


def bar_panels(panels: Sequence[Panel], axis_title: str, shares: bool, about: Mapping[str, str]) -> go.Figure:
    """`shares` are values from 0 to 1, and `about` explains names. Names that all panels have are written once."""
    alike = len({tuple(bar.name for bar in panel.bars) for panel in panels}) == 1
    figure = make_subplots(cols=len(panels), shared_yaxes=alike, horizontal_spacing=0.04 if alike else 0.25)
    width = _LINE_CHARACTERS // len(panels) - (0 if alike else 10)
    headings = [_heading(panel, width) for panel in panels]
    for column, (panel, heading) in enumerate(zip(panels, headings, strict=True), 1):
        place = {"row": 1, "col": column}
        for trace in _traces(panel, COLOURS[column - 1]):
            figure.add_trace(trace, **place)
        for position, bar in enumerate(panel.bars):
            _write(figure, bar, position, place)
        names = [_name(bar, about.get(bar.name)) for bar in panel.bars]
        figure.update_yaxes(
            tickvals=list(range(len(names))), ticktext=names, range=[len(names) - 0.5, -0.65], showgrid=False, **place
        )
        within = {"xref": "x domain", "yref": "y domain", **place}
        figure.add_annotation(
            text="<br>".join(heading), x=0, y=1, xanchor="left", yanchor="bottom", align="left", **within
        )
        if panel.published:
            figure.add_shape(
                type="rect", x0=0, x1=1, y0=0, y1=1, fillcolor=FAINT, opacity=0.5, line_width=0, layer="below", **within
            )
    styled(figure, axis_title, height=HEIGHT)
    figure.update_annotations(showarrow=False, font_size=TYPE_SIZE)
    figure.update_yaxes(zeroline=False)
    figure.update_xaxes(showgrid=True, rangemode="tozero", nticks=4)
    if shares:
        figure.update_xaxes(range=[0, 1.03], tickvals=[0, 0.5, 1], ticktext=["0", "50%", "100%"])
    return figure.update_layout(showlegend=False, margin_t=10 + _TITLE_LINE_PIXELS * max(map(len, headings)))


def _traces(panel: Panel, colour: str) -> list[go.Bar | go.Scatter]:
    drawn = [(position, bar, bar.estimate) for position, bar in enumerate(panel.bars) if bar.estimate]
    places = {
        "x": [estimate.value for _, _, estimate in drawn],
        "y": [position + _THICKNESS / 2 for position, _, _ in drawn],
        "unselected": {"marker": {"opacity": 1}},
    }
    if panel.published:
        hatched = {"color": GREY, "line": {"color": GREY, "width": 1}, "pattern": {"shape": "/", "fillmode": "replace"}}
        return [go.Bar(**places, orientation="h", width=_THICKNESS, marker=hatched, hoverinfo="skip")]
    clickable = places | {
        "customdata": [[bar.cell] for _, bar, _ in drawn],
        "hovertext": [escape(f"{bar.name}: {bar.text}") for _, bar, _ in drawn],
        "hoverinfo": "text",
    }
    whiskers = error_bars([estimate for _, _, estimate in drawn]) | {"thickness": 2, "width": 5}
    dots = {"color": colour, "size": 13, "opacity": [int(estimate.value == 0) for _, _, estimate in drawn]}
    return [
        go.Bar(**clickable, orientation="h", width=_THICKNESS, marker_color=colour, error_x=whiskers),
        # A bar of no length still needs something to see and to click.
        go.Scatter(**clickable, mode="markers", marker=dots, cliponaxis=False),
    ]


def _name(bar: Bar, about: str | None) -> str:
    return f"<b>{escape(bar.name)}</b><br>{escape(about)}" if about else escape(bar.name)


def _write(figure: go.Figure, bar: Bar, position: int, place: dict[str, int]) -> None:
    """The text goes above its bar, where neither a long bar nor its interval can run into it."""
    text = escape(bar.text) if bar.estimate else f"<i>{escape(bar.text)}</i>"
    text = f"<i>{escape(bar.note)}</i><br>{text}" if bar.note else text
    anchor = "bottom" if bar.estimate else "middle"
    figure.add_annotation(
        text=text, x=0, y=position, xref="x domain", xanchor="left", yanchor=anchor, align="left", **place
    )


def _heading(panel: Panel, width: int) -> list[str]:
    subtitle = "\N{NO-BREAK SPACE}".join(panel.subtitle.rsplit(" ", 1))
    title = [f"<b>{escape(line)}</b>" for line in textwrap.wrap(panel.title, width, max_lines=2, placeholder="…")]
    return title + [escape(line) for line in textwrap.wrap(subtitle, width, max_lines=2, placeholder="…")]
