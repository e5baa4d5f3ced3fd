"""The names of a scatter chart's points. Where a name finds no room, a number stands for it."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

import plotly.graph_objects as go

from htp_core.views.charts.labels import Box, Point, misleads, nearest_edge, place_labels
from htp_core.views.charts.style import GREY
from htp_core.views.charts.text import Font

_NAME_REACH, _NUMBER_REACH = 30, 124
"""How far from its point a label may stand. A name that finds no room so near is folded, and then numbered."""


@dataclass(frozen=True)
class Label:
    at: Point
    name: str
    font: Font
    key: Hashable
    """The labels that share it share a number."""
    of_paper: bool = False
    colour: str = GREY
    """Of the line that leads to its point."""

    def size(self, lines: Sequence[str]) -> Point:
        return max(map(self.font.width, lines)) + 6, self.font.line * len(lines)

    def lines(self, folded: bool, number: int | None) -> list[str]:
        if number:
            return [f"{'P' * self.of_paper}{number}"]
        words = self.name.split(" ")
        halves = [[" ".join(words[:at]), " ".join(words[at:])] for at in range(1, len(words))] if folded else []
        return min(halves, key=lambda lines: max(map(self.font.width, lines)), default=[self.name])


@dataclass(frozen=True)
class Plot:
    """Labels are placed in pixels and drawn in the axes' units, so more room only parts them."""

    area: Point
    x_range: Point
    y_range: Point

    def pixels(self, x: float, y: float) -> Point:
        (left, right), (bottom, top) = self.x_range, self.y_range
        return (x - left) / (right - left) * self.area[0], (y - bottom) / (top - bottom) * self.area[1]

    def units(self, x: float, y: float) -> Point:
        (left, right), (bottom, top) = self.x_range, self.y_range
        return left + x / self.area[0] * (right - left), bottom + y / self.area[1] * (top - bottom)


def draw_labels(
    figure: go.Figure,
    plot: Plot,
    labels: Sequence[Label],
    whiskers: Sequence[Box],
    all_alike: bool,
    reach: float = _NAME_REACH,
) -> tuple[dict[Hashable, int], set[Label]]:
    """Returns the numbers that need a key, and the labels that show one. With `all_alike`, all do or none."""
    points = [plot.pixels(*label.at) for label in labels]
    folded: set[Label] = set()
    numbered: set[Label] = set()
    while True:
        keyed = {label.key for label in numbered}
        numbers = {each: at for at, each in enumerate(dict.fromkeys(e.key for e in labels if e.key in keyed), 1)}
        texts = [label.lines(label in folded, numbers[label.key] if label in numbered else None) for label in labels]
        sizes = [label.size(lines) for label, lines in zip(labels, texts, strict=True)]
        reaches = [_NUMBER_REACH if label in numbered else reach for label in labels]
        boxes = place_labels(points, sizes, plot.area, whiskers, reaches)
        places = zip(labels, points, boxes, strict=True)
        unplaced = {label for label, at, box in places if box is None or (all_alike and misleads(at, box, points))}
        if not (unplaced := unplaced - numbered):
            break
        if unplaced & folded:
            numbered |= set(labels) if all_alike else unplaced & folded
        folded |= unplaced
    notes, leaders = [], []
    for label, text, point, box in zip(labels, texts, points, boxes, strict=True):
        if box is None:
            continue
        # Anchored on the side of its point, a label stays at the end of its line however wide the chart is.
        edge = nearest_edge(point, box)
        side = "center" if edge[0] == point[0] else "left" if box.x > point[0] else "right"
        (x, y), (x1, y1) = plot.units(box.x if side == "center" else edge[0], box.y), plot.units(*edge)
        written = {"text": "<br>".join(map(label.font.markup, text)), "align": side}
        notes.append({"x": x, "y": y, "xanchor": side, "yanchor": "middle", **written})
        line = {"color": label.colour, "width": 1 if label.colour == GREY else 2}
        leaders.append({"x0": label.at[0], "y0": label.at[1], "x1": x1, "y1": y1, "line": line})
    figure.update_layout(annotations=notes, shapes=[line | {"type": "line", "layer": "below"} for line in leaders])
    return numbers, numbered
