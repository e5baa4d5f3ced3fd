"""Strategies side by side: as bars, along a path length or a dial, and problem by problem."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import pandas as pd
import plotly.graph_objects as go
from plotly.subplots import make_subplots

from htp_core.analysis.measures import CALLS, FAILED, SHARES, form_of
from htp_core.analysis.statistics import Estimate
from htp_core.analysis.strategies import PlayVariant
from htp_core.views.charts.strategy_marks import HEIGHT, axis_top, colour, hover, mark
from htp_core.views.charts.style import BLUE, COLOURS, FAINT, PATTERNS, TYPE_SIZE, error_bars, escape, styled

_ROW = 30


def bars_chart(variants: Sequence[PlayVariant], titles: dict[str, str], focus: str) -> go.Figure:
    """A panel of bars for each column in `titles`."""
    figure = make_subplots(cols=len(titles), shared_yaxes=True, horizontal_spacing=0.03)
    for place, (column, title) in enumerate(titles.items(), 1):
        known = {row: (each, found) for row, each in enumerate(variants) if (found := each.estimate(column))}
        estimates = [found for _, found in known.values()]
        most = 1.0 if column in SHARES else axis_top(estimates)
        common = {"y": list(known), "customdata": [[each.name] for each, _ in known.values()], "row": 1, "col": place}
        figure.add_bar(
            x=[found.value for found in estimates],
            error_x=error_bars([_cut(found, most) for found in estimates]),
            orientation="h",
            marker_color=[colour(each) for each, _ in known.values()],
            hovertext=[hover(each, titles, column) for each, _ in known.values()],
            hoverinfo="text",
            **common,
        )
        figure.add_scatter(**_values(estimates, most, form_of(column)), hoverinfo="none", **common)
        axis = {"range": [0, most * 1.45], "showticklabels": False, "showgrid": False, "side": "top"}
        figure.update_xaxes(title_text=title, col=place, **axis)
    return _with_rows(figure, variants, focus).update_layout(showlegend=False)


def stacked_chart(
    variants: Sequence[PlayVariant],
    parts: Mapping[str, Sequence[float]],
    total: str,
    title: str,
    focus: str,
    form: str = ".2f",
) -> go.Figure:
    """Each variant's figure in the column `total`, split into named parts."""
    figure, rows = go.Figure(), list(range(len(variants)))
    names, totals = [[each.name] for each in variants], [each.always(total) for each in variants]
    for index, (part, values) in enumerate(parts.items()):
        pattern = {"shape": PATTERNS[index], "fillmode": "overlay", "fgcolor": "white", "solidity": 0.15}
        figure.add_bar(
            x=list(values),
            y=rows,
            orientation="h",
            name=part,
            marker={"color": COLOURS[index], "pattern": pattern},
            customdata=names,
            hovertemplate=f"{part}: %{{x:{form}}}<extra></extra>",
        )
    common = {"y": rows, "customdata": names, "hoverinfo": "none", "showlegend": False}
    most = axis_top(totals)
    whiskers = error_bars([_cut(each, most) for each in totals])
    figure.add_bar(x=[0] * len(rows), error_x=whiskers, orientation="h", **common)  # at the end of the stack
    figure.add_scatter(**_values(totals, most, form), **common)
    figure.update_xaxes(title_text=title, range=[0, most * 1.14])
    return _with_rows(figure, variants, focus).update_layout(
        barmode="stack", legend_itemclick=False, legend_itemdoubleclick=False
    )


