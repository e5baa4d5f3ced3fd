"""Models at a glance: their success on top, and under it their success by difficulty and why their plans failed.

The figure has no margins. Each panel is put in its place in pixels, from the top left corner.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import plotly.graph_objects as go

from htp_core.views.charts.frame import Frame
from htp_core.views.charts.plan_bars import Panel, clickable_bars
from htp_core.views.charts.plan_lines import Lines, draw_lines
from htp_core.views.charts.style import GLYPHS, GREY, marker
from htp_core.views.charts.text import Font, escape

FAULT = "fault"
"""A click on a kind of failure reports this and the kind. Any other click reports a cell."""
_GAP, _RIGHT, _TICKS = 30, 20, 26
_SHARES = {"tickvals": [0, 0.5, 1], "ticktext": ["0", "50%", "100%"]}


@dataclass(frozen=True)
class Trend:
    title: str
    lines: Lines
    steps: Sequence[str]
    step_title: str


@dataclass(frozen=True)
class Faults:
    title: str
    counts: Mapping[str, int]
    """By kind, the largest first."""
    rest: str = ""
    """On the kinds that are not drawn."""


@dataclass(frozen=True)
class _Box:
    left: float
    top: float
    width: float
    height: float


class _Sheet:
    """A figure that grows downwards, so its axes get their shares of the height only at the end."""

    def __init__(self, frame: Frame) -> None:
        self.frame, self.figure = frame, go.Figure()
        self._words: list[dict[str, Any]] = []
        self._axes: list[tuple[_Box, dict[str, Any], dict[str, Any]]] = []

    def write(self, lines: Sequence[str], x: float, y: float, xanchor: str = "left", yanchor: str = "top") -> float:
        """The height of the lines, which are markup."""
        place = {"x": x / self.frame.width, "y": 1, "yshift": -y, "xref": "paper", "yref": "paper"}
        self._words.append(
            place | {"text": "<br>".join(lines), "align": xanchor, "xanchor": xanchor, "yanchor": yanchor}
        )
        return self.frame.font.line * len(lines)

    def axes(self, box: _Box, x: dict[str, Any], y: dict[str, Any]) -> dict[str, str]:
        """The arguments that put a trace on them."""
        self._axes.append((box, x, y))
        return {"xaxis": f"x{len(self._axes)}", "yaxis": f"y{len(self._axes)}"}

    def finish(self, height: float) -> go.Figure:
        width = self.frame.width
        layout: dict[str, Any] = {}
        for number, (box, x, y) in enumerate(self._axes, 1):
            across = {"domain": [box.left / width, (box.left + box.width) / width], "anchor": f"y{number}"}
            down = {"domain": [max(1 - (box.top + box.height) / height, 0), 1 - box.top / height]}
            layout |= {f"xaxis{number}": x | across, f"yaxis{number}": y | down | {"anchor": f"x{number}"}}
        self.figure.update_layout(layout, annotations=self._words)
        return self.frame.finish(self.figure, height, left=0, top=2, bottom=0, right=0)


def overview_chart(frame: Frame, scores: Sequence[Panel], trend: Trend | None, faults: Faults | None) -> go.Figure:
    """The panels of `scores` have the same names in the same order, and so have the lines of `trend`."""
    sheet = _Sheet(frame)
    top = _scores(sheet, scores) + 14
    beside = trend and faults and not frame.narrow
    width = (frame.width - _GAP) / 2 if beside else frame.width
    tall = 120 if frame.narrow else 150 if len(scores[0].bars) > 2 else 230
    foot = _trend(sheet, trend, _Box(0, top, width, tall)) if trend else top
    if faults:
        box = _Box(width + _GAP, top, width, foot - top) if beside else _Box(0, foot + 10 * bool(trend), width, 0)
        foot = max(foot, _faults(sheet, faults, box))
    return sheet.finish(foot + 6)


def _scores(sheet: _Sheet, panels: Sequence[Panel]) -> float:
    """Its foot. A name stands beside its bars, or above them in a narrow frame, with the mark of its line."""
    frame, font = sheet.frame, sheet.frame.font
    room = frame.width - 24 if frame.narrow else frame.width * 0.26
    names = [font.bold.wrap(bar.name, room) for bar in panels[0].bars]
    left = 0 if frame.narrow else 34 + max(font.bold.width(line) for lines in names for line in lines)
    across = (frame.width - left) / len(panels)
    value = 10 + max(font.bold.width(bar.text) for panel in panels for bar in panel.bars if bar.estimate)
    headings = [[*font.bold.lines(each.title, across - 6), *font.lines(each.subtitle, across - 6)] for each in panels]
    top = 4 + max(sheet.write(lines, left + at * across, 0) for at, lines in enumerate(headings))

    thickness, foot, middles = 16 if frame.narrow else 27, top, []
    for index, lines in enumerate(names):
        look, high = marker(index), font.line * len(lines)
        glyph = f'<span style="color:{look["color"]}">{GLYPHS[index % len(GLYPHS)]}</span> '
        pitch = high + thickness + 6 if frame.narrow else max(high, thickness) + 9
        middles.append(foot + high + thickness / 2 + 1 if frame.narrow else foot + pitch / 2)
        first, *rest = map(font.bold.markup, lines)
        sheet.write([glyph + first, *rest], 0, foot if frame.narrow else middles[-1] - high / 2)
        foot += pitch

    for at, panel in enumerate(panels):
        start = left + at * across + value
        box = _Box(start, top, across - value - _RIGHT, foot - top)
        ticks = _SHARES | {"range": [0, 1.02], "showgrid": not frame.narrow, "zeroline": False}
        axes = sheet.axes(box, ticks, _rows(foot, top))
        for middle, bar in zip(middles, panel.bars, strict=True):
            if bar.estimate:
                sheet.write([font.bold.markup(bar.text)], start - 8, middle, "right", "middle")
            else:
                sheet.write([font.italic.markup(bar.text)], start - value, middle, yanchor="middle")
        colours = [str(marker(index)["color"]) for index, bar in enumerate(panel.bars) if bar.estimate]
        for trace in clickable_bars(panel.bars, middles, thickness, colours, dot=8):
            sheet.figure.add_trace(trace.update(axes))
    return foot + _TICKS


def _trend(sheet: _Sheet, trend: Trend, box: _Box) -> float:
    """Its foot. The box has the height of the plot alone."""
    font, left = sheet.frame.font, 48
    top = box.top + 8 + sheet.write(font.bold.lines(trend.title, box.width), box.left, box.top)
    plot = _Box(box.left + left, top, box.width - left - 6, box.height)
    ticks = font.spaced(dict(enumerate(trend.steps)), plot.width / len(trend.steps))
    x = {"range": [-0.5, len(trend.steps) - 0.5], "tickvals": list(ticks), "ticktext": list(ticks.values())}
    axes = sheet.axes(plot, x | {"zeroline": False}, _SHARES | {"range": [-0.06, 1.07]})
    draw_lines(sheet.frame, sheet.figure, trend.lines, trend.steps, lambda point: point.success, ".0%", axes, False)
    foot = top + plot.height + _TICKS
    return foot + sheet.write(font.lines(trend.step_title, plot.width), plot.left + plot.width / 2, foot, "center")


def _faults(sheet: _Sheet, faults: Faults, box: _Box) -> float:
    """Its foot. Each kind is written above its bar, and the bars spread to fill the box."""
    font, thickness = sheet.frame.font, 9 if sheet.frame.narrow else 12
    top = foot = box.top + 4 + sheet.write(font.bold.lines(faults.title, box.width), box.left, box.top)
    labels = [_label(font, kind, count, box.width - 6) for kind, count in faults.counts.items()]
    rest = font.italic.lines(faults.rest, box.width - 6)
    needed = top - box.top + font.line * (sum(map(len, labels)) + len(rest)) + thickness * len(labels)
    spare, middles = min(max((box.height - needed) / len(labels), 4), 24), []
    for lines in labels:
        foot += sheet.write(lines, box.left, foot)
        middles.append(foot + 1 + thickness / 2)
        foot += thickness + spare
    x = {"range": [0, max(faults.counts.values())], "visible": False}
    sheet.figure.add_bar(
        x=list(faults.counts.values()),
        y=middles,
        orientation="h",
        width=thickness,
        marker_color=GREY,
        unselected={"marker": {"opacity": 1}},
        showlegend=False,
        customdata=[[FAULT, kind] for kind in faults.counts],
        hovertext=[escape(f"{kind}: {count:,}") for kind, count in faults.counts.items()],
        hoverinfo="text",
        **sheet.axes(_Box(box.left, top, box.width - _RIGHT, foot - top), x, _rows(foot, top)),
    )
    return foot + (sheet.write(rest, box.left, foot) if rest else 0)


def _label(font: Font, kind: str, count: int, room: float) -> list[str]:
    number = f"{count:,} "
    first, *rest = font.lines(kind, room - font.bold.width(number))
    return [font.bold.markup(number) + first, *rest]


def _rows(foot: float, top: float) -> dict[str, Any]:
    """A vertical axis that counts the sheet's pixels."""
    return {"range": [foot, top], "visible": False}
