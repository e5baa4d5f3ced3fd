"""An ablation that sends the prompts of whole HTP is marked, and no other is."""

import re
from dataclasses import replace

import pytest

from htp_core.analysis.methods import HTP
from htp_core.analysis.rows import row_of
from htp_core.runs.events.common import Answered
from htp_core.views.results.plan_choice import PlanChoice
from htp_core.views.results.plan_comparisons import without_modules
from tests.analysis.plans import MODEL, only_set
from tests.methods.support import generated, run_task


class Warm:
    """Answers as the rules do, but in other words each time, and with a wrong plan if it is unlucky."""

    who, concurrency = MODEL, 1

    def __init__(self, word, lucky=True):
        self.word, self.lucky = word, lucky

    def answer(self, question, prompt):
        reply = question.by_rules()
        if question.kind == "solve":
            reply = re.sub(r'("result": ")', rf"\1{self.word} ", reply)
        return Answered(question=question.id, by=MODEL, reply=reply if self.lucky or question.kind != "plan" else "No.")


def view_of(rows, **settings):
    return without_modules(PlanChoice(only_set(rows), beam=HTP.model_copy(update=settings).beam))


def rows_of(domain, module, whole=None, ablated=None, tasks=2, **settings):
    return [
        row_of(run_task(generated(domain, number, 4), answerer, without=without, **settings))
        for number in range(1, tasks + 1)
        for without, answerer in ((None, whole), (module, ablated))
    ]


@pytest.mark.parametrize("warm", [False, True])
@pytest.mark.parametrize(
    ("domain", "module", "settings", "same"),
    [
        ("blocksworld", "selection", {}, True),
        ("trip", "selection", {}, False),
        ("blocksworld", "decision", {}, False),
        ("trip", "decision", {"branches": 1}, True),
    ],
)
def test_it_is_told_from_the_runs(domain, module, settings, same, warm):
    view = view_of(rows_of(domain, module, *([Warm("So"), Warm("Well")] if warm else []), **settings), **settings)

    for text in (view.headline, view.figure.to_json(), view.table_csv(), view.runs_csv()):
        assert ("no difference" in text) == same


def test_a_gap_between_runs_of_the_same_prompts_is_no_effect():
    rows = rows_of("blocksworld", "selection", Warm("So"), Warm("Well", lucky=False), tasks=7)
    view = view_of(rows)

    assert rows[0]["prompts"] != rows[1]["prompts"]
    assert [each.solved.value for each in view.variants] == [1, 0]
    assert "any gap is noise" in view.headline and "behind" not in view.headline


def test_it_is_not_marked_if_whole_htp_used_the_module_in_some_run():
    rows = rows_of("blocksworld", "selection", Warm("So"), Warm("Well"))
    rows[0]["question_kinds"] += " select"

    assert "no difference" not in view_of(rows).headline


def test_rows_that_lack_the_columns_are_not_marked():
    rows = rows_of("blocksworld", "selection")
    older = [{name: row[name] for name in row.keys() - {"prompts", "as_whole", "question_kinds"}} for row in rows]

    assert "no difference" not in view_of(older).headline


def test_a_run_of_an_unknown_domain_still_has_a_row():
    run = run_task(generated("blocksworld", 1, 3), Warm("So"), without="selection")
    task = run.header.task.model_copy(update={"domain": "later"})

    assert row_of(replace(run, header=run.header.model_copy(update={"task": task})))["as_whole"] is False
