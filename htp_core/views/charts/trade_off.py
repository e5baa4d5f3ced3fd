"""Failed attempts against calls, with the Pareto front and the paper's figures."""

from collections.abc import Sequence
from typing import Any

import plotly.graph_objects as go

from htp_core.analysis.comparisons import on_same_tasks
from htp_core.analysis.measures import CALLS, FAILED, SOLVED
from htp_core.analysis.published.commitment import PaperRows
from htp_core.analysis.strategies import PlayVariant, pareto_front
from htp_core.views.charts.frame import BELOW, RIGHT, Frame, heading, round_ticks
from htp_core.views.charts.labels import Box, Point
from htp_core.views.charts.scatter import Label, Plot, draw_labels
from htp_core.views.charts.strategy_marks import axis_top, colour, hover, mark
from htp_core.views.charts.style import error_bars

_Y_TITLE = "Failed attempts per problem (low is safer)"


def trade_off_chart(
    frame: Frame,
    variants: Sequence[PlayVariant],
    headings: dict[str, str],
    focus: str,
    paper: PaperRows | None,
    comparable: bool = True,
) -> go.Figure:
    figure, font = go.Figure(), frame.font
    labels = [Label(_at(e), _text(e, variants), font.bold if e.name == focus else font, e) for e in variants]
    pairs = [(each, paper[each.name]) for each in variants if paper and each.name in paper]
    labels += [Label((r[CALLS], r[FAILED]), f"Paper: {_short(e, variants)}", font.italic, e, True) for e, r in pairs]
    spans = [_span(variants, column) for column in (CALLS, FAILED)]
    x_range, y_range = (_padded([*spans[axis], *(label.at[axis] for label in labels)]) for axis in (0, 1))
    left, height = (34, 300) if frame.narrow else (66, 385 if comparable else 310)
    plot = Plot((frame.width - left - RIGHT, height), x_range, y_range)
    numbers, numbered = draw_labels(figure, plot, labels, _whiskers(plot, variants), all_alike=frame.narrow)

    if comparable and on_same_tasks(variants):  # or easier problems could put a strategy on the front
        _draw_front(figure, frame, variants)
    if pairs:
        _draw_paper(figure, frame, pairs, any(label.of_paper for label in numbered))
    for each in sorted(variants, key=lambda each: each.settings.traits.method != "formalizer"):
        figure.add_scatter(
            x=[each.calls.value],
            y=[each.failed.value],
            error_x=error_bars([each.calls], colour(each)) | {"thickness": 1},
            error_y=error_bars([each.failed], colour(each)) | {"thickness": 1},
            mode="markers",
            marker=mark(each, font.size),
            customdata=[[each.name]],
            hovertext=hover(each, headings, CALLS, FAILED, SOLVED),
            hoverinfo="text",
            showlegend=each in numbers,
            legend=BELOW,
            legendrank=numbers.get(each),
            name=frame.entry(f"{numbers.get(each, '')} · {_text(each, variants)}"),
        )
    x_title = f"{headings[CALLS]} per problem (left is cheaper)"
    figure.update_xaxes(range=x_range, tickvals=round_ticks(*x_range, 6 if frame.narrow else 9), title_text=x_title)
    figure.update_yaxes(range=y_range, tickvals=round_ticks(*y_range, 9), title_text="" if frame.narrow else _Y_TITLE)
    if frame.narrow:
        heading(figure, [_Y_TITLE], 0, 1, shift=-left)
    top, bottom = font.line + 8 if frame.narrow else 2, frame.axis_room([x_title])
    return frame.finish(figure.update_xaxes(zeroline=False), height, left=left, top=top, bottom=bottom)


def _at(variant: PlayVariant) -> Point:
    return variant.calls.value, variant.failed.value


def _ends(variant: PlayVariant, column: str) -> list[float]:
    estimate = variant.always(column)
    return [estimate.value if end is None else end for end in (estimate.low, estimate.high)]


def _span(variants: Sequence[PlayVariant], column: str) -> Point:
    return min(_ends(each, column)[0] for each in variants), axis_top([each.always(column) for each in variants])


def _short(variant: PlayVariant, variants: Sequence[PlayVariant]) -> str:
    alike = len({each.settings.traits.method for each in variants}) == 1
    return variant.name.replace(f" {variant.settings.traits.method}", "") if alike else variant.name


def _text(variant: PlayVariant, variants: Sequence[PlayVariant]) -> str:
    notes = [f"n = {variant.n}"] if len({each.n for each in variants}) > 1 else []
    notes += [] if variant.solved_share in (None, 1) else [f"solves {variant.solved_share:.0%}"]
    return _short(variant, variants) + (f" ({', '.join(notes)})" if notes else "")


def _draw_front(figure: go.Figure, frame: Frame, variants: Sequence[PlayVariant]) -> None:
    others = "nothing ranked" if any(each.settings.traits.has_an_edge for each in variants) else "nothing here"
    if front := pareto_front(variants):
        figure.add_scatter(
            x=[each.calls.value for each in front],
            y=[each.failed.value for each in front],
            mode="lines+markers",
            line={"color": "rgba(133, 144, 162, 0.3)", "width": 9},
            marker={"color": "rgba(133, 144, 162, 0.3)", "size": 2 * frame.font.size},
            name=frame.entry(f"Pareto front: {others} beats these on both"),
            showlegend=True,
            hoverinfo="skip",
        )


def _draw_paper(
    figure: go.Figure, frame: Frame, pairs: Sequence[tuple[PlayVariant, dict[str, Any]]], numbered: bool
) -> None:
    figure.add_scatter(
        x=[row[CALLS] for _, row in pairs],
        y=[row[FAILED] for _, row in pairs],
        mode="markers",
        marker={"symbol": "star-open", "size": 17, "color": [colour(each) for each, _ in pairs], "line": {"width": 2}},
        name=frame.entry(pairs[0][1]["title"] + ": P and the strategy's number" * numbered),
        showlegend=True,
        hovertext=[
            f"<b>{each.name}</b><br>{row['title']},<br>on its own problems<br>API calls: {row[CALLS]:.2f}<br>"
            f"Failed attempts: {row[FAILED]:.2f}<br>Solved: {row[SOLVED]}%"
            for each, row in pairs
        ],
        hoverinfo="text",
    )


def _padded(values: Sequence[float]) -> Point:
    low, high = min(values), max(values)
    room = max(high - low, 1.0)
    return low - 0.14 * room, low + 1.1 * room


def _whiskers(plot: Plot, variants: Sequence[PlayVariant]) -> list[Box]:
    boxes = []
    for each in variants:
        (left, bottom), (right, top) = map(plot.pixels, _ends(each, CALLS), _ends(each, FAILED))
        x, y = plot.pixels(*_at(each))
        boxes += [Box((left + right) / 2, y, right - left, 2), Box(x, (bottom + top) / 2, 2, top - bottom)]
    return boxes
