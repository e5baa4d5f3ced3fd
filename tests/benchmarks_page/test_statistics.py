import pytest

from htp_core.domains.travel.rates import rates
from htp_core.errors import InputError
from htp_core.experiments.plans import paper, tables, takeaways
from htp_core.experiments.plans.measures import DOLLARS, INPUT_TOKENS, Prices, meets_constraints, travel_rates
from htp_core.experiments.plans.sets import ABLATIONS, METHODS, Beam, left_out, plan_sets
from htp_core.experiments.results import frame_of, row_of
from htp_core.runs.events.planning import Checked, PlanSettings
from tests.benchmarks_page.support import Model, only_set, row
from tests.hypertree.support import generated, run_task

COT = {"method": "cot"}


@pytest.mark.parametrize(
    "other",
    [
        {"answered_by": "n"},
        {"server": "http://localhost/v1"},
        {"source": "seed 1"},
        {"domain": "travel"},
        {"temperature": 0.0},
        {"max_tokens": 50},
    ],
)
def test_other_answerers_and_tasks_make_a_set_of_their_own(other):
    sets = plan_sets(frame_of([row(1, True), row(2, False, **other)]))

    assert sorted(results.groups[0].success.value for results in sets) == [0, 1]
    assert len({(results.domain, results.who, results.tasks) for results in sets}) == 2


@pytest.mark.parametrize(
    "other", [{"width": 4}, {"branches": 1}, {"depth": 3}, {"pruning": "width"}, {"without": "decision"}, COT]
)
def test_other_settings_are_never_added_up(other):
    groups = only_set([row(1, True), row(1, False, other)]).groups

    assert sorted(group.success.value for group in groups) == [0, 1]
    assert groups[0].name != groups[1].name


def test_forks_unfinished_and_unchecked_runs_are_left_out_and_counted():
    others = [
        row(2, False, fork=True),
        row(3, None, status="stopped"),
        row(4, None, status="unfinished"),
        row(5, None, status="unchecked"),
        row(6, False, kind="play", fork=True),
    ]

    assert len(only_set([row(1, True), *others]).rows) == 1
    assert left_out(frame_of(others)) == "Planning runs left out: 1 forked, 1 unchecked, 2 unfinished."
    assert plan_sets(frame_of(others)) == plan_sets(frame_of([])) == []


def test_a_method_with_other_settings_says_so():
    results = only_set([row(1, True), row(1, True, {"width": 8}), row(1, True, {"method": "tot", "width": 4})])

    names = [group.name for group in results.compared(METHODS, Beam())]

    assert names == ["HTP", "Tree of thoughts (width 4, 3 branches, llm pruning)"]


def test_difficulty_rises_by_number():
    results = only_set([row(1, False, difficulty="10 cities"), row(2, True, difficulty="4 cities")])

    assert "100% of 1 task at 4 cities, and 0% of 1 task at 10" in takeaways.on_difficulty(results, results.groups[0])


def test_methods_are_compared_on_the_tasks_they_share():
    results = only_set([row(1, True), row(2, False), row(3, False), row(1, False, COT)])

    sentence = takeaways.on_methods(results, results.compared(METHODS, Beam()), "GPT-4o")

    assert "HTP solves 33% of 3 tasks" in sentence
    assert "chain of thought, is 100 points behind it on the one task they share (which could be chance)" in sentence


def test_the_ablation_that_loses_most_is_named():
    kept = {None: 20, "selection": 19, "decision": 5}
    results = only_set([row(n, n < solved, {"without": module}) for module, solved in kept.items() for n in range(20)])

    sentence = takeaways.on_ablations(results, results.compared(ABLATIONS, Beam()))

    assert sentence.endswith("HTP without decision, is 75 points behind it on the same 20 tasks.")


def test_widths_are_compared_in_rising_order():
    results = only_set([row(n, n < width, {"width": width}, api_calls=width) for width in (16, 2) for n in range(16)])

    sentence = takeaways.on_pruning(results, results.sweeps["3 branches"])

    assert "width 16 is 87.5 points ahead of width 2 on the same 16 tasks" in sentence
    assert sentence.endswith("for 16.0 calls a task against 2.0.")


def test_cost_follows_the_prices_and_unknown_tokens_stay_unknown():
    results = only_set([row(1, True, input_tokens=4000, output_tokens=500), row(2, True), row(1, True, COT)])
    whole, chain = results.groups

    assert tables.amount(results, whole, DOLLARS, Prices(2.5, 10)) == "$0.0150 (known for 1 of 2)"
    assert tables.amount(results, whole, DOLLARS) == "enter both prices"
    assert {tables.amount(results, chain, measure, Prices(1, 1)) for measure in (DOLLARS, INPUT_TOKENS)} == {"unknown"}


def test_rules_have_planning_calls_and_no_tokens():
    results = only_set([row(1, True, answered_by="rule-based")])

    assert tables.cost_table(results, results.groups, Prices(1, 1)).columns == ["Method", "n", "Planning calls"]


@pytest.mark.parametrize("price", [-1, float("nan"), float("inf")])
def test_a_price_must_be_an_amount(price):
    with pytest.raises(InputError, match="price"):
        Prices(1, price)


def test_a_trip_with_no_plan_meets_no_constraints():
    (group,) = only_set([row(1, False, meets_constraints=True), row(2, False)]).groups

    assert (group.success.value, meets_constraints(group).value) == (0, 0.5)


def test_travel_rates_from_rows_are_those_from_the_verdicts():
    tasks = [generated("travel", number) for number in (1, 2, 3)]
    right = run_task(tasks[0]).plan
    runs = [
        run_task(task, Model(plan, free_text=True), method="cot")
        for task, plan in zip(tasks, (right, right, "No idea."), strict=True)
    ]
    expected = rates([checked.verdict if (checked := run.last(Checked)) else None for run in runs])

    assert travel_rates(only_set(map(row_of, runs)).groups[0]) == expected
    assert 0 < expected["success"] < expected["delivery"] < 1


def test_the_papers_tables_agree_on_whole_htp_and_use_our_names():
    labels = {variant.label for variant in ABLATIONS}
    for domain in ("travel", "blocksworld", "trip"):
        for model in ("GPT-4o", "Gemini-1.5-Pro"):
            assert set(paper.table_3(domain, model)) == labels
            assert paper.table_3(domain, model)["HTP"]["success"] == paper.table_1(domain, model)["HTP"]["success"]
    assert paper.table_1("mystery", "GPT-4o")[PlanSettings(method="tot").label] == {"success": 0.67}
    assert paper.table_3("mystery", "GPT-4o") == {}
