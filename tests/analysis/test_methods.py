import pytest

from htp_core.analysis import plan_findings as findings
from htp_core.analysis import tables
from htp_core.analysis.costs import Prices
from htp_core.analysis.measures import DOLLARS, INPUT_TOKENS
from htp_core.analysis.methods import HTP, compared, width_sweeps
from htp_core.analysis.published import hypertree as paper
from htp_core.analysis.rows import frame_of, row_of
from htp_core.analysis.selection import select
from htp_core.analysis.sets import left_out, result_sets
from htp_core.domains import DOMAINS
from htp_core.domains.travel.scoring import rates
from htp_core.errors import InputError
from htp_core.methods.settings import PlanSettings, ablations, whole_methods
from htp_core.runs.events.planning import Checked
from tests.analysis.plans import Model, only_set, row
from tests.methods.support import generated, run_task

COT = {"method": "cot"}


def sets_of(frame):
    return result_sets(frame, "plan")


@pytest.mark.parametrize(
    "other",
    [
        {"answered_by": "n"},
        {"server": "http://localhost/v1"},
        {"source": "seed 1"},
        {"domain": "travel"},
        {"temperature": 0.0},
        {"max_tokens": 50},
        {"aids": True},
        {"aids": None},
    ],
)
def test_other_answerers_and_tasks_make_a_set_of_their_own(other):
    sets = sets_of(frame_of([row(1, True), row(2, False, **other)]))

    assert sorted(results.variants[0].solved.value for results in sets) == [0, 1]
    assert len({(results.domain, results.who, results.tasks_and_terms) for results in sets}) == 2


@pytest.mark.parametrize(
    "other", [{"width": 4}, {"branches": 1}, {"depth": 3}, {"pruning": "width"}, {"without": "decision"}, COT]
)
def test_other_settings_are_never_added_up(other):
    groups = only_set([row(1, True), row(1, False, other)]).variants

    assert sorted(group.solved.value for group in groups) == [0, 1]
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
    assert (
        left_out(frame_of(others), "plan")
        == "Left out: 1 fork, 1 unchecked planning run and 2 unfinished planning runs."
    )
    assert sets_of(frame_of(others)) == sets_of(frame_of([])) == []


def test_a_method_with_other_settings_says_so():
    results = only_set([row(1, True), row(1, True, {"width": 8}), row(1, True, {"method": "tot", "width": 4})])

    names = [group.name for group in compared(results, whole_methods(), HTP.beam)]

    assert names == ["HTP", "Tree of thoughts (width 4, 3 branches, llm pruning)"]


def test_difficulty_rises_by_number():
    results = only_set([row(1, False, difficulty="10 cities"), row(2, True, difficulty="4 cities")])

    assert "100% of 1 task at 4 cities, and 0% of 1 task at 10" in findings.on_difficulty(results, results.variants[0])


def test_methods_are_compared_on_the_tasks_they_share():
    results = only_set([row(1, True), row(2, False), row(3, False), row(1, False, COT)])

    methods = compared(results, whole_methods(), HTP.beam)
    shared, every = (
        findings.on_methods(results, select(results, methods, only).variants, "") for only in (True, False)
    )

    assert "HTP solves 100% of 1 task" in shared
    assert "chain of thought, is 100 points behind it on the one task they share (which could be chance)" in shared
    assert "HTP solves 33% of 3 tasks" in every and "not compared" in every


def test_a_method_that_ran_other_tasks_is_left_out_by_name():
    results = only_set([row(1, True), row(1, True, COT), row(2, True, {"method": "tot"})])

    selection = select(results, compared(results, whole_methods(), HTP.beam))

    assert [each.name for each in selection.variants] == ["HTP", "Chain of thought"]
    assert "other tasks: Tree of thoughts" in selection.remark


def test_rivals_that_tie_are_both_named():
    results = only_set([row(1, False, {"method": method}) for method in ("htp", "cot", "tot")])

    sentence = findings.on_methods(results, compared(results, whole_methods(), HTP.beam), "")

    assert "chain of thought and tree of thoughts tie as its strongest rival, and each ties with it" in sentence


def test_widths_are_compared_in_calls_too_on_the_tasks_they_share():
    hard = [row(n, True, {"width": width}, api_calls=calls) for width, calls in ((1, 21), (2, 19)) for n in range(10)]
    results = only_set([*hard, *(row(n, True, {"width": 1}, api_calls=5) for n in range(10, 30))])

    sentence = findings.on_pruning(results, select(results, width_sweeps(results)["3 branches"]).variants)

    assert sentence.endswith("ties with width 1 on the same 10 tasks, for 19.0 calls a task against 21.0.")


