"""How a strategy looks in every chart: a colour and a shape for its commitment, hollow if it is a formalizer."""

from collections.abc import Sequence

from htp_core.analysis.statistics import Estimate
from htp_core.analysis.strategies import PlayVariant
from htp_core.commitment.other_agents import OTHER_AGENTS
from htp_core.commitment.strategies import STRATEGIES
from htp_core.views.charts.style import BLUE, COLOURS, GREEN, GREY, ORANGE, PURPLE, RED, SKY
from htp_core.views.charts.text import escape

_LOOKS = {
    "conservative": (BLUE, "circle"),
    "aggressive": (ORANGE, "triangle-up"),
    "free": (GREEN, "diamond"),
    "guided": (SKY, "pentagon"),
    "threshold": (RED, "triangle-down"),
    "hypertree": (GREY, "star-square"),
}
_SWITCHING = (PURPLE, "square")
_OTHER_SHAPES = ("hexagram", "bowtie", "x", "hourglass", "triangle-left", "triangle-right", "hexagon", "diamond-tall")
"""For strategies that we do not have. None of ours has one of these, and nor have the paper's figures."""


def colour(variant: PlayVariant) -> str:
    return _look(variant)[0]


def mark(variant: PlayVariant, size: int = 16) -> dict[str, object]:
    """A formalizer's ring is larger, so that it shows around a planner with the same figures."""
    shade, shape = _look(variant)
    if variant.settings.traits.method == "formalizer":
        return {"color": shade, "symbol": f"{shape}-open", "size": size * 1.5, "line": {"width": 2.5}}
    return {"color": shade, "symbol": shape, "size": size}


def hover(variant: PlayVariant, headings: dict[str, str], *columns: str) -> str:
    lines = [f"{headings[column]}: {variant.written(column)}" for column in columns]
    return "<br>".join([f"<b>{escape(variant.name)}</b>", *lines, f"n = {variant.n}. Click for its episodes."])


def axis_top(estimates: Sequence[Estimate]) -> float:
    """Room for the intervals, within reason: one from two problems can be ten times its mean, and is cut off."""
    highest = max(each.value for each in estimates)
    return min(max(each.high or each.value for each in estimates), 2 * highest) or 1.0


def _look(variant: PlayVariant) -> tuple[str, str]:
    strategy, name = variant.settings.traits, variant.settings.strategy
    if name not in STRATEGIES:
        place = [*OTHER_AGENTS].index(name) if name in OTHER_AGENTS else len(OTHER_AGENTS) + sum(name.encode())
        return COLOURS[place % len(COLOURS)], _OTHER_SHAPES[place % len(_OTHER_SHAPES)]
    return (GREY, "cross") if not strategy.asks else _SWITCHING if strategy.switches else _LOOKS[strategy.commitment]
