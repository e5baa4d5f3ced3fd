"""Success against cost, and the methods whose figures carry a note."""

import pytest

from htp_core.analysis.measures import ALL_TOKENS, CALLS
from htp_core.analysis.methods import HTP
from htp_core.analysis.notes import notes_by_row
from htp_core.analysis.rows import frame_of, row_of
from htp_core.analysis.sets import result_sets
from htp_core.methods.hiar_icl.cards import Building, Card, Deck
from htp_core.methods.settings import PlanSettings
from htp_core.views.results.plan_choice import PlanChoice
from htp_core.views.results.plan_comparisons import baselines, cost
from htp_core.views.results.plan_spending import success_against_cost
from tests.analysis.plans import model_runs, only_set, row

SPENT = {"htp": (3, 20, 500), "cot": (1, 1, 2000), "tot": (2, 10, 100), "rap": (2, 40, None), "react": (4, 2, 10)}
"""By method: the tasks solved of four, the calls of a run, and its tokens each way."""


def choice_of(spent=SPENT, measure=CALLS):
    rows = [
        row(task, task < solved, {"method": method}, api_calls=calls, input_tokens=tokens, output_tokens=tokens)
        for method, (solved, calls, tokens) in spent.items()
        for task in range(4)
    ]
    return PlanChoice(only_set(rows), beam=HTP.beam, measure=measure)


def front_of(view):
    (line,) = (each for each in view.figure.data if each.mode == "lines")
    return [(round(10**x), y) for x, y in zip(line.x, line.y, strict=True)]


def foot_of(view):
    return view.figure.layout.title.text.replace("</i><br><i>", " ")


def test_the_line_joins_what_nothing_beats_and_leaves_out_the_two_stage_method():
    view = success_against_cost(choice_of())

    assert front_of(view) == [(1, 0.25), (10, 0.5), (20, 0.75)]
    assert view.headline.endswith(
        "HTP solves the most, 75% of 4 tasks (a lead that could be chance), for 20.0 calls a task; "
        "the cheapest, chain of thought, solves 25% for 1.0, and the dearest, RAP, solves 50% for 40.0."
    )
    assert view.cells[-1].title == "ReAct (two-stage)" and "not ranked" in foot_of(view)


def test_the_two_stage_method_is_no_rival():
    assert "tree of thoughts and RAP tie as its strongest rival" in baselines(choice_of()).headline


def test_a_method_with_unknown_tokens_is_named_and_not_drawn_at_0():
    view = success_against_cost(choice_of(measure=ALL_TOKENS))

    assert front_of(view) == [(200, 0.5), (1000, 0.75)]
    assert "RAP" not in [each.title for each in view.cells] and "for want of tokens: RAP." in foot_of(view)
    assert [each["Tokens"].split()[0] for each in view.parts[0].table.rows] == [
        "1,000",
        "4,000",
        "200",
        "unknown",
        "20",
    ]
    assert "of the methods whose tokens are known" in view.headline


def test_with_no_tokens_there_is_no_chart():
    view = success_against_cost(choice_of({"htp": (1, 5, None), "cot": (1, 1, None)}, ALL_TOKENS))

    assert view.figure is None and "tokens are unknown" in view.headline


def test_methods_of_one_success_are_bars_from_the_cheapest_up():
    choice = choice_of(
        {method: (4, *rest) for method, (_, *rest) in (SPENT | {"lats": (0, 5, 1), "mtp": (0, 7, 1)}).items()}
    )
    view = success_against_cost(choice)
    bars = view.figure.data[0]

    assert list(bars.x) == [1, 5, 7, 10, 20, 40, 2]
    assert [view.cells[cell].variant.calls.value for (cell,) in bars.customdata] == list(bars.x)
    assert baselines(choice).headline.endswith("5 other methods tie with it, and none does better.")


def test_a_chart_tells_the_budgets_and_which_of_them_was_left_out():
    rap = {"method": "rap"}
    view = baselines(PlanChoice(only_set([row(1, True), row(1, True, rap | {"iterations": 2}), row(2, True, rap)])))

    assert "Not at the defaults: RAP (iterations 2)." in foot_of(view)
    assert "other tasks: RAP at its defaults." in view.full_caption


def test_runs_that_saw_the_checker_are_apart_and_count_their_checks():
    variants = [PlanSettings(method="lats", feedback=each) for each in ("self", "checker")]
    frame = frame_of(map(row_of, model_runs((3,), variants)))

    judged, checked = (baselines(PlanChoice(each)) for each in result_sets(frame, "plan"))

    assert "Checks" not in judged.parts[0].table.rows[0]
    assert checked.parts[0].table.rows[0]["Checks"] == "2.0"  # each of the two steps proposed is a whole plan
    assert "had the checker's feedback" in foot_of(checked) and "had the checker's" in notes_by_row(frame)[1]


@pytest.mark.parametrize(
    ("tokens", "told"), [(4000, "350 calls and 8,000 tokens"), (None, "350 calls and unknown tokens")]
)
def test_cards_are_named_and_their_cost_is_in_no_figure(tokens, told):
    spent = {"calls": 350, "input_tokens": tokens, "output_tokens": tokens}
    built = Building(domain="trip", answered_by="<b>", tasks=10, rollouts=8, seed=0, **spent)
    deck = Deck(cards=(Card(actions="C", conditions=5),), built=built)
    variants = [
        PlanSettings(method="hiar-icl", cards=each, lanes=1, votes=1) for each in ("starter", deck.model_dump_json())
    ]

    view = cost(PlanChoice(only_set(map(row_of, model_runs((3,), variants)))))
    table = view.parts[0].table

    assert "the starter cards" in table.row_notes[0]
    assert (
        table.row_notes[1]
        == f"HiAR-ICL used the cards {deck.name}, built from 10 tasks by <b> for {told}, not counted here."
    )
    assert (table.rows[1]["Calls"], table.rows[1]["Input tokens"]) == ("2.0", "2,000")  # the conditions, and one plan
    assert told in view.runs_csv() and f"by &lt;b&gt; for {told}" in foot_of(view)
