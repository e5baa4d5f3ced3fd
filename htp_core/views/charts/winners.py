"""The map of which strategy is cheapest, by the price of a failure and the noise in the priors."""

import math
from collections.abc import Mapping, Sequence
from textwrap import wrap

import plotly.graph_objects as go

from htp_core.analysis.costs import WinningRange
from htp_core.analysis.strategies import PlayVariant, without_noise
from htp_core.phrases import listed
from htp_core.views.charts.strategy_marks import HEIGHT, colour
from htp_core.views.charts.style import GREY, escape, styled

_USUAL = (0.1, 20)
"""The axis spans these ratios, and more if a winner changes beyond them."""
_LETTERS_ACROSS = 104
"""About how many letters fit the whole width."""


def winners_chart(rows: Mapping[str, Sequence[WinningRange]], y_title: str, ratio: float | None) -> go.Figure:
    """A band for each row, cut where the winner changes. `ratio` marks the prices that the user set."""
    figure = go.Figure()
    changes = [won.low for ranges in rows.values() for won in ranges if won.low]
    low, high = min(_USUAL[0], min(changes, default=1) / 2), max(_USUAL[1], max(changes, default=1) * 2)

    def place(ratio: float) -> float:
        return math.log10(min(max(ratio, low), high))

    named = {without_noise(each): each for ranges in rows.values() for won in ranges for each in won.winners}
    numbers = {name: number for number, name in enumerate(named, 1)}
    for row, ranges in enumerate(rows.values()):
        for won in ranges:
            start, end, first = place(won.low), place(won.high), won.winners[0]
            tie, own = "Tie: " * (len(won.winners) > 1), [str(numbers[without_noise(each)]) for each in won.winners]
            full = tie + listed(own) if tie else f"{own[0]} · {without_noise(first)}"
            room = max(int(_LETTERS_ACROSS * (end - start) / math.log10(high / low)), 1)
            lines = wrap(full.replace("+ ", "+\N{NO-BREAK SPACE}"), room)
            names = "<br>".join(escape(each.name) for each in won.winners)
            figure.add_bar(
                base=[start],
                x=[end - start],
                y=[row],
                orientation="h",
                marker=_marker(first),
                text="<br>".join(map(escape, lines)) if len(lines) <= 2 else "=".join(own),
                textposition="inside",
                insidetextanchor="middle",
                textangle=0,
                name=escape(full),
                showlegend=False,
                customdata=[[first.name]],
                hovertext=f"<b>{names}</b><br>{tie}Cheapest if a failure costs {won.span}",
                hoverinfo="text",
            )
    for name, variant in named.items():
        figure.add_bar(
            x=[None], y=[None], orientation="h", marker=_marker(variant), name=escape(f"{numbers[name]} · {name}")
        )
    if ratio is not None:
        figure.add_vline(place(ratio), line={"color": GREY, "width": 2, "dash": "dash"}, layer="below")
    styled(figure, "What one failed attempt costs, in calls", y_title, min(HEIGHT, 220 + 70 * len(rows)))
    ticks = _ticks(low, high)
    figure.update_xaxes(
        tickvals=[*map(place, ticks)],
        ticktext=[f"{tick:g}" for tick in ticks],
        range=[place(low) - 0.02, place(high) + 0.02],
        zeroline=False,
    )
    figure.update_yaxes(
        tickvals=list(range(len(rows))),
        ticktext=list(rows),
        autorange="reversed",
        showgrid=False,
        zeroline=False,
        showticklabels=bool(y_title),
    )
    return figure.update_layout(
        showlegend=True, barmode="overlay", bargap=0.14, legend_itemclick=False, legend_itemdoubleclick=False
    )


def _ticks(low: float, high: float) -> list[float]:
    powers = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
    return [tick for power in powers for digit in (1, 2, 5) if low <= (tick := digit * 10.0**power) <= high]


def _marker(variant: PlayVariant) -> dict[str, object]:
    red, green, blue = bytes.fromhex(colour(variant)[1:])
    return {"color": f"rgba({red}, {green}, {blue}, 0.3)", "line": {"color": colour(variant), "width": 2}}
