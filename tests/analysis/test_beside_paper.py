"""Our rows in the paper's Tables 1 and 4 to 7. The expected figures are worked by hand, or read from the paper."""

import csv
import io

from htp_core.analysis.beside_paper import by_answerer, table_1, table_7, tables_4_to_6
from htp_core.analysis.rows import frame_of, row_of
from htp_core.analysis.sets import result_sets
from htp_core.domains.travel.scoring import COMMONSENSE, HARD
from htp_core.views.results.view import grouped_csv
from tests.analysis.plans import row
from tests.methods.support import generated, run_task
from tests.methods.test_react import agent

OURS = "Ours: m, without aids"


def sets_of(*rows):
    return result_sets(frame_of(rows), "plan")


def trip(task, method, sense=8, hard=1, of=1, days=3, **cells):
    """A travel plan that meets so many of the 8 commonsense constraints, and `hard` `of` its hard ones."""
    met = {each.key: at < count for kind, count in ((COMMONSENSE, sense), (HARD, hard)) for at, each in enumerate(kind)}
    cells |= {"domain": "travel", "difficulty": f"{days} days", "delivered": True, "hard_constraints_set": of}
    return row(task, sense == 8 and hard == of, {"method": method}, **met, **cells)


def lines(table, group):
    """By method, the figures of the rows whose group begins so."""
    pairs = zip(table.groups, table.rows, strict=True)
    return {cells["Method"]: " | ".join(list(cells.values())[1:]) for own, cells in pairs if own.startswith(group)}


def test_the_papers_rows_are_whole_and_as_printed():
    (main,), levels, (cost,) = table_1([]).tables, tables_4_to_6([]).tables, table_7([]).tables

    assert [len(each.rows) for each in (main, *levels, cost)] == [24, 5, 5, 5, 3]
    assert lines(main, "The paper's: GPT-3.5")["LATS"] == "99.4 | 64.4 | 1.7 | 3.1 | 2.7 | 0.0 | 14.2 | 0.0 | 12.5"
    assert (
        lines(main, "The paper's: GPT-4o")["EvoAgent"] == "100 | 81.5 | 21.1 | 31.2 | 18.9 | 7.2 | 34.0 | 0.17 | 13.4"
    )
    assert lines(levels[2], "The paper's")["MTP (two-stage)"] == "95.0 | 83.75 | 40.0 | 41.25 | 30.0 | 30.0"
    assert lines(cost, "The paper's")["RAP"] == "41.94 | 5,440 | 3,374 | – | O(nkl)"


def test_table_1_joins_one_answerers_benchmarks():
    travel = [trip(1, "htp"), trip(2, "htp", sense=6, hard=1, of=4)]
    blocks = [row(n, n == 1, domain="blocksworld") for n in (1, 2, 3)]
    others = [row(1, True, {"method": "rap", "iterations": 2}), row(1, False, answered_by="n")]

    found = table_1(by_answerer(sets_of(*travel, *blocks, *others)))

    # 14 of 16 commonsense constraints are met, and 2 of 5 hard ones.
    assert lines(found.tables[0], OURS) == {
        "HTP": "100 | 87.5 | 50.0 | 40.0 | 50.0 | 50.0 (n=2) | 33.3 (n=3) | – | –",
        "RAP, iterations 2": "– | – | – | – | – | – | – | – | 100 (n=1)",
    }
    assert lines(found.tables[0], "Ours: n") == {"HTP": "– | – | – | – | – | – | – | – | 0.0 (n=1)"}
    assert [("--method htp" in each, "--method rap" in each) for each in found.commands] == [
        *[(False, True)] * 2,
        (True, True),
        (True, False),
    ]


def test_a_method_that_a_table_lacks_takes_no_tasks_from_it():
    every = [trip(task, method) for task in (1, 2, 3) for method in ("htp", "cot")]
    sets = sets_of(*every, trip(1, "react"), trip(1, "mtp"), trip(1, "tot"), trip(2, "tot"))

    assert "100 (n=2)" in lines(table_1([sets]).tables[0], OURS)["HTP"]
    assert "(n=3)" in lines(table_7(sets).tables[0], OURS)["HTP"]
    assert "(n=1)" in lines(tables_4_to_6(sets).tables[0], OURS)["HTP"]


def test_runs_that_saw_the_checker_are_in_none():
    sets = sets_of(row(1, True, {"method": "lats", "feedback": "checker"}), row(1, False, {"method": "lats"}))

    assert lines(table_1(by_answerer(sets)).tables[0], "Ours") == {"LATS": "– | – | – | – | – | – | – | – | 0.0 (n=1)"}


def test_three_day_tasks_go_to_the_table_of_their_level():
    rows = [trip(1, "htp"), trip(2, "htp", hard=1, of=2), trip(3, "htp", 7, 4, of=4), trip(4, "htp", 8, 2, of=4)]

    found = tables_4_to_6(sets_of(*rows, trip(5, "htp", sense=0, days=5)))

    assert [lines(each, OURS)["HTP"] for each in found.tables] == [
        "100 | 100 | 100 | 100 | 100 | 100 (n=1)",
        "100 | 100 | 100 | 50.0 | 0.0 | 0.0 (n=1)",
        "100 | 93.8 | 50.0 | 75.0 | 50.0 | 0.0 (n=2)",
    ]


def test_an_agent_that_delivers_no_plan_still_counts_at_its_level():
    run = run_task(generated("travel", 1, 3), agent(*["CitySearch[Nowhere]"] * 3), method="react")

    hard = tables_4_to_6(sets_of(row_of(run))).tables[2]

    assert run.plan is None and lines(hard, "Ours") == {"ReAct (two-stage)": "0.0 | 0.0 | 0.0 | 0.0 | 0.0 | 0.0 (n=1)"}


def test_table_7_has_means_and_leaves_unknown_tokens_unknown():
    used = [{"seconds": 4, "input_tokens": 1000, "output_tokens": 30}, {"seconds": 7, "input_tokens": 3000}]
    rows = [*(trip(n, "htp", **own) for n, own in enumerate(used)), trip(0, "cot"), trip(1, "cot", api_calls=1)]

    found = table_7(sets_of(*rows, trip(1, "htp", answered_by="rule-based")))

    assert lines(found.tables[0], "Ours") == {
        "HTP": "5.5 | 2,000 | 30 (known for 1 of 2) | 10.0 (n=2) | –",
        "Chain of thought": "unknown | unknown | unknown | 5.5 (n=2) | –",
    }
    assert found.commands == ["htp plan travel --count 20 --model MODEL --method rap"]


def test_each_row_of_the_csv_says_whose_it_is():
    found = tables_4_to_6(sets_of(trip(1, "mtp")))

    ours, theirs, *_ = csv.DictReader(io.StringIO(grouped_csv(found.tables, "Mind."), newline=""))

    assert ours["Figures of"].startswith(OURS) and "reconstruction" in ours["Note"]
    assert (theirs["Figures of"], theirs["Success"]) == ("The paper's: GPT-4", "5.0")
    assert "Table 4" in theirs["Table"] and theirs["Table"].endswith("Mind.")
