"""Failed runs as rows of stacked bars, each part of which is a group that can be clicked."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import plotly.graph_objects as go

from htp_core.views.charts.frame import Frame, round_ticks
from htp_core.views.charts.rows import Rows
from htp_core.views.charts.style import COLOURS, FAINT, GREY, PATTERNS
from htp_core.views.charts.text import escape

OTHERS, FURTHER = "Other kinds", "Beside another main kind"
_PALE = {"color": FAINT, "pattern": {"shape": "/", "fillmode": "overlay", "fgcolor": GREY, "solidity": 0.1}}
"""For the series `FURTHER`, whose runs are counted in other bars."""
_HEIGHT, _LEGEND_LINE = 400, 16


@dataclass(frozen=True)
class Segment:
    row: int
    series: str
    length: float
    title: str
    """What a click on it reports."""
    figure: str
    """Its count, in words."""


def failure_bars(
    frame: Frame,
    totals: Sequence[tuple[str, str]],
    series: Sequence[str],
    segments: Sequence[Segment],
    chosen: str,
    x_title: str,
    in_shares: bool,
) -> go.Figure:
    """`totals` has each row's name, and the words at the end of its bar. The series past the palette share a look."""
    figure, last = go.Figure(), len(COLOURS) - 1
    looks = {name: min(at, last) for at, name in enumerate(series)}
    entries = {name: OTHERS if at == last < len(series) - 1 else name for name, at in looks.items()}
    room = _HEIGHT - _LEGEND_LINE * len(set(entries.values()))
    bold = next((each.row for each in segments if each.title == chosen), None)
    rows = Rows(frame, [name for name, _ in totals], 18, min(room, 30 + 50 * len(totals)), bold)
    for at, name in enumerate(series):
        own, look = [each for each in segments if each.series == name], looks[name]
        pattern = {"shape": PATTERNS[look], "fillmode": "overlay", "fgcolor": "white", "solidity": 0.15}
        marker = _PALE if name == FURTHER else {"color": COLOURS[look], "pattern": pattern}
        figure.add_bar(
            x=[each.length for each in own],
            y=[each.row for each in own],
            orientation="h",
            width=rows.thickness,
            name=frame.entry(entries[name]),
            legend=frame.legend(len(series)),
            showlegend=at == look and (in_shares or len(series) > 1),
            marker=marker,
            customdata=[[each.title] for each in own],
            hovertext=[f"{escape(each.title)}<br>{escape(each.figure)}. Click for them." for each in own],
            hoverinfo="text",
        )
    ends = [sum(each.length for each in segments if each.row == row) for row in range(len(totals))]
    texts = [f"\N{NO-BREAK SPACE}\N{NO-BREAK SPACE}{text}" for _, text in totals]
    written = {"mode": "text", "textposition": "middle right", "hoverinfo": "skip", "showlegend": False}
    figure.add_scatter(x=ends, y=list(range(len(ends))), text=list(map(escape, texts)), cliponaxis=False, **written)
    _outline(figure, segments, list(series), chosen, rows.thickness + 8 * len(totals) / rows.height)

    longest = max(ends) or 1
    top = max(
        end * rows.across / max(rows.across - frame.font.width(text) - 6, 40)
        for end, text in zip(ends, texts, strict=True)
    )
    most_ticks = max(rows.across * longest / (top or 1) / 70, 2)
    ticks = [tick for tick in round_ticks(0, longest, most_ticks) if in_shares or tick == int(tick)]
    axis: Mapping[str, object] = {"range": [0, top or 1], "tickvals": ticks, "tickformat": "~%" if in_shares else ",d"}
    figure.update_layout(barmode="stack", xaxis={"title_text": x_title, **axis})
    rows.name(figure)
    return frame.finish(figure, rows.height, left=max(rows.left, 12), bottom=frame.axis_room([x_title]))


def _outline(figure: go.Figure, segments: Sequence[Segment], series: list[str], chosen: str, thickness: float) -> None:
    """A frame around the chosen segment."""
    for each in (each for each in segments if each.title == chosen):
        before = series[: series.index(each.series)]
        start = sum(other.length for other in segments if other.row == each.row and other.series in before)
        place = {"x0": start, "x1": start + each.length, "y0": each.row - thickness / 2, "y1": each.row + thickness / 2}
        figure.add_shape(type="rect", line={"color": GREY, "width": 3}, **place)
