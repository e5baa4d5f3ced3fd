"""Success against calls or tokens: a point for each method."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import plotly.graph_objects as go

from htp_core.analysis.statistics import Estimate
from htp_core.views.charts.frame import BELOW, RIGHT, Frame, heading
from htp_core.views.charts.labels import Box
from htp_core.views.charts.plan_bars import Bar, Panel, bar_panels
from htp_core.views.charts.scatter import Label, Plot, draw_labels
from htp_core.views.charts.style import error_bars, marker
from htp_core.views.charts.text import escape

_Y_RANGE = (-0.13, 1.18)
"""With room for names under the points at 0, and over those at 100%."""
_NAME_REACH = 44
_LEAST_DECADES = 0.6
_FRONT, _WHISKER = "rgba(133, 144, 162, 0.3)", "rgba(133, 144, 162, 0.7)"


@dataclass(frozen=True)
class Spender:
    name: str
    cost: Estimate
    success: Estimate
    hover: Sequence[str]
    cell: int
    """What a click on it reports."""
    is_ranked: bool = True


def spending_chart(frame: Frame, points: Sequence[Spender], front: Sequence[Spender], x_title: str) -> go.Figure:
    """Costs differ a hundredfold, so x is the logarithm of the cost, with the costs themselves as ticks."""
    figure, font = go.Figure(), frame.font
    left, height = (44, 320) if frame.narrow else (74, 370)
    plot = Plot((frame.width - left - RIGHT, height), _x_range(points), _Y_RANGE)
    labels = [
        Label(
            _at(each),
            each.name,
            font.bold if each.is_ranked else font.italic,
            each.cell,
            colour=str(marker(index)["color"]),
        )
        for index, each in enumerate(points)
    ]
    numbers, _ = draw_labels(figure, plot, labels, _whiskers(plot, points), all_alike=frame.narrow, reach=_NAME_REACH)

    if len({_at(each) for each in front}) > 1:
        x, y = zip(*map(_at, front), strict=True)
        name = frame.entry("Nothing here solves more for less")
        line = {"color": _FRONT, "width": 9}
        figure.add_scatter(x=x, y=y, mode="lines", line=line, name=name, showlegend=True, hoverinfo="skip")
    earlier: Counter[tuple[float, float]] = Counter()
    for index, each in enumerate(points):
        look = marker(index, font.size + 9 * earlier[_at(each)])
        if earlier[_at(each)] or not each.is_ranked:  # a ring around an equal point leaves both in sight
            look |= {"symbol": f"{look['symbol']}-open", "line": {"width": 2.5}}
        earlier[_at(each)] += 1
        thin = {"thickness": 1, "width": 0}
        figure.add_scatter(
            x=[_at(each)[0]],
            y=[each.success.value],
            error_x=error_bars([_logarithm(each.cost)], _WHISKER) | thin,
            error_y=error_bars([each.success], _WHISKER) | thin,
            mode="markers",
            marker=look,
            unselected={"marker": {"opacity": 1}},
            customdata=[[each.cell]],
            hovertext="<br>".join(map(escape, each.hover)),
            hoverinfo="text",
            showlegend=each.cell in numbers,
            legend=BELOW,
            name=frame.entry(f"{numbers.get(each.cell, '')} · {each.name}"),
        )
    low, high = plot.x_range
    ticks = font.spaced(_ticks(low, high, plot.area[0]), plot.area[0] / (high - low))
    x_lines = font.lines(f"{x_title}, on a log scale (left is cheaper)", plot.area[0])
    figure.update_xaxes(range=plot.x_range, tickvals=list(ticks), ticktext=list(ticks.values()), zeroline=False)
    figure.update_xaxes(title_text="<br>".join(x_lines), showgrid=True)
    figure.update_yaxes(range=_Y_RANGE, tickvals=[0, 0.25, 0.5, 0.75, 1], tickformat=".0%", zeroline=False)
    figure.update_yaxes(title_text="" if frame.narrow else "Success")
    if frame.narrow:
        heading(figure, [font.bold.markup("Success")], 0, 1, shift=-left)
    top = font.line + 8 if frame.narrow else 2
    return frame.finish(figure, height, left=left, top=top, bottom=frame.axis_room(x_lines))


def spending_bars(frame: Frame, points: Sequence[Spender], x_title: str, form: str) -> go.Figure:
    """For points of one success. The cheapest comes first, and those that are not ranked come last."""
    ordered = sorted(points, key=lambda each: (not each.is_ranked, each.cost.value))
    bars = [Bar(each.name, f"{each.cost.value:{form}}", each.cost, each.cell) for each in ordered]
    panel = Panel(f"Each solves {points[0].success.value:.0%} of its tasks, so this shows the cost alone", "", bars)
    return bar_panels(frame, [panel], x_title, shares=False, about={})


def _log(cost: float) -> float:
    """No run takes less than one call or one token, though an interval may reach down to 0."""
    return math.log10(max(cost, 1))


def _logarithm(cost: Estimate) -> Estimate:
    low, high = (None if end is None else _log(end) for end in (cost.low, cost.high))
    return Estimate(_log(cost.value), low, high, cost.n)


def _at(point: Spender) -> tuple[float, float]:
    return _log(point.cost.value), point.success.value


def _x_range(points: Sequence[Spender]) -> tuple[float, float]:
    """It fits the means. An interval from few tasks can be far wider, and is cut off."""
    places = [_at(each)[0] for each in points]
    reach = max(max(places) - min(places), _LEAST_DECADES) * 0.68
    middle = (max(places) + min(places)) / 2
    return middle - reach, middle + reach


def _ticks(low: float, high: float, pixels: float) -> dict[float, str]:
    decade = pixels / (high - low)
    digits = (1, 2, 3, 5, 7) if decade > 450 else (1, 2, 5) if decade > 160 else (1, 3) if decade > 110 else (1,)
    costs = (digit * 10**power for power in range(math.ceil(high)) for digit in digits)
    edge = 0.04 * (high - low)
    return {_log(cost): f"{cost:,}" for cost in costs if low <= _log(cost) <= high - edge}


def _whiskers(plot: Plot, points: Sequence[Spender]) -> list[Box]:
    boxes = []
    for each in points:
        x, _ = plot.pixels(*_at(each))
        bottom, top = (plot.pixels(0, end or 0)[1] for end in (each.success.low, each.success.high))
        boxes.append(Box(x, (bottom + top) / 2, 2, top - bottom))
    return boxes
