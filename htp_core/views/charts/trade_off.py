"""Failed attempts against calls, with the Pareto front and the paper's figures."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

import plotly.graph_objects as go

from htp_core.analysis.comparisons import on_same_tasks
from htp_core.analysis.measures import CALLS, FAILED, SOLVED
from htp_core.analysis.published.commitment import PaperRows
from htp_core.analysis.strategies import PlayVariant, pareto_front
from htp_core.views.charts.labels import Box, Point, nearest_edge, place_labels
from htp_core.views.charts.strategy_marks import HEIGHT, axis_top, colour, hover, mark
from htp_core.views.charts.style import GREY, TYPE_SIZE, error_bars, escape, styled

_MARGIN = {"l": 70, "r": 10, "t": 34, "b": 56}
_STAMP = 40
_AREA = (800.0, float(HEIGHT - _MARGIN["t"] - _MARGIN["b"] - _STAMP))
"""The least room that the page gives the plot. Labels are placed in data units, so more room only parts them."""
_LETTER, _LINE = 7.2, 21


@dataclass(frozen=True)
class _Label:
    at: Point
    text: str
    tag: str = ""


def trade_off_chart(
    variants: Sequence[PlayVariant], headings: dict[str, str], focus: str, paper: PaperRows | None
) -> go.Figure:
    figure = go.Figure()
    if on_same_tasks(variants):  # or easier problems could put a strategy on the front
        _draw_front(figure, pareto_front(variants))
    labels = [_Label(_at(each), _text(each, variants), "b" if each.name == focus else "") for each in variants]
    if paper:
        labels += _draw_paper(figure, variants, paper)
    for each in sorted(variants, key=lambda each: each.settings.traits.method != "formalizer"):
        figure.add_scatter(
            x=[each.calls.value],
            y=[each.failed.value],
            error_x=error_bars([each.calls], colour(each)) | {"thickness": 1},
            error_y=error_bars([each.failed], colour(each)) | {"thickness": 1},
            mode="markers",
            marker=mark(each),
            customdata=[[each.name]],
            hovertext=hover(each, headings, CALLS, FAILED, SOLVED),
            hoverinfo="text",
            showlegend=False,
        )
    spans = [_span(variants, column) for column in (CALLS, FAILED)]
    x_range, y_range = (_padded([*spans[axis], *(label.at[axis] for label in labels)]) for axis in (0, 1))
    _draw_labels(figure, labels, variants, x_range, y_range)
    styled(
        figure, f"{headings[CALLS]} per problem (left is cheaper)", "Failed attempts per problem (low is safer)", HEIGHT
    )
    figure.update_xaxes(range=x_range, tickvals=_ticks(x_range), automargin=False, zeroline=False)
    figure.update_yaxes(range=y_range, tickvals=_ticks(y_range), automargin=False)
    return figure.update_layout(margin=_MARGIN, showlegend=True, legend_itemclick=False, legend_itemdoubleclick=False)


def _at(variant: PlayVariant) -> Point:
    return variant.calls.value, variant.failed.value


def _ends(variant: PlayVariant, column: str) -> list[float]:
    estimate = variant.always(column)
    return [estimate.value if end is None else end for end in (estimate.low, estimate.high)]


def _span(variants: Sequence[PlayVariant], column: str) -> Point:
    return min(_ends(each, column)[0] for each in variants), axis_top([each.always(column) for each in variants])


def _ticks(axis_range: Point) -> list[float]:
    """Round numbers, and none below 0, where the axis goes only to make room for labels."""
    low, high = axis_range
    steps = (digit * 10.0**power for power in count(-1) for digit in (1, 2, 5))
    step = next(step for step in steps if (high - low) / step <= 9)
    return [round(step * place, 1) for place in range(int(high / step) + 1)]


def _short(variant: PlayVariant, variants: Sequence[PlayVariant]) -> str:
    alike = len({each.settings.traits.method for each in variants}) == 1
    return variant.name.replace(f" {variant.settings.traits.method}", "") if alike else variant.name


def _text(variant: PlayVariant, variants: Sequence[PlayVariant]) -> str:
    notes = [f"n = {variant.n}"] if len({each.n for each in variants}) > 1 else []
    notes += [f"solves {variant.solved.value:.0%}"] if variant.solved.value < 1 else []
    return _short(variant, variants) + (f" ({', '.join(notes)})" if notes else "")


def _draw_front(figure: go.Figure, front: Sequence[PlayVariant]) -> None:
    if front:
        figure.add_scatter(
            x=[each.calls.value for each in front],
            y=[each.failed.value for each in front],
            mode="lines+markers",
            line={"color": "rgba(133, 144, 162, 0.3)", "width": 9},
            marker={"color": "rgba(133, 144, 162, 0.3)", "size": 32},
            name="Pareto front: nothing here beats these on both",
            hoverinfo="skip",
        )


def _draw_paper(figure: go.Figure, variants: Sequence[PlayVariant], paper: PaperRows) -> list[_Label]:
    pairs = [(each, paper[each.name]) for each in variants if each.name in paper]
    figure.add_scatter(
        x=[row[CALLS] for _, row in pairs],
        y=[row[FAILED] for _, row in pairs],
        mode="markers",
        marker={"symbol": "star-open", "size": 17, "color": [colour(each) for each, _ in pairs], "line": {"width": 2}},
        name=pairs[0][1]["title"],
        hovertext=[
            f"<b>{each.name}</b><br>{row['title']}, on its own problems<br>API calls: {row[CALLS]:.2f}<br>"
            f"Failed attempts: {row[FAILED]:.2f}<br>Solved: {row[SOLVED]}%"
            for each, row in pairs
        ],
        hoverinfo="text",
    )
    return [_Label((row[CALLS], row[FAILED]), f"Paper: {_short(e, variants)}", "i") for e, row in pairs]


def _padded(values: Sequence[float]) -> Point:
    low, high = min(values), max(values)
    room = max(high - low, 1.0)
    return low - 0.14 * room, low + 1.06 * room


def _draw_labels(
    figure: go.Figure, labels: Sequence[_Label], variants: Sequence[PlayVariant], x_range: Point, y_range: Point
) -> None:
    x_unit, y_unit = (x_range[1] - x_range[0]) / _AREA[0], (y_range[1] - y_range[0]) / _AREA[1]

    def pixels(x: float, y: float) -> Point:
        return (x - x_range[0]) / x_unit, (y - y_range[0]) / y_unit

    whiskers = []
    for each in variants:
        (left, right), (bottom, top), (x, y) = _ends(each, CALLS), _ends(each, FAILED), _at(each)
        whiskers.append(Box(*pixels((left + right) / 2, y), (right - left) / x_unit, 2))
        whiskers.append(Box(*pixels(x, (bottom + top) / 2), 2, (top - bottom) / y_unit))
    points = [pixels(*label.at) for label in labels]
    boxes = place_labels(points, [(len(label.text) * _LETTER + 10, _LINE) for label in labels], _AREA, whiskers)
    notes, lines = [], []
    for label, point, box in zip(labels, points, boxes, strict=True):
        if box is None:
            continue
        text = f"<{label.tag}>{escape(label.text)}</{label.tag}>" if label.tag else escape(label.text)
        # Anchored on the side of its point, a label stays at the end of its line however wide the chart is.
        edge = nearest_edge(point, box)
        side = "center" if edge[0] == point[0] else "left" if box.x > point[0] else "right"
        x = x_range[0] + (box.x if side == "center" else edge[0]) * x_unit
        notes.append({"x": x, "y": y_range[0] + box.y * y_unit, "xanchor": side, "yanchor": "middle", "text": text})
        end = {"x1": x_range[0] + edge[0] * x_unit, "y1": y_range[0] + edge[1] * y_unit}
        lines.append({"x0": label.at[0], "y0": label.at[1], **end, "line": {"color": GREY, "width": 1}})
    figure.update_layout(
        annotations=[note | {"showarrow": False, "font": {"size": TYPE_SIZE}, "borderpad": 0} for note in notes],
        shapes=[line | {"type": "line", "layer": "below"} for line in lines],
    )
