"""The map of which strategy is cheapest, by the price of a failure and the noise in the priors."""

import math
from collections.abc import Mapping, Sequence

import plotly.graph_objects as go

from htp_core.analysis.costs import WinningRange
from htp_core.analysis.strategies import PlayVariant, without_noise
from htp_core.phrases import listed
from htp_core.views.charts.frame import Frame, heading
from htp_core.views.charts.rows import Rows
from htp_core.views.charts.strategy_marks import colour
from htp_core.views.charts.style import GREY
from htp_core.views.charts.text import Font, escape

_USUAL = (0.1, 20)
"""The axis spans these ratios, and more if a winner changes beyond them."""
_X_TITLE = "What one failed attempt costs, in calls"


def winners_chart(
    frame: Frame, rows: Mapping[str, Sequence[WinningRange]], y_title: str, ratio: float | None
) -> go.Figure:
    """A band for each row, cut where the winner changes. `ratio` marks the prices that the user set."""
    figure = go.Figure()
    changes = [won.low for ranges in rows.values() for won in ranges if won.low]
    low, high = min(_USUAL[0], min(changes, default=1) / 2), max(_USUAL[1], max(changes, default=1) * 2)

    def place(ratio: float) -> float:
        return math.log10(min(max(ratio, low), high))

    named = {without_noise(each): each for ranges in rows.values() for won in ranges for each in won.winners}
    numbers = {name: number for number, name in enumerate(named, 1)}
    bands = Rows(frame, [name * bool(y_title) for name in rows], 42, min(300, 90 * len(rows)))
    beyond = (place(high) - place(low)) * 14 / bands.across  # for the first and the last tick's text
    span = [place(low) - beyond, place(high) + beyond]
    unit = bands.across / (span[1] - span[0])
    for row, ranges in enumerate(rows.values()):
        for won in ranges:
            start, end, first = place(won.low), place(won.high), won.winners[0]
            tie, own = "Tie: " * (len(won.winners) > 1), [str(numbers[without_noise(each)]) for each in won.winners]
            full = tie + listed(own) if tie else f"{own[0]} · {without_noise(first)}"
            names = "<br>".join(escape(each.name) for each in won.winners)
            figure.add_bar(
                base=[start],
                x=[end - start],
                y=[row],
                orientation="h",
                marker=_marker(first),
                width=bands.thickness,
                text=_fitting(frame.font, [full, "=".join(own)], (end - start) * unit - 6),
                textfont={"size": frame.font.size},
                constraintext="none",
                textposition="inside",
                insidetextanchor="middle",
                textangle=0,
                name=escape(full),
                showlegend=False,
                customdata=[[first.name]],
                hovertext=f"<b>{names}</b><br>{tie}Cheapest if a failure costs<br>{won.span}",
                hoverinfo="text",
            )
    for name, variant in named.items():
        entry = {"name": frame.entry(f"{numbers[name]} · {name}"), "legend": frame.legend(len(named))}
        figure.add_bar(x=[None], y=[None], orientation="h", marker=_marker(variant), showlegend=True, **entry)
    if ratio is not None:
        figure.add_vline(place(ratio), line={"color": GREY, "width": 2, "dash": "dash"}, layer="below")
    ticks = frame.font.spaced({place(tick): f"{tick:g}" for tick in _ticks(low, high)}, unit)
    figure.update_xaxes(
        tickvals=list(ticks), ticktext=list(ticks.values()), range=span, zeroline=False, title_text=_X_TITLE
    )
    bands.name(figure)
    if y_title:
        heading(figure, [frame.font.bold.markup(y_title)], 0, 1, shift=-bands.left)
    return frame.finish(
        figure.update_layout(barmode="overlay"),
        bands.height,
        left=bands.left,
        top=frame.font.line + 8 if y_title else 6,
        bottom=frame.axis_room([_X_TITLE]),
    )


def _fitting(font: Font, texts: Sequence[str], room: float) -> str:
    """The first text that fits a band in two lines, with no word broken."""
    for text in (each.replace("+ ", "+\N{NO-BREAK SPACE}") for each in texts):
        if max(map(font.width, text.split(" "))) <= room and len(lines := font.lines(text, room)) <= 2:
            return "<br>".join(lines)
    return ""


def _ticks(low: float, high: float) -> list[float]:
    powers = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
    return [tick for power in powers for digit in (1, 2, 5) if low <= (tick := digit * 10.0**power) <= high]


def _marker(variant: PlayVariant) -> dict[str, object]:
    red, green, blue = bytes.fromhex(colour(variant)[1:])
    return {"color": f"rgba({red}, {green}, {blue}, 0.3)", "line": {"color": colour(variant), "width": 2}}
