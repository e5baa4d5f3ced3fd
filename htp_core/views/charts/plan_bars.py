"""Bars in panels, so that answerers stand apart from each other and from the paper."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate

import plotly.graph_objects as go

from htp_core.analysis.statistics import Estimate
from htp_core.views.charts.frame import Frame, heading
from htp_core.views.charts.style import COLOURS, FAINT, GREY, error_bars
from htp_core.views.charts.text import Font, escape

_HEIGHT = 410
"""Panels that stand side by side spread their rows to fill this."""
_FEW_ROWS = 6
"""With more, bars are thinner and each row takes only the height that it needs."""
_LEAST_PANEL, _TALLEST_ROW, _GAP, _RIGHT = 215, 120, 36, 22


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
    axis_title: str = ""
    """If it is not that of the whole chart."""
    rest: str = ""
    """A few words on the names that it has no bar for."""


def bar_panels(
    frame: Frame,
    panels: Sequence[Panel],
    axis_title: str,
    shares: bool,
    about: Mapping[str, str],
    rows: Sequence[str] = (),
) -> go.Figure:
    """`shares` are values from 0 to 1, and `about` explains names.

    Panels stand side by side where there is room, and names that all of them have are then written once, on the left.
    `rows` are the names to line them up by, if they do not all have each.
    """
    font, figure = frame.font, go.Figure()
    alike = bool(rows) or len({tuple(bar.name for bar in panel.bars) for panel in panels}) == 1
    rows = rows or [bar.name for bar in panels[0].bars]
    names = [_name(font, name, about, frame.width / 3) for name in rows]
    names_width = 14 + max(min(_name_width(font, name, about), frame.width / 3) for name in rows)
    needed = len(panels) * (_LEAST_PANEL + _GAP) - _GAP + _RIGHT
    if about and len(rows) > _FEW_ROWS and needed <= frame.width < needed + names_width:
        return bar_panels(frame, panels, axis_title, shares, {}, rows if alike else ())  # lined up, they are shorter
    stacked = frame.narrow or needed > frame.width
    named_once = alike and not stacked and needed + names_width <= frame.width
    left = names_width if named_once else 6
    across = frame.width - left - _RIGHT
    room = across if stacked else (across + _GAP) / len(panels) - _GAP
    panels = [_lined_up(panel, rows) if named_once else _with_rest(panel) for panel in panels]

    texts = [
        [_value(font, bar, room) if named_once else _named_value(font, bar, {} if at else about, room) for bar in bars]
        for at, bars in enumerate(panel.bars for panel in panels)
    ]
    crowded = max(map(len, texts)) > _FEW_ROWS
    thickness: float = 11 if crowded else 14 if stacked else 20
    heights = [
        [
            font.line * len(lines) + thickness * bool(bar.estimate) + (7 if crowded else 12)
            for bar, lines in zip(*each, strict=True)
        ]
        for each in zip((panel.bars for panel in panels), texts, strict=True)
    ]
    if crowded and named_once:
        by_row = [max(*row, font.line * len(name) + 3) for name, *row in zip(names, *heights, strict=True)]
        heights = [by_row] * len(panels)
    elif not (crowded or stacked):
        tallest = max(*(max(each) for each in heights), *(font.line * len(name) + 4 for name in names if named_once))
        pitch = max(tallest, min(_HEIGHT / max(map(len, heights)), _TALLEST_ROW))
        heights, thickness = [[pitch] * len(each) for each in heights], thickness + (pitch - tallest) / 3

    headings = [[*font.bold.lines(panel.title, room), *font.lines(panel.subtitle, room)] for panel in panels]
    tops = [font.line * len(lines) + 10 for lines in headings]
    titles = [font.lines(panel.axis_title or axis_title, room) for panel in panels]
    bottom, totals = frame.axis_room(max(titles, key=len)), [sum(each) for each in heights]
    height = sum(totals) + sum(tops[1:]) + bottom * (len(panels) - 1) if stacked else max(totals)
    for at, panel in enumerate(panels):
        if stacked:
            start = sum(totals[:at]) + sum(tops[1 : at + 1]) + bottom * at
            x_domain, y_domain = [0.0, 1.0], [max(1 - (start + totals[at]) / height, 0), 1 - start / height]
        else:
            start = at * (room + _GAP)
            x_domain, y_domain = [start / across, min((start + room) / across, 1)], [0, 1]
        middles = [end - each / 2 for end, each in zip(accumulate(heights[at]), heights[at], strict=True)]
        _draw(figure, at + 1, panel, texts[at], middles, font.line, thickness)
        heading(figure, headings[at], x_domain[0], y_domain[1])
        x_axis = {"domain": x_domain, "anchor": f"y{at + 1}", "title_text": "<br>".join(titles[at])}
        y_axis = {"domain": y_domain, "anchor": f"x{at + 1}", "showticklabels": False}
        y_axis |= {"range": [totals[at] if stacked else height, 0]}
        if named_once and not at:
            y_axis |= {"showticklabels": True, "tickvals": middles, "ticktext": ["<br>".join(each) for each in names]}
        figure.update_layout({f"xaxis{at + 1}": x_axis, f"yaxis{at + 1}": y_axis})
    figure.update_yaxes(showgrid=False, zeroline=False)
    figure.update_xaxes(showgrid=True, rangemode="tozero", nticks=4, exponentformat="none", separatethousands=True)
    if shares:
        figure.update_xaxes(range=[0, 1.03], tickvals=[0, 0.5, 1], ticktext=["0", "50%", "100%"])
    return frame.finish(figure, height, left=left, top=tops[0] if stacked else max(tops), bottom=bottom, right=_RIGHT)


def _lined_up(panel: Panel, rows: Sequence[str]) -> Panel:
    """The rows that it lacks stay blank, but for its `rest` in the first."""
    own, said = {bar.name: bar for bar in panel.bars}, iter([panel.rest])
    return replace(panel, bars=[own.get(name) or Bar(name, next(said, "")) for name in rows])


def _with_rest(panel: Panel) -> Panel:
    return replace(panel, bars=[*panel.bars, Bar("", panel.rest)]) if panel.rest else panel


def _draw(
    figure: go.Figure,
    number: int,
    panel: Panel,
    texts: Sequence[Sequence[str]],
    middles: Sequence[float],
    line: float,
    thickness: float,
) -> None:
    """Each text goes above its bar, where neither a long bar nor its interval can run into it. y counts pixels."""
    suffix, places = str(number) * (number > 1), []
    x, y = f"x{suffix}", f"y{suffix}"
    for bar, lines, middle in zip(panel.bars, texts, middles, strict=True):
        foot = middle + (line * len(lines) - thickness * bool(bar.estimate)) / 2
        place = {"x": 0, "xref": f"{x} domain", "xanchor": "left", "y": foot, "yref": y, "yanchor": "bottom"}
        if lines:
            figure.add_annotation(text="<br>".join(lines), align="left", xshift=2, **place)
        places.append(foot + 1 + thickness / 2)
    for trace in _traces(panel, places, thickness, COLOURS[(number - 1) % len(COLOURS)]):
        figure.add_trace(trace.update(xaxis=x, yaxis=y))
    if panel.published:
        whole = {"x0": 0, "x1": 1, "y0": 0, "y1": 1, "xref": f"{x} domain", "yref": f"{y} domain"}
        figure.add_shape(type="rect", fillcolor=FAINT, opacity=0.5, line_width=0, layer="below", **whole)


def _traces(panel: Panel, places: Sequence[float], thickness: float, colour: str) -> list[go.Bar | go.Scatter]:
    if not panel.published:
        return clickable_bars(panel.bars, places, thickness, colour)
    hatched = {"color": GREY, "line": {"color": GREY, "width": 1}, "pattern": {"shape": "/", "fillmode": "replace"}}
    return [go.Bar(**_placed(panel.bars, places), orientation="h", width=thickness, marker=hatched, hoverinfo="skip")]


def clickable_bars(
    bars: Sequence[Bar], places: Sequence[float], thickness: float, colour: str | Sequence[str], dot: int = 13
) -> list[go.Bar | go.Scatter]:
    """Those of the bars that have an estimate, with their whiskers. `colour` is of all of those, or of each."""
    drawn = [(bar, bar.estimate) for bar in bars if bar.estimate]
    clickable = _placed(bars, places) | {
        "customdata": [[bar.cell] for bar, _ in drawn],
        "hovertext": [f"{escape(bar.name)}<br>{escape(bar.text)}" for bar, _ in drawn],
        "hoverinfo": "text",
        "showlegend": False,
    }
    whiskers = error_bars([estimate for _, estimate in drawn]) | {"thickness": 2, "width": 5}
    dots = {"color": colour, "size": dot, "opacity": [int(estimate.value == 0) for _, estimate in drawn]}
    return [
        go.Bar(**clickable, orientation="h", width=thickness, marker_color=colour, error_x=whiskers),
        # A bar of no length still needs something to see and to click.
        go.Scatter(**clickable, mode="markers", marker=dots, cliponaxis=False),
    ]


def _placed(bars: Sequence[Bar], places: Sequence[float]) -> dict[str, object]:
    drawn = [(place, bar.estimate) for place, bar in zip(places, bars, strict=True) if bar.estimate]
    return {
        "x": [estimate.value for _, estimate in drawn],
        "y": [place for place, _ in drawn],
        "unselected": {"marker": {"opacity": 1}},
    }


def _name(font: Font, name: str, about: Mapping[str, str], room: float) -> list[str]:
    if name not in about:
        return font.lines(name, room)
    return [*font.bold.lines(name, room), *font.lines(about[name], room)]


def _name_width(font: Font, name: str, about: Mapping[str, str]) -> float:
    return max(font.bold.width(name), font.width(about.get(name, "")))


def _value(font: Font, bar: Bar, room: float) -> list[str]:
    return [*font.italic.lines(bar.note, room), *(font if bar.estimate else font.italic).lines(bar.text, room)]


def _named_value(font: Font, bar: Bar, about: Mapping[str, str], room: float) -> list[str]:
    """The name shares its line with what follows it, if both fit."""
    if not bar.name:
        return _value(font, bar, room)
    name, explained = font.bold.lines(bar.name, room), about.get(bar.name, "")
    first, *rest = [*font.lines(explained, room), *_value(font, bar, room)]
    if font.bold.width(bar.name) + font.width(f" · {explained or bar.note or bar.text}") <= room:
        return [f"{name[0]} · {first}", *rest]
    return [*name, first, *rest]
