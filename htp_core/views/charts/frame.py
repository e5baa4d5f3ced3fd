"""A chart's room at a given width: its margins, axis titles, legends and source line. All lengths are in pixels."""

import html
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import count

import plotly.graph_objects as go

from htp_core.views.charts.style import FAINT
from htp_core.views.charts.text import Font

USUAL_WIDTH = 940
"""The room beside a page's panel on a projector."""
SLACK = 40
"""A chart may be shown this much wider than it was laid out for, but no narrower."""
ABOVE, BELOW = "legend", "legend2"
"""For a trace's `legend`: where its entry stands."""
RIGHT = 12
_NARROW_BELOW = 600
_FEW_ENTRIES = 3
_SYMBOL = 46
"""What a legend's entry takes beside its text."""
_SOURCE = Font(14)


@dataclass(frozen=True)
class Frame:
    width: int = USUAL_WIDTH

    @property
    def narrow(self) -> bool:
        """Whether panels stand one above another, and names above their bars, as on a phone."""
        return self.width < _NARROW_BELOW

    @property
    def font(self) -> Font:
        return Font(14 if self.narrow else 16)

    def legend(self, entries: int) -> str:
        """Its place. On a phone, a long legend above the plot would push that off the first screen."""
        return BELOW if self.narrow and entries > _FEW_ENTRIES else ABOVE

    def axis_room(self, title: Sequence[str], tick_lines: int = 1) -> float:
        """What a horizontal axis with these lines of title takes."""
        return 18 + self.font.line * (tick_lines + len(title))

    def entry(self, name: str) -> str:
        """A trace's name, wrapped to fit a legend."""
        return "<br>".join(self.font.lines(name, self.width - RIGHT - _SYMBOL - 10))

    def finish(
        self, figure: go.Figure, height: float, *, left: float, top: float = 6, bottom: float, right: float = RIGHT
    ) -> go.Figure:
        """The figure with a plot of this height and these margins around it, and its legends outside those.

        Its `meta` tells the width that it was laid out for.
        """
        (above, above_entry), (below, below_entry) = self._legend(figure, ABOVE), self._legend(figure, BELOW)
        font = {"size": self.font.size}
        legend = {
            "orientation": "h",
            "x": -left / (self.width + SLACK - left - right),
            "xanchor": "left",
            "font": font,
            "traceorder": "normal",
            "maxheight": 10_000,
            "itemclick": False,  # the chart must show what its headline and table do
            "itemdoubleclick": False,
        }
        margin = {"l": left, "r": right, "t": top + above, "b": bottom + below}
        figure.update_layout(
            height=math.ceil(height + margin["t"] + margin["b"]),
            margin=margin | {"pad": 0, "autoexpand": False},
            meta={"width": self.width},
            font=font,
            paper_bgcolor="rgba(0, 0, 0, 0)",
            plot_bgcolor="rgba(0, 0, 0, 0)",
            showlegend=bool(above or below),
            legend=legend | {"y": 1 + top / height, "yanchor": "bottom", "entrywidth": above_entry},
            legend2=legend | {"y": -bottom / height, "yanchor": "top", "entrywidth": below_entry},
            hoverlabel={"font": font, "align": "left"},
        )
        axis = {"tickfont": font, "title_font": font, "title_standoff": 8, "gridcolor": FAINT, "fixedrange": True}
        figure.update_xaxes(**axis, tickangle=0, automargin=False, ticklabeloverflow="allow")
        figure.update_yaxes(**axis, automargin=False, ticklabelstandoff=4)
        return figure.update_annotations(showarrow=False, font=font, borderpad=0)

    def two_panels(
        self,
        figure: go.Figure,
        *,
        titles: tuple[str, str],
        x_title: str,
        ticks: Mapping[float, str],
        span: tuple[float, float],
        height: float,
        first_share: float = 0.5,
    ) -> go.Figure:
        """Finish a figure whose traces are on the axes x and y, or x2 and y2.

        Side by side, the plots and the legend share `height`. A tick's text may have several lines.
        """
        font, left, gap = self.font, 44 if self.narrow else 74, 88
        across = self.width - left - RIGHT
        widths = [across] * 2 if self.narrow else [(across - gap) * share for share in (first_share, 1 - first_share)]
        x_lines = font.lines(x_title, min(widths))
        bottom = self.axis_room(x_lines, 1 + max(text.count("\n") for text in ticks.values()))
        if self.narrow:
            top, each = font.line + 10, 210
            height = 2 * each + bottom + top + 6
            domains = [([0.0, 1.0], [1 - each / height, 1.0]), ([0.0, 1.0], [0.0, each / height])]
        else:
            top, height = 12, max(height - self._legend(figure, ABOVE)[0] - bottom, 260)
            domains = [([0, widths[0] / across], [0, 1]), ([1 - widths[1] / across, 1], [0, 1])]
        for suffix, title, pixels, (x_domain, y_domain) in zip(("", "2"), titles, widths, domains, strict=True):
            shown = font.spaced(ticks, pixels / (span[1] - span[0]))
            x_axis = {"domain": x_domain, "anchor": f"y{suffix}", "range": span, "zeroline": False}
            x_axis |= {"tickvals": list(shown), "ticktext": list(shown.values()), "title_text": "<br>".join(x_lines)}
            y_axis = {"domain": y_domain, "anchor": f"x{suffix}", "title_text": "" if self.narrow else title}
            figure.update_layout({f"xaxis{suffix}": x_axis, f"yaxis{suffix}": y_axis})
            if self.narrow:
                heading(figure, [font.bold.markup(title)], 0, y_domain[1], shift=-left)
        return self.finish(figure, height, left=left, top=top, bottom=bottom)

    def stamp(self, figure: go.Figure, source: str, notes: Sequence[str]) -> go.Figure:
        """A finished figure, with lines at its foot that say where its runs come from and what to beware of."""
        wrap = _SOURCE.bold.wrap  # Streamlit sets a whole title in bold
        lines = [_SOURCE.markup(line) for line in wrap(source, self.width - 6)]
        lines += [_SOURCE.italic.markup(line) for note in notes for line in wrap(note, self.width - 6)]
        room = _SOURCE.line * len(lines) + 4
        height = math.ceil(figure.layout.height + room)
        first_line = (_SOURCE.line * (len(lines) - 1) + 6) / height
        place = {"x": 0, "xref": "container", "y": first_line, "yref": "container", "yanchor": "bottom"}
        title = {"text": "<br>".join(lines), "font": {"size": _SOURCE.size}, "pad": {"l": 2}, **place}
        return figure.update_layout(title=title, height=height, margin_b=figure.layout.margin.b + room)

    def _legend(self, figure: go.Figure, place: str) -> tuple[float, float]:
        """Its height, and the width of an entry's text. Plotly takes a width of 0 to mean the text's own."""
        traces = [each for each in figure.data if each.showlegend and (each.legend or ABOVE) == place]
        entries = [each.name.split("<br>") for each in sorted(traces, key=lambda each: each.legendrank or 0)]
        if not entries:
            return 0, 0
        widths = [max(self.font.width(html.unescape(line)) for line in entry) for entry in entries]
        room = self.width - RIGHT - 10
        in_one_row = sum(widths) + _SYMBOL * len(widths) <= room
        columns = len(entries) if in_one_row else max(int(room // (max(widths) + _SYMBOL)), 1)
        rows = [entries[start : start + columns] for start in range(0, len(entries), columns)]
        height = 12 + sum(self.font.line * max(map(len, row)) + 3 for row in rows)
        return height, 0 if in_one_row else room / columns - _SYMBOL


def heading(figure: go.Figure, lines: Sequence[str], x: float, y: float, shift: float = 0) -> None:
    """Write above a panel, whose top left corner is given in shares of the whole plot."""
    place = {"x": x, "y": y, "xref": "paper", "yref": "paper", "xanchor": "left", "yanchor": "bottom"}
    figure.add_annotation(text="<br>".join(lines), align="left", xshift=shift, yshift=6, **place)


def round_ticks(low: float, high: float, most: float) -> list[float]:
    """No more than about `most` round numbers in a range, and none below 0."""
    smallest = math.floor(math.log10((high - low) / most))
    steps = (digit * 10.0**power for power in count(smallest) for digit in (1, 2, 5))
    step = next(step for step in steps if (high - low) / step <= most)
    places = range(max(math.ceil(low / step), 0), int(high / step) + 1)
    return [round(step * place, max(-smallest, 0)) for place in places]
