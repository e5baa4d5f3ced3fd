"""A person can answer every question by clicking or in plain fields, and so never writes JSON."""

from random import Random

import pytest

from htp_core.domains.custom.drafting import draft_question
from htp_core.domains.custom.tasks import open_knowledge
from htp_core.locations import SAMPLES
from htp_core.runs import Unreadable, engine, load_run, replay
from htp_core.runs.events.common import Answered
from htp_core.runs.events.planning import Expanded, Refined, Selected
from htp_core.runs.reading import find_runs
from tests.methods.support import Scripted, generated, run_task, run_toy
from tests.views.support import sample

PLANS = {path.name: path for path in find_runs(SAMPLES / "plans")}


def filled(question, **texts):
    """The reply of a form whose blanks, named by their first two words, hold these texts."""
    form = question.form()
    return form.reply([texts.get("_".join(blank.label.split()[:2]), "") for blank in form.blanks])


@pytest.mark.parametrize("name", PLANS)
def test_each_kind_of_question_in_a_sample_has_a_menu_or_a_form(name):
    run = load_run(PLANS[name])
    for number in {asked.kind: number for number, asked in enumerate(run.questions, 1)}.values():
        question = replay.question_at(run, engine, number).question
        assert question.menu or question.form, question.id
        if question.form:
            form = question.form()
            assert form.blanks and "JSON" not in form.hint + form.background


def test_a_leafs_id_stands_for_that_leaf():
    wanted = []

    def click_the_last(question):
        node, option = list(question.menu().targets([]).items())[-1]
        wanted.append(int(node))
        assert not question.menu().targets([option])
        return question.menu().reply([option])

    run = run_task(generated("trip"), Scripted(select=click_the_last))
    assert wanted and [each.node for each in run.all(Selected) if each.question] == wanted


@pytest.mark.parametrize("size", [3, 5, 7])
@pytest.mark.parametrize("aids", [True, False])
def test_a_travel_route_is_the_one_that_was_clicked(size, aids):
    random, picks = Random(size), []

    def click(question):
        menu = question.menu()
        while options := menu.options(picks):
            picks.append(random.choice(options))
        assert len(picks) == menu.least
        return menu.reply(picks)

    run = run_task(generated("travel", 1, size), Scripted(refine=click), aids=aids)
    assert run.finished and not any(answer.problem for answer in run.all(Answered))
    note = "".join(each.note for each in run.all(Refined))
    assert [line.partition(",")[0] for line in note.splitlines() if "City" in line] == [p for p in picks if "City" in p]
    assert ("Travel by" in note) == aids


def test_a_tree_of_thoughts_is_grown_and_finished_in_plain_fields():
    def next_step(question):
        with pytest.raises(Unreadable, match="Either write"):
            filled(question, It_completes="yes")
        return filled(question, The_next='Cook "soup"', It_completes="yes")

    run = run_toy("", Scripted(expand=next_step, plan=lambda q: filled(q, The_plan="Eat.")), method="tot")
    [branch] = run.last(Expanded).branches
    assert [(child.label, child.divisible) for child in branch.children] == [('Cook "soup"', False)]
    assert run.plan == "Eat."


@pytest.mark.parametrize(("method", "steps"), [("cot", ["Shop", "Cook"]), ("one-shot", [])])
def test_a_single_call_is_answered_in_plain_fields(method, steps):
    student = Scripted(plan=lambda question: filled(question, **{"Your_reasoning,": "Shop\n\nCook"}, The_plan="Eat."))
    run = run_toy("", student, method=method)
    assert [each.branches[0].children[0].label for each in run.all(Expanded)] == steps
    assert run.plan == "Eat."


def test_the_example_for_writing_rules_is_a_library():
    task = sample("hypertree/claude-custom-release").header.task
    question = draft_question(task.query, open_knowledge(task, False))
    rules = question.form().hint.partition("\n")[2]
    assert question.parse(question.form().reply([rules])) == f"{rules}\n"
