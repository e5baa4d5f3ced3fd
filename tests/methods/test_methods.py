import json

import pytest

from htp_core.errors import InputError
from htp_core.methods.htp.guidance import Refinement
from htp_core.runs.events.planning import Decided, Expanded, Pruned, Refined, Selected, Solved
from tests.methods.support import Toy, branches, generated, kinds, run_task, run_toy, toy_answerer

DINNER = "[Plan] -> [Food][Drink]\n[Food] -> [make {{Dish}}]\n[Drink] -> [make {{Drink}}]"
TWO_WAYS = branches(["make this"], ["make that"])


def thoughts(question):
    last = len(question.facts[0]) == 1
    return json.dumps({"branches": [{"step": f"Idea {n}", "confidence": 1 / n, "last": last} for n in (1, 2, 3)]})


def labels(run):
    return [child.label for event in run.all(Expanded) for branch in event.branches for child in branch.children]


def test_inner_nodes_are_refined_and_leaves_grow_before_the_plan():
    class Refining(Toy):
        def refinement(self, outline, node, work):
            return Refinement("Count the guests.", "SIX GUESTS")

    answerer = toy_answerer(expand=branches(["make this"]), refine='{"note": "Six to feed."}')
    run = run_toy(DINNER, answerer, Refining)

    assert kinds(run) == ["select", "expand", "expand", "refine", "solve", "solve", "plan"]
    assert ["SIX GUESTS" in prompt for prompt in answerer.prompts] == [kind == "refine" for kind in kinds(run)]
    assert run.last(Refined).node == 0 and run.last(Solved).grown[0].steps[0].label == "do it"
    assert all(words in answerer.prompts[-1] for words in ("Six to feed.", "do it", "done"))
    assert not any("LARDER" in prompt for prompt in answerer.prompts)


@pytest.mark.parametrize("steps", [{"1": "stir"}, {"1. [make this]": ["stir"]}, {"[Make this]": ["stir", " "]}])
def test_a_step_names_its_part_by_number_or_label(steps):
    run = run_toy("[Plan] -> [make this]", toy_answerer(solve=json.dumps({"steps": steps, "result": []})))

    assert [step.label for step in run.last(Solved).grown[0].steps] == ["stir"]


def test_chain_of_thought_is_one_call_whose_steps_become_nodes():
    run = run_toy(DINNER, toy_answerer(plan="1. Shop.\n2. Cook.\n**Final plan:**\nEat."), method="cot")

    assert (run.api_calls, run.plan, labels(run)) == (1, "Eat.", ["Shop.", "Cook."])
    assert "LARDER" in run.questions[0].prompt and "EXAMPLE" not in run.questions[0].prompt


def test_one_shot_is_one_call_with_the_example():
    run = run_toy(DINNER, toy_answerer(), method="one-shot")

    assert (run.api_calls, run.plan) == (1, "Eat.")
    assert "EXAMPLE PLAN" in run.questions[0].prompt


@pytest.mark.parametrize(("chosen", "solves"), [({"method": "tot"}, []), ({"without": "division"}, ["solve"])])
def test_undivided_methods_grow_a_plain_tree(chosen, solves):
    run = run_toy(DINNER, toy_answerer(expand=thoughts), pruning="probability", **chosen)

    assert kinds(run) == ["expand"] * 3 + ["decide", *solves, "plan"]
    assert {len(branch.children) for event in run.all(Expanded) for branch in event.branches} == {1}
    assert len(run.all(Pruned)) == 1 and run.plan


def test_without_selection_the_leftmost_leaf_is_taken():
    answerer = toy_answerer(expand=TWO_WAYS, select="2")

    assert run_toy(DINNER, answerer).all(Selected)[1].node == 2
    assert run_toy(DINNER, answerer, without="selection").all(Selected)[1].node == 1


def test_without_decision_there_is_one_branch_and_nothing_to_choose():
    run = run_toy(DINNER, toy_answerer(expand=TWO_WAYS), without="decision")

    assert "make that" not in labels(run) and run.last(Decided).among == 1


def test_without_the_outline_a_fixed_example_stands_in():
    run = run_toy(DINNER, toy_answerer(), without="outline")

    assert kinds(run) == ["solve", "plan"] and "EXAMPLE OUTLINE" in run.questions[0].prompt


def test_without_self_guided_planning_the_knowledge_comes_first():
    run = run_toy(DINNER, toy_answerer(expand=TWO_WAYS), without="self-guided")

    assert "solve" not in kinds(run) and all("LARDER" in question.prompt for question in run.questions)


@pytest.mark.parametrize(
    "chosen",
    [{"method": method} for method in ("cot", "one-shot", "tot")]
    + [{"without": module} for module in ("division", "outline", "self-guided")],
)
def test_rules_refuse_a_method_that_means_nothing_without_a_model(chosen):
    with pytest.raises(InputError, match="needs a model"):
        run_task(generated("blocksworld"), **chosen)
