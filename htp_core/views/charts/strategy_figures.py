"""Strategies side by side: as bars, along a path length or a dial, and problem by problem."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

import pandas as pd
import plotly.graph_objects as go

from htp_core.analysis.measures import CALLS, FAILED, SHARES, form_of
from htp_core.analysis.statistics import Estimate
from htp_core.analysis.strategies import PlayVariant
from htp_core.views.charts.frame import RIGHT, Frame, heading, round_ticks
from htp_core.views.charts.labels import Box
from htp_core.views.charts.rows import Rows
from htp_core.views.charts.strategy_marks import axis_top, colour, hover, mark
from htp_core.views.charts.style import BLUE, COLOURS, FAINT, PATTERNS, error_bars
from htp_core.views.charts.text import Font

_LINES_HEIGHT = 465
_PANEL_GAP, _ARROW = 14, 18
_COUNT = Font(14)


def bars_chart(frame: Frame, variants: Sequence[PlayVariant], titles: dict[str, str], focus: str) -> go.Figure:
    """A panel of bars for each column in `titles`."""
    figure, rows = go.Figure(), _rows(frame, variants, focus, 420)
    room = (rows.across + _PANEL_GAP) / len(titles) - _PANEL_GAP
    headings = [frame.font.lines(title, room) for title in titles.values()]
    for place, column in enumerate(titles):
        known = {row: (each, found) for row, each in enumerate(variants) if (found := each.estimate(column))}
        estimates = [found for _, found in known.values()]
        most = 1.0 if column in SHARES else axis_top(estimates)
        common = {"y": list(known), "customdata": [[each.name] for each, _ in known.values()], "xaxis": f"x{place + 1}"}
        figure.add_bar(
            x=[found.value for found in estimates],
            error_x=error_bars([_cut(found, most) for found in estimates]),
            orientation="h",
            width=rows.thickness,
            marker_color=[colour(each) for each, _ in known.values()],
            hovertext=[hover(each, titles, column) for each, _ in known.values()],
            hoverinfo="text",
            **common,
        )
        span = _write_values(figure, frame.font, estimates, most, form_of(column), room, common)
        start = place * (room + _PANEL_GAP) / rows.across
        domain = [start, min(start + room / rows.across, 1)]
        figure.update_layout({f"xaxis{place + 1}": {"domain": domain, "range": span, "anchor": "y", "visible": False}})
        heading(figure, headings[place], start, 1)
    rows.name(figure)
    return frame.finish(
        figure, rows.height, left=rows.left, top=frame.font.line * max(map(len, headings)) + 10, bottom=6
    )


def stacked_chart(
    frame: Frame,
    variants: Sequence[PlayVariant],
    parts: Mapping[str, Sequence[float]],
    total: str,
    title: str,
    focus: str,
    form: str = ".2f",
) -> go.Figure:
    """Each variant's figure in the column `total`, split into named parts."""
    figure, rows = go.Figure(), _rows(frame, variants, focus, 390 - 10 * len(parts))
    common = {"y": list(range(len(variants))), "customdata": [[each.name] for each in variants]}
    bars = common | {"orientation": "h", "width": rows.thickness}
    for index, (part, values) in enumerate(parts.items()):
        pattern = {"shape": PATTERNS[index], "fillmode": "overlay", "fgcolor": "white", "solidity": 0.15}
        figure.add_bar(
            x=list(values),
            name=frame.entry(part),
            showlegend=True,
            marker={"color": COLOURS[index], "pattern": pattern},
            hovertemplate=f"{frame.entry(part)}: %{{x:{form}}}<extra></extra>",
            **bars,
        )
    totals = [each.always(total) for each in variants]
    most = axis_top(totals)
    whiskers = error_bars([_cut(each, most) for each in totals])
    figure.add_bar(x=[0] * len(variants), error_x=whiskers, hoverinfo="none", showlegend=False, **bars)  # at the end
    span = _write_values(figure, frame.font, totals, most, form, rows.across, common)
    ticks = round_ticks(0, most, max(rows.across / (frame.font.width(f"{most:{form}}") + 40), 2))
    figure.update_layout(barmode="stack", xaxis={"title_text": title, "range": span, "tickvals": ticks})
    rows.name(figure)
    return frame.finish(figure, rows.height, left=rows.left, bottom=frame.axis_room([title]))


def lines_chart(
    frame: Frame,
    lines: Mapping[str, Mapping[float, PlayVariant]],
    ticks: Mapping[float, str],
    x_title: str,
    headings: dict[str, str],
    focus: str,
) -> go.Figure:
    """Calls and failures along some quantity. Only the line in focus has its intervals drawn, to keep it legible."""
    figure, panels = go.Figure(), {"": CALLS, "2": FAILED}
    informed = {each.settings.strategy for line in lines.values() for each in line.values() if each.settings.has_priors}
    for name, line in lines.items():
        first, lit = next(iter(line.values())), any(each.name == focus for each in line.values())
        uninformed = first.settings.strategy in informed and not first.settings.has_priors
        for suffix, column in panels.items():
            estimates = [each.always(column) for each in line.values()]
            figure.add_scatter(
                x=list(line),
                y=[each.value for each in estimates],
                xaxis=f"x{suffix}",
                yaxis=f"y{suffix}",
                error_y=error_bars(estimates, colour(first)) if lit else None,
                mode="lines+markers",
                line={"color": colour(first), "width": 4.5 if lit else 1.5, "dash": "dot" if uninformed else "solid"},
                marker=mark(first, 14 if lit else 10),
                cliponaxis=False,
                name=frame.entry(name),
                legend=frame.legend(len(lines)),
                showlegend=column == CALLS,
                customdata=[[each.name, at] for at, each in line.items()],
                hovertext=[hover(each, headings, column) for each in line.values()],
                hoverinfo="text",
            )
    for suffix, column in panels.items():
        top = axis_top([each.always(column) for line in lines.values() for each in line.values()])
        figure.update_layout({f"yaxis{suffix}": {"range": [-0.04 * top, 1.03 * top]}})
    room = (max(ticks) - min(ticks) or 1) / 10
    return frame.two_panels(
        figure,
        titles=(f"{headings[CALLS]} per problem", f"{headings[FAILED]} per problem"),
        x_title=x_title,
        ticks=ticks,
        span=(min(ticks) - room, max(ticks) + room),
        height=_LINES_HEIGHT,
    )