def test_a_longer_file_of_the_same_name_is_one_set_of_its_own():
    def file(name, tasks, day):
        return [row(n, True, source="t.json", task_key=f"{name} {n}", created=f"2026-01-0{day}") for n in tasks]

    sets = sets_of(frame_of([*file("b", range(5), 2), *file("a", range(2), 1), *file("a", range(2, 4), 3)]))

    assert [(each.source, {key[0] for key in each.rows["task_key"]}) for each in sets] == [
        ("t.json", {"a"}),
        ("t.json, version 2", {"b"}),
    ]


def test_new_runs_without_aids_do_not_split_an_aided_set():
    old = {"wording": "old", "created": "2026-01-01"}
    aided = [row(1, True, {"aids": True}, **old), row(1, True, COT | {"aids": True}, **old)]

    plain, helped = sets_of(frame_of([*aided, row(1, True, wording="new", created="2026-01-02")]))

    assert (plain.terms, helped.terms) == (["without aids"], ["with aids"])
    assert [each.name for each in compared(helped, whole_methods(), HTP.beam)] == ["HTP", "Chain of thought"]


def test_the_ablation_that_loses_most_is_named():
    kept = {None: 20, "selection": 19, "decision": 5}
    results = only_set([row(n, n < solved, {"without": module}) for module, solved in kept.items() for n in range(20)])

    sentence = findings.on_ablations(results, compared(results, [HTP, *ablations()], HTP.beam))

    assert sentence.endswith("HTP without decision, is 75 points behind it on the same 20 tasks.")


def test_widths_are_compared_in_rising_order():
    results = only_set([row(n, n < width, {"width": width}, api_calls=width) for width in (16, 2) for n in range(16)])

    sentence = findings.on_pruning(results, width_sweeps(results)["3 branches"])

    assert "width 16 is 87.5 points ahead of width 2 on the same 16 tasks" in sentence
    assert sentence.endswith("for 16.0 calls a task against 2.0.")


def test_cost_follows_the_prices_and_unknown_tokens_stay_unknown():
    results = only_set([row(1, True, input_tokens=4000, output_tokens=500), row(2, True), row(1, True, COT)])
    whole, chain = results.variants

    assert tables.amount(results, whole, DOLLARS, Prices(2.5, 10)) == "$0.0150 (known for 1 of 2)"
    assert tables.amount(results, whole, DOLLARS) == "enter both prices"
    assert {tables.amount(results, chain, measure, Prices(1, 1)) for measure in (DOLLARS, INPUT_TOKENS)} == {"unknown"}


def test_rules_have_planning_calls_and_no_tokens():
    results = only_set([row(1, True, answered_by="rule-based")])

    assert list(tables.cost_table(results, results.variants, Prices(1, 1)).rows[0]) == ["Method", "n", "Planning calls"]


@pytest.mark.parametrize("price", [-1, float("nan"), float("inf")])
def test_a_price_must_be_an_amount(price):
    with pytest.raises(InputError, match="price"):
        Prices(1, price)


def test_a_trip_with_no_plan_meets_no_constraints():
    results = only_set([row(1, False, meets_constraints=True), row(2, False)])
    (cells,) = tables.success_table(results, results.variants).rows

    assert (cells["Success"].split()[0], cells["Meets the constraints"].split()[0]) == ("0.0%", "50.0%")


def test_travel_rates_from_rows_are_those_from_the_verdicts():
    tasks = [generated("travel", number) for number in (1, 2, 3)]
    right = run_task(tasks[0]).plan
    runs = [
        run_task(task, Model(plan, free_text=True), method="cot")
        for task, plan in zip(tasks, (right, right, "No idea."), strict=True)
    ]
    assert not runs[2].last(Checked)
    verdicts = [*(run.last(Checked).verdict for run in runs[:2]), DOMAINS["travel"].check(tasks[2], "").verdict]
    expected = rates([each.figures | {"success": each.success} for each in verdicts])
    results = only_set(map(row_of, runs))
    (cells,) = tables.success_table(results, results.variants).rows

    assert [cells[each.heading or "Success"].split()[0] for each in expected] == [
        f"{each.value:.1%}" for each in expected
    ]
    assert 0 < expected[-1].value < expected[0].value < 1


def test_the_papers_tables_agree_on_whole_htp_and_use_our_names():
    labels = {variant.label for variant in [HTP, *ablations()]}
    for domain in ("travel", "blocksworld", "trip"):
        for model in ("GPT-4o", "Gemini-1.5-Pro"):
            assert set(paper.success(3, domain)[model]) == labels
            assert paper.success(3, domain)[model]["HTP"] == paper.success(1, domain)[model]["HTP"]
    assert paper.success(1, "mystery")["GPT-4o"][PlanSettings(method="tot").label] == 0.67
    assert paper.success(3, "mystery") == {}
