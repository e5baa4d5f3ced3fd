"""One look for every chart. Text takes its colour from the page, and the palette shows on light and on dark."""

from collections.abc import Sequence

from htp_core.analysis.statistics import Estimate

BLUE, ORANGE, GREEN, PURPLE = "#2a85d0", "#e08a00", "#009e73", "#cc79a7"
RED, SKY, GREY = "#d55e00", "#56b4e9", "#8590a2"
COLOURS = (BLUE, ORANGE, GREEN, PURPLE, RED, SKY, GREY)
"""After Okabe and Ito, which colour-blind readers can tell apart."""
SHAPES = ("circle", "square", "diamond", "triangle-up", "triangle-down", "cross", "x", "star")
GLYPHS = "●■◆▲▼✚✖★"
"""The shapes as text."""
PATTERNS = ("", "/", ".", "x", "\\", "-", "+")
"""For bars, as shapes are for points: no meaning rests on colour alone."""
FAINT = "rgba(133, 144, 162, 0.22)"


def marker(index: int, size: int = 14) -> dict[str, object]:
    """The colour and shape of the nth series."""
    return {"color": COLOURS[index % len(COLOURS)], "symbol": SHAPES[index % len(SHAPES)], "size": size}


def error_bars(estimates: Sequence[Estimate], colour: str = GREY) -> dict[str, object]:
    """For a trace's `error_x` or `error_y`."""
    return {
        "array": [None if each.high is None else each.high - each.value for each in estimates],
        "arrayminus": [None if each.low is None else each.value - each.low for each in estimates],
        "color": colour,
        "thickness": 1.5,
        "width": 4,
    }