def gaps_chart(frame: Frame, gaps: pd.DataFrame, headings: dict[str, str], which: str) -> go.Figure:
    """A bubble for each pair of differences, as large as the number of problems that have it."""
    counts = gaps.groupby([CALLS, FAILED]).size().reset_index(name="problems")
    counts = counts.sort_values("problems", ascending=False, kind="stable")
    left, height = (34, 280) if frame.narrow else (84, 260)
    across = frame.width - left - RIGHT
    (x_axis, x_pixels), (y_axis, y_pixels) = (
        _around_zero(gaps[CALLS], across, 36),
        _around_zero(gaps[FAILED], height, 24),
    )
    written: list[Box] = []
    templates = []
    for calls, failed, problems in counts.itertuples(index=False):
        box = Box(calls * x_pixels, failed * y_pixels, _COUNT.width(str(problems)) + 2, _COUNT.size)
        fits = not any(map(box.overlaps, written))  # in a crowd, the larger counts are written
        written += [box] * fits
        templates.append("%{text}" if fits else " ")
    growth = 14 if frame.narrow else 22
    figure = go.Figure()
    figure.add_scatter(
        x=counts[CALLS].tolist(),
        y=counts[FAILED].tolist(),
        mode="markers+text",
        text=counts["problems"].astype(str).tolist(),
        texttemplate=templates,
        textfont={"size": _COUNT.size},
        marker={
            "size": (16 + growth * (counts["problems"] / max(counts["problems"].max(), 10)) ** 0.5).tolist(),
            "color": "rgba(42, 133, 208, 0.25)",
            "line": {"color": BLUE, "width": 1.5},
        },
        cliponaxis=False,
        customdata=counts[[CALLS, FAILED]].to_numpy().tolist(),
        hovertemplate="Problems: %{text}<br>Calls: %{x:+}<br>Failed attempts: %{y:+}<extra></extra>",
    )
    title = frame.font.lines(f"{headings[CALLS]}: {which}", across)
    figure.update_layout(xaxis=x_axis | {"title_text": "<br>".join(title)}, yaxis=y_axis)
    if frame.narrow:
        heading(figure, ["Failed attempts: first minus second"], 0, 1, shift=-left)
    else:
        figure.update_yaxes(title_text="Failed attempts:<br>first minus second")
    return frame.finish(figure, height, left=left, top=30 if frame.narrow else 10, bottom=frame.axis_room(title))


def _cut(estimate: Estimate, most: float) -> Estimate:
    return replace(estimate, high=estimate.high and min(estimate.high, most))


def _write_values(
    figure: go.Figure,
    font: Font,
    estimates: Sequence[Estimate],
    most: float,
    form: str,
    room: float,
    places: Mapping[str, object],
) -> list[float]:
    """Write each value at the foot of its bar, where it cannot be taken for a whisker's end. Returns the axis's range.

    An arrow after a whisker says that the interval goes on.
    """
    texts = [f"{each.value:{form}}\N{NO-BREAK SPACE}\N{NO-BREAK SPACE}" for each in estimates]
    arrows = ["→" * ((each.high or 0) > most) for each in estimates]
    common = {"mode": "text", "hoverinfo": "none", "showlegend": False, "cliponaxis": False, **places}
    figure.add_scatter(x=[0] * len(texts), text=texts, textposition="middle left", **common)
    if any(arrows):
        figure.add_scatter(x=[most] * len(arrows), text=arrows, textposition="middle right", **common)
    before, after = max(map(font.width, texts)) + 4, _ARROW if any(arrows) else 4
    unit = most / max(room - before - after, 10)
    return [-before * unit, most + after * unit]


def _around_zero(gaps: "pd.Series[float]", pixels: float, tick_pixels: float) -> tuple[dict[str, object], float]:
    """An axis of this length, and how many pixels a unit takes on it."""
    low, high = min(gaps.min(), 0), max(gaps.max(), 0)
    room = max((high - low) / 10, 0.6)
    unit = pixels / (high - low + 2 * room)
    zero = {"zeroline": True, "zerolinecolor": FAINT, "zerolinewidth": 6}
    return {"range": [low - room, high + room], "dtick": math.ceil(tick_pixels / unit), **zero}, unit


def _rows(frame: Frame, variants: Sequence[PlayVariant], focus: str, height: float) -> Rows:
    even = len({each.n for each in variants}) == 1
    names = [each.name + ("" if even else f" (n = {each.n})") for each in variants]
    bold = next((row for row, each in enumerate(variants) if each.name == focus), None)
    return Rows(frame, names, 16 if frame.narrow else 20, min(height, 60 + 60 * len(variants)), bold)
