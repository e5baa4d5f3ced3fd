"""Places for the labels of points, such that no label covers another label or a point."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

Point = tuple[float, float]

_MARKER = 20
_DISTANCES = (14, 20, 30, 44, 66, 92, 124, 160, 200, 250)
_DIRECTIONS = [math.radians(degrees) for degrees in (35, 145, -35, -145, 0, 180, 90, -90, 60, 120, -60, -120, 17, 163)]
_CROSSING_COST = 70
"""In pixels of distance: a label moves this much further out to keep its line off another label."""
_STRANGER_COST = 25
"""And this much for each point that would be nearer to it than its own."""


@dataclass(frozen=True)
class Box:
    """In pixels, by its centre."""

    x: float
    y: float
    width: float
    height: float

    def overlaps(self, other: "Box") -> bool:
        across, up = abs(self.x - other.x), abs(self.y - other.y)
        return 2 * across < self.width + other.width and 2 * up < self.height + other.height


def place_labels(
    points: Sequence[Point], sizes: Sequence[Point], area: Point, whiskers: Sequence[Box], reaches: Sequence[float]
) -> list[Box | None]:
    """A box within reach of each point, inside the area that starts at (0, 0). None for a label that finds no room.

    Labels keep off the whiskers, each other's lines and the sides of other points where they can.
    """
    markers = [Box(*point, _MARKER, _MARKER) for point in points]
    placed: dict[int, Box] = {}
    lines = list(whiskers)
    crowding = [sum(math.dist(point, other) < 90 for other in points) for point in points]
    for index in sorted(range(len(points)), key=lambda index: -crowding[index]):
        point, taken = points[index], [*markers, *placed.values()]
        others = [box for box in taken if (box.x, box.y) != point]
        best, least = None, math.inf
        for distance, box in _candidates(point, sizes[index], area):
            if distance < least and distance <= reaches[index] and not any(map(box.overlaps, taken)):
                line = _line(point, box)
                crossings = sum(any(map(other.overlaps, line)) for other in others) + any(map(box.overlaps, lines))
                strangers = sum(_gap(other, box) < _gap(point, box) for other in points)
                if (cost := distance + _CROSSING_COST * crossings + _STRANGER_COST * strangers) < least:
                    best, least = box, cost
        if best:
            placed[index] = best
            lines += _line(point, best)
    return [placed.get(index) for index in range(len(points))]


def misleads(point: Point, box: Box, points: Sequence[Point]) -> bool:
    """Whether a label is plainly nearer to another point than to its own."""
    return any(_gap(other, box) + _MARKER / 2 < _gap(point, box) for other in points)


def nearest_edge(point: Point, box: Box) -> Point:
    """Where a line from the point meets its label."""
    x = min(max(point[0], box.x - box.width / 2), box.x + box.width / 2)
    return x, min(max(point[1], box.y - box.height / 2), box.y + box.height / 2)


def _gap(point: Point, box: Box) -> float:
    return math.dist(point, nearest_edge(point, box))


def _candidates(point: Point, size: Point, area: Point) -> Iterator[tuple[float, Box]]:
    width, height = size
    for distance in _DISTANCES:
        for angle in _DIRECTIONS:
            across, up = round(math.cos(angle), 3), round(math.sin(angle), 3)
            x = point[0] + across * distance + _sign(across) * width / 2
            y = point[1] + up * distance + _sign(up) * height / 2
            if width / 2 <= x <= area[0] - width / 2 and height / 2 <= y <= area[1] - height / 2:
                yield distance, Box(x, y, width, height)


def _line(point: Point, box: Box) -> list[Box]:
    """As dots, from just outside the marker."""
    end = nearest_edge(point, box)
    length = math.dist(point, end)
    shares = [step / length for step in range(_MARKER // 2, int(length), 9)]
    return [Box(point[0] + (end[0] - point[0]) * s, point[1] + (end[1] - point[1]) * s, 2, 2) for s in shares]


def _sign(number: float) -> int:
    return (number > 0) - (number < 0)
