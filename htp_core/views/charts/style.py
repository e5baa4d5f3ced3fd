"""One look for every chart. Text takes its colour from the page, and the palette shows on light and on dark."""

import html
import textwrap
from collections.abc import Sequence

import plotly.graph_objects as go

from htp_core.analysis.statistics import Estimate

BLUE, ORANGE, GREEN, PURPLE = "#2a85d0", "#e08a00", "#009e73", "#cc79a7"
RED, SKY, GREY = "#d55e00", "#56b4e9", "#8590a2"
COLOURS = (BLUE, ORANGE, GREEN, PURPLE, RED, SKY, GREY)
"""After Okabe and Ito, which colour-blind readers can tell apart."""
SHAPES = ("circle", "square", "diamond", "triangle-up", "triangle-down", "cross", "x", "star")
PATTERNS = ("", "/", ".", "x", "\\", "-", "+")
"""For bars, as shapes are for points: no meaning rests on colour alone."""
FAINT = "rgba(133, 144, 162, 0.22)"
TYPE_SIZE = 16
_STAMP_LETTERS, _STAMP_LINE = 122, 18


def escape(text: object) -> str:
    """Plotly reads some HTML, `$` formulas and `%{...}` fields. This shows exactly the text."""
    return html.escape(str(text), quote=False).replace("$", "&#36;").replace("%{", "%&#123;")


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


def stamp(figure: go.Figure, source: str, notes: Sequence[str]) -> go.Figure:
    """The figure, with lines at its foot that say where its runs come from and what to beware of."""
    lines = [escape(line) for line in textwrap.wrap(source, _STAMP_LETTERS, max_lines=2)]
    lines += [f"<i>{escape(line)}</i>" for note in notes for line in textwrap.wrap(note, _STAMP_LETTERS)]
    # Plotly does not keep a title clear of an axis, so the room for both is set here.
    axis = figure.layout.xaxis
    tick_lines = 1 + any("<br>" in text for text in axis.ticktext or ())
    room = 10 if axis.side == "top" else 42 + 22 * tick_lines
    first_line = (_STAMP_LINE * (len(lines) - 1) + 6) / figure.layout.height
    place = {"x": 0, "xref": "container", "y": first_line, "yref": "container", "yanchor": "bottom"}
    title = {"text": "<br>".join(lines), "font": {"size": TYPE_SIZE - 2}, "pad": {"l": 2}, **place}
    return figure.update_layout(title=title, margin_b=room + _STAMP_LINE * len(lines))


def styled(figure: go.Figure, x_title: str = "", y_title: str = "", height: int = 460) -> go.Figure:
    """The figure, with large type, a clear background, its legend on top and axes that a drag cannot lose."""
    font = {"size": TYPE_SIZE}
    figure.update_layout(
        height=height,
        font=font,
        margin={"l": 10, "r": 10, "t": 10, "b": 10},
        paper_bgcolor="rgba(0, 0, 0, 0)",
        plot_bgcolor="rgba(0, 0, 0, 0)",
        legend={"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom", "font": font, "traceorder": "normal"},
        hoverlabel={"font": font, "align": "left"},
    )
    axis = {"tickfont": font, "title_font": font, "gridcolor": FAINT, "automargin": True, "fixedrange": True}
    figure.update_xaxes(**axis, **({"title_text": x_title} if x_title else {}))
    figure.update_yaxes(**axis, **({"title_text": y_title} if y_title else {}))
    return figure