def lines_chart(
    lines: Mapping[str, Mapping[float, PlayVariant]],
    ticks: Mapping[float, str],
    x_title: str,
    headings: dict[str, str],
    focus: str,
) -> go.Figure:
    """Calls and failures along some quantity. Only the line in focus has its intervals drawn, to keep it legible."""
    figure = make_subplots(cols=2, horizontal_spacing=0.11)
    informed = {each.settings.strategy for line in lines.values() for each in line.values() if each.settings.has_priors}
    for name, line in lines.items():
        first, lit = next(iter(line.values())), any(each.name == focus for each in line.values())
        uninformed = first.settings.strategy in informed and not first.settings.has_priors
        for place, column in enumerate((CALLS, FAILED), 1):
            estimates = [each.always(column) for each in line.values()]
            figure.add_scatter(
                x=list(line),
                y=[each.value for each in estimates],
                error_y=error_bars(estimates, colour(first)) if lit else None,
                mode="lines+markers",
                line={"color": colour(first), "width": 4.5 if lit else 1.5, "dash": "dot" if uninformed else "solid"},
                marker=mark(first, 14 if lit else 10),
                cliponaxis=False,
                name=escape(name),
                legendgroup=name,
                showlegend=place == 1,
                customdata=[[each.name, at] for at, each in line.items()],
                hovertext=[hover(each, headings, column) for each in line.values()],
                hoverinfo="text",
                row=1,
                col=place,
            )
    for place, column in enumerate((CALLS, FAILED), 1):
        top = axis_top([each.always(column) for line in lines.values() for each in line.values()])
        figure.update_yaxes(title_text=f"{headings[column]} per problem", range=[0, 1.03 * top], col=place)
    figure.update_xaxes(tickvals=list(ticks), ticktext=list(ticks.values()), tickangle=0, zeroline=False)
    return styled(figure, x_title, height=HEIGHT).update_layout(legend_tracegroupgap=0)


def gaps_chart(gaps: pd.DataFrame, headings: dict[str, str], height: int, which: str) -> go.Figure:
    """A bubble for each pair of differences, as large as the number of problems that have it."""
    counts = gaps.groupby([CALLS, FAILED]).size().reset_index(name="problems")
    figure = go.Figure()
    figure.add_scatter(
        x=counts[CALLS].tolist(),
        y=counts[FAILED].tolist(),
        mode="markers+text",
        text=counts["problems"].astype(str).tolist(),
        textfont={"size": TYPE_SIZE - 2},
        marker={
            "size": (16 + 22 * (counts["problems"] / max(counts["problems"].max(), 10)) ** 0.5).tolist(),
            "color": "rgba(42, 133, 208, 0.25)",
            "line": {"color": BLUE, "width": 1.5},
        },
        customdata=counts[[CALLS, FAILED]].to_numpy().tolist(),
        hovertemplate="Problems: %{text}<br>Calls: %{x:+}<br>Failed attempts: %{y:+}<extra></extra>",
    )
    styled(figure, f"{headings[CALLS]}: {escape(which)}", "Failed attempts:<br>first minus second", height)
    return figure.update_xaxes(**_around_zero(gaps[CALLS])).update_yaxes(**_around_zero(gaps[FAILED]))


def _cut(estimate: Estimate, most: float) -> Estimate:
    return replace(estimate, high=estimate.high and min(estimate.high, most))


def _values(estimates: Sequence[Estimate], most: float, form: str) -> dict[str, object]:
    """Each value, written after its whisker. An arrow says that the interval goes on."""
    ends = [each.high or each.value for each in estimates]
    texts = [f"{'→' * (end > most)} {each.value:{form}}" for each, end in zip(estimates, ends, strict=True)]
    return {"x": [min(end, most) for end in ends], "text": texts, "mode": "text", "textposition": "middle right"}


def _around_zero(gaps: "pd.Series[float]") -> dict[str, object]:
    low, high = min(gaps.min(), 0), max(gaps.max(), 0)
    room = max((high - low) / 10, 0.6)
    return {
        "range": [low - room, high + room],
        "dtick": 1 + (high - low) // 12,
        "zeroline": True,
        "zerolinecolor": FAINT,
        "zerolinewidth": 6,
    }


def _with_rows(figure: go.Figure, variants: Sequence[PlayVariant], focus: str) -> go.Figure:
    even = len({each.n for each in variants}) == 1
    names = [escape(each.name) + ("" if even else f" (n = {each.n})") for each in variants]
    ticks = [f"<b>{name}</b>" if each.name == focus else name for each, name in zip(variants, names, strict=True)]
    styled(figure, height=max(min(HEIGHT, 220 + 2 * _ROW * len(variants)), 70 + _ROW * len(variants)))
    rows = {"tickvals": list(range(len(variants))), "ticktext": ticks, "range": [len(variants) - 0.5, -0.5]}
    return figure.update_yaxes(showgrid=False, zeroline=False, **rows).update_layout(bargap=0.3)
