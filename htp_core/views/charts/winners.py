"""The map of which strategy is cheapest, by the price of a failure and the noise in the priors."""

import math
from collections.abc import Mapping, Sequence
from textwrap import wrap

import plotly.graph_objects as go

from htp_core.analysis.costs import WinningRange
from htp_core.analysis.strategies import PlayVariant
from htp_core.views.charts.strategy_marks import HEIGHT, colour
from htp_core.views.charts.style import GREY, escape, styled

_TICKS = (0.1, 0.2, 0.5, 1, 2, 5, 10, 20)
_LOW, _HIGH = math.log10(_TICKS[0]), math.log10(_TICKS[-1])
_NARROWEST = (_HIGH - _LOW) / 200
_LETTERS_ACROSS = 104
"""About how many letters fit the whole width."""


def winners_chart(rows: Mapping[str, Sequence[WinningRange]], y_title: str, ratio: float | None) -> go.Figure:
    """A band for each row, cut where the winner changes. `ratio` marks the prices that the user set."""
    figure = go.Figure()
    numbers: dict[str, int] = {}
    for row, ranges in enumerate(rows.values()):
        for won in ranges:
            start, end, name = _place(won.low), _place(won.high), _family(won.winner)
            if end - start < _NARROWEST:
                continue
            is_new = name not in numbers
            number = numbers.setdefault(name, len(numbers) + 1)
            full = f"{number} · {name}"
            lines = wrap(
                full.replace("+ ", "+\N{NO-BREAK SPACE}"), max(int(_LETTERS_ACROSS * (end - start) / (_HIGH - _LOW)), 1)
            )
            figure.add_bar(
                base=[start],
                x=[end - start],
                y=[row],
                orientation="h",
                marker={"color": _wash(colour(won.winner)), "line": {"color": colour(won.winner), "width": 2}},
                text="<br>".join(map(escape, lines)) if len(lines) <= 2 else str(number),
                textposition="inside",
                insidetextanchor="middle",
                textangle=0,
                name=escape(full),
                showlegend=is_new,
                customdata=[[won.winner.name]],
                hovertext=f"<b>{escape(won.winner.name)}</b><br>Cheapest if a failure costs {won.span}",
                hoverinfo="text",
            )
    if ratio is not None:
        figure.add_vline(_place(ratio), line={"color": GREY, "width": 2, "dash": "dash"}, layer="below")
    styled(figure, "What one failed attempt costs, in calls", y_title, min(HEIGHT, 190 + 70 * len(rows)))
    figure.update_xaxes(
        tickvals=[*map(_place, _TICKS)], ticktext=[*map(str, _TICKS)], range=[_LOW - 0.02, _HIGH + 0.02], zeroline=False
    )
    figure.update_yaxes(tickvals=list(range(len(rows))), ticktext=list(rows), showgrid=False, zeroline=False)
    return figure.update_layout(barmode="overlay", bargap=0.14, legend_itemclick=False, legend_itemdoubleclick=False)


def _place(ratio: float) -> float:
    return math.log10(min(max(ratio, _TICKS[0]), _TICKS[-1]))


def _family(variant: PlayVariant) -> str:
    return variant.settings.model_copy(update={"prior_noise": 0.0}).variant_name


def _wash(shade: str) -> str:
    red, green, blue = bytes.fromhex(shade[1:])
    return f"rgba({red}, {green}, {blue}, 0.3)"
