"""How a strategy looks in every chart: a colour and a shape for its commitment, hollow if it is a formalizer."""

from collections.abc import Sequence

from htp_core.experiments.episodes.variants import Variant, written
from htp_core.experiments.intervals import Estimate
from htp_core.views.charts.style import BLUE, GREEN, GREY, ORANGE, PURPLE, RED, SKY, escape

HEIGHT = 490

_FAMILIES = {
    "conservative": (BLUE, "circle"),
    "aggressive": (ORANGE, "triangle-up"),
    "hybrid-free": (GREEN, "diamond"),
    "hybrid-fixed": (PURPLE, "square"),
    "guided": (SKY, "pentagon"),
    "threshold": (RED, "triangle-down"),
}


def colour(variant: Variant) -> str:
    return _look(variant)[0]


def mark(variant: Variant, size: int = 16) -> dict[str, object]:
    """A formalizer's ring is larger, so that it shows around a planner with the same figures."""
    shade, shape = _look(variant)
    if variant.method == "formalizer":
        return {"color": shade, "symbol": f"{shape}-open", "size": size * 1.5, "line": {"width": 2.5}}
    return {"color": shade, "symbol": shape, "size": size}


def hover(variant: Variant, headings: dict[str, str], *columns: str) -> str:
    lines = [f"{headings[column]}: {written(variant.estimate(column), column)}" for column in columns]
    return "<br>".join([f"<b>{escape(variant.name)}</b>", *lines, f"n = {variant.calls.n}. Click for its episodes."])


def axis_top(estimates: Sequence[Estimate]) -> float:
    """Room for the intervals, within reason: one from two problems can be ten times its mean, and is cut off."""
    highest = max(each.value for each in estimates)
    return min(max(each.high or each.value for each in estimates), 2 * highest) or 1.0


def _look(variant: Variant) -> tuple[str, str]:
    family = variant.settings.strategy.rpartition("-")[0] if variant.asks else ""
    return _FAMILIES.get(family, (GREY, "cross"))
