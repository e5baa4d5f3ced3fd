"""Named variants beside the runs that they are measured against."""

from htp_core.analysis import flips, tables
from htp_core.analysis.selection import select
from htp_core.runs.settings import SHARED
from htp_core.views.charts.plan_bars import Bar, Panel, bar_panels
from htp_core.views.results.plan_choice import Cells, PlanChoice, PlanView
from htp_core.views.results.view import Part, stamped

_NONE = "These results have no named variant that ran the same tasks as another. Make one with --label."


def variants(choice: PlanChoice, pair: flips.Pair | None) -> PlanView:
    """The chart has the chosen pair's whole family, so that a click on a bar chooses another pair."""
    if pair is None:
        return PlanView(_NONE)
    results, cells = choice.results, Cells()
    family = [pair.base, *(each.variant for each in flips.pairs(results) if each.base.settings == pair.base.settings)]
    selection = select(results, family, choice.only_common)
    bars = [
        Bar(
            flips.name_of(each),
            f"{each.solved.text('.0%')}, n = {each.n}",
            each.solved,
            cells.add(each.name, each, ""),
        )
        for each in selection.variants
    ]
    title = pair.base.settings.model_copy(update=dict.fromkeys(SHARED)).label
    figure = bar_panels(choice.frame, [Panel(title, "", bars)], "Success", shares=True, about={})
    return PlanView(
        flips.on_pair(results, pair),
        stamped(choice.frame, figure, selection),
        "Whiskers are 95% intervals, and n counts tasks.",
        [Part(selection, tables.success_table(results, selection.variants))],
        cells,
    )
