"""The strategies of several sets of results on one chart. They are shown together, and never ranked."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from htp_core.analysis import tables
from htp_core.analysis.measures import CALLS, FAILED, HEADINGS, SOLVED
from htp_core.analysis.selection import Selection, select
from htp_core.analysis.strategies import PlaySet, PlayVariant, measured, shown_at_first
from htp_core.analysis.variants import import_notes
from htp_core.commitment.settings import PlaySettings
from htp_core.phrases import counted
from htp_core.views.charts.trade_off import trade_off_chart
from htp_core.views.results.play_choice import PlayChoice, PlayView
from htp_core.views.results.view import Part, domain_title

_MOST_POINTS = 20
_NOT_COMPARABLE = "Not comparable: these differ in who answered or in their problems, and may count calls differently."


def can_stand_beside(results: PlaySet, others: Sequence[PlaySet]) -> list[PlaySet]:
    """Those of the same world that have a point to show. Demonstrations would pass for agents, so they are not."""
    return [
        each
        for each in others
        if each is not results and each.domain == results.domain and each.has_outcomes and measured(each.variants)
    ]


def across_sets(choice: PlayChoice, others: Sequence[PlaySet]) -> PlayView:
    own = choice.select(measured(choice.shown))
    selections, room = [own] * bool(own.variants), _MOST_POINTS - len(own.variants)
    for results in others:
        if 0 < len(variants := measured(shown_at_first(results))) <= room:
            selections.append(select(results, variants, only_common=False))
            room -= len(variants)
    if not selections:
        return PlayView("None of these results has both its calls and its failed attempts known.")
    selections = _named_apart(selections)
    shown = [variant for each in selections for variant in each.variants]
    focus = next((each for each in shown if each.name == choice.focus), shown[0])
    figure = trade_off_chart(choice.frame, shown, HEADINGS, focus.name, None, comparable=False)
    source = f"{domain_title(choice.results)} · " + " · ".join(map(_source, selections))
    of_logs = [
        f"{each.settings.variant_name}: {note}" for each in shown for note in import_notes(each.rows, of_calls=False)
    ]
    notes = dict.fromkeys([_NOT_COMPARABLE, *(each.note for each in shown if each.note), *of_logs])
    missing = len(others) + bool(own.variants) - len(selections)
    agents, sets = counted(len(shown), "agent"), counted(len(selections), "set")
    return PlayView(
        f"{agents} from {sets} of results, shown together and not ranked.",
        choice.frame.stamp(figure, source, list(notes)),
        "A rejected action fails an attempt. Whiskers are 95% intervals."
        + f" Left out for want of room: {counted(missing, 'set')}." * bool(missing),
        [Part(each, _table(each)) for each in selections],
        focus,
    )


def _table(selection: Selection[PlaySettings]) -> tables.Table:
    table = tables.figures_table("Trade-off", selection.results, selection.variants, CALLS, FAILED, SOLVED)
    return table.remarking(_NOT_COMPARABLE)


def _named_apart(selections: Sequence[Selection[PlaySettings]]) -> list[Selection[PlaySettings]]:
    """Each name says who answered, and then whatever else it takes to tell it from the others."""

    def names(results: PlaySet, variant: PlayVariant, place: int) -> list[str]:
        short = f"{variant.name}, {results.first['answered_by']}"
        return [short, f"{short}, {results.source}", f"{short}, set {place}"]

    numbered = list(enumerate(selections, 1))
    taken = Counter(name for at, each in numbered for one in each.variants for name in names(each.results, one, at))

    def renamed(results: PlaySet, variant: PlayVariant, place: int) -> PlayVariant:
        return replace(variant, name=min(names(results, variant, place), key=taken.__getitem__))

    return [
        replace(
            each,
            variants=[renamed(each.results, one, at) for one in each.variants],
            remark=each.remark * bool(each.common),
        )
        for at, each in numbered
    ]


def _source(selection: Selection[PlaySettings]) -> str:
    results = selection.results
    inferred = ", calls inferred" * bool(results.rows["calls_from"].notna().any())
    return f"{results.who}: {results.tasks_and_terms}{inferred}"
