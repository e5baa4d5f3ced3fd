import json
import re

import pytest

from htp_core.domains.blocksworld import BLOCKSWORLD, MYSTERY
from htp_core.domains.blocksworld.world import Fact, State
from htp_core.errors import InputError
from htp_core.runs.events.planning import Checked, Pruned
from htp_core.runs.header import Task
from htp_core.runs.questions import Unreadable
from tests.methods.support import Scripted, branches, generated, kinds, run_task

START = (
    "At the start: red is on the table, orange is on top of red, orange is clear, blue is on the table, "
    "blue is clear, the hand is empty.\n"
)
SUSSMAN = Task(domain="blocksworld", id="1", query=f"{START}Goal: red is on top of blue, blue is on top of orange.")


def steps(run):
    return run.last(Checked).verdict.figures["steps"]


@pytest.mark.parametrize("domain", ["blocksworld", "mystery"])
@pytest.mark.parametrize("size", [None, 3, 12, 20])
def test_generated_tasks_are_repeatable_not_trivial_and_solved_by_the_defaults(domain, size):
    for number in range(1, 6):
        task = generated(domain, number, size)
        run = run_task(task)

        assert task == generated(domain, number, size) != generated(domain, number + 1, size)
        assert run.success and steps(run) >= 6


def test_a_size_out_of_range_is_refused():
    with pytest.raises(InputError, match="3 to 20 blocks"):
        generated("blocksworld", size=2)


def test_pruning_drops_the_order_that_undoes_its_own_work():
    run = run_task(SUSSMAN, width=1)

    assert run.success and steps(run) == 6
    assert run.last(Pruned).dropped[0].why == "Reaching [blue on top of orange] undoes 'red is on top of blue'."
    assert kinds(run).count("expand") == 1 and "select" not in kinds(run)


def test_a_wider_search_finds_shorter_plans():
    tasks = [generated("blocksworld", number, 8) for number in range(1, 16)]

    assert sum(steps(run_task(task)) for task in tasks) < sum(steps(run_task(task, branches=1)) for task in tasks)


def test_building_top_first_is_offered_and_loses_the_answer():
    def top_first(question):
        menu = question.menu()
        return menu.reply([next(o for o in menu.options([]) if o.startswith("red on top of blue"))])

    verdict = run_task(SUSSMAN, Scripted(expand=top_first)).last(Checked).verdict

    [failed] = [check for check in verdict.checks if check.passed is False]
    assert (verdict.success, failed.name, failed.nodes) == (False, "red is on top of blue", (1,))


def test_labels_in_a_models_words_are_understood_and_unknown_names_asked_again():
    good = ["Orange block on the table", "the blue block on top of the orange block", "RED on top of Blue"]
    replies = iter([branches(["mauve on the table"]), branches(["red on top of red"]), branches(good)])
    model = Scripted(expand=lambda question: next(replies))

    assert run_task(SUSSMAN, model).success
    assert "different names from: red, orange, blue" in model.prompts[1]


def test_the_next_prompt_shows_the_reported_state_even_if_it_is_wrong():
    wrong = json.dumps({"steps": {"1": ["red is already clear"], "2": ["pick up red"]}, "result": "red is in orbit"})
    model = Scripted(solve=lambda question: wrong if "[orange on the table]" in question.title else None)
    run = run_task(SUSSMAN, model, branches=1)

    assert "pick up red." in model.prompts[2] and "red is in orbit" in model.prompts[2]
    assert run.finished.reason.startswith("Step 1 (pick up the red block) is impossible: it needs 'red is clear'")


@pytest.mark.parametrize(
    "goal", ["orange is on top of red", "red is clear", "orange is on the table, the hand is empty"]
)
def test_goals_that_hold_already_or_stack_nothing(goal):
    assert run_task(SUSSMAN.model_copy(update={"query": f"{START}Goal: {goal}."})).success


def test_a_plan_that_begins_with_its_end_marker_is_told_so():
    with pytest.raises(Unreadable, match=r"no action before \[PLAN END\]"):
        BLOCKSWORLD.briefing(SUSSMAN).read_plan("[PLAN END]\npick up blue\n[PLAN END]")


def test_no_mystery_prompt_or_reply_gives_the_blocks_away():
    task = generated("mystery", 2)
    run, briefing = run_task(task), MYSTERY.briefing(task)
    replies = [answer.reply for tries in run.answers.values() for answer in tries]
    with pytest.raises(Unreadable) as refusal:
        briefing.read_plan("attack z")
    texts = [*(q.prompt for q in run.questions), *replies, briefing.example, str(refusal.value)]

    assert not re.findall(r"block|table|stack|tower|\bhand\b|\bclear|on top|pick up", " ".join(texts), re.IGNORECASE)


@pytest.mark.parametrize(("domain", "name"), [(BLOCKSWORLD, "blocksworld"), (MYSTERY, "mystery")])
def test_the_one_shot_example_is_a_correct_plan(domain, name):
    example = domain.briefing(generated(name)).example

    assert domain.check(Task(domain=name, id="example", query=example), example).verdict.success


@pytest.mark.parametrize("held", [None, "e"])
def test_a_state_holds_exactly_the_facts_that_it_lists(held):
    state = State((("a", "b", "c"), (), ("d",)), held)
    facts = [Fact("handempty"), *(Fact("on", (top, below)) for top in "abcde" for below in "abcde")]
    facts += [Fact(kind, (block,)) for kind in ("ontable", "clear", "holding") for block in "abcde"]
    assert set(filter(state.holds, facts)) == set(state.facts())
