import pytest

from htp_core.analysis.rows import frame_of, row_of
from htp_core.analysis.sets import result_sets
from htp_core.views.results import play_comparisons, play_prices
from htp_core.views.results.play_agents import across_sets, can_stand_beside
from htp_core.views.results.play_choice import PlayChoice
from tests.analysis.imported import imported
from tests.importers import logs

PRICED = (play_comparisons.trade_off, play_comparisons.head_to_head, play_prices.costs, play_prices.winners)
COUNTED = (play_comparisons.causes, play_comparisons.accuracy)
UNLOGGED = (play_comparisons.path_length, play_comparisons.guesses, play_comparisons.dials)


def sets_of(folder, *lines):
    return result_sets(frame_of(map(row_of, imported(folder, *lines))), "play", "Your runs")


@pytest.mark.parametrize(
    ("told", "drawn"),
    [({"api_calls": 3}, (*PRICED, *COUNTED)), ({"success": False}, COUNTED)],
    ids=["calls", "outcome"],
)
def test_each_view_draws_what_the_logs_tell_or_says_why_not(tmp_path, told, drawn):
    (results,) = sets_of(tmp_path, *(logs.line(task="1", strategy=name, **told) for name in ("react", "pddlego+")))
    choice = PlayChoice(results, results.variants)

    assert {each.name for each in results.variants} == {"ReAct", "PDDLego+"}
    for show in (*PRICED, *COUNTED, *UNLOGGED):
        view = show(choice)
        assert bool(view.figure) == (show in drawn), show
        if view.figure:
            assert "(imported)" in view.figure.layout.title.text and "(imported)" in view.table_csv()
        else:
            assert "log" in view.headline or "imported" in view.headline


def test_agents_of_several_sets_share_a_chart_and_are_not_ranked(tmp_path):
    agents = [logs.line(task="1", model=name, api_calls=calls, success=True) for name, calls in (("a", 2), ("b", 5))]
    first, *others = sets_of(tmp_path, *agents, logs.line(task="1", model="demonstration", api_calls=1))

    view = across_sets(PlayChoice(first, first.variants), can_stand_beside(first, others))

    assert {each.name: each.calls.value for each in view.variants} == {"Agent, a": 2, "Agent, b": 5}
    assert all(words in view.figure.layout.title.text for words in ("a (imported)", "b (imported)", "Not comparable"))
    assert "Pareto" not in view.figure.to_json() and view.table_csv().count("Not comparable") == 2
