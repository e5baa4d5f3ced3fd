import json
import math
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from htp_core import limits
from htp_core.runs.events.common import Answered
from htp_core.runs.events.planning import Decided, Expanded, Pruned, Selected
from htp_core.runs.session import TRIES
from tests.methods.support import QUICK, SCRIPT, branches, kinds, run_toy, toy_answerer

DINNER = "[Plan] -> [Food][Drink]\n[Food] -> [cook {{Dish}}]\n[Drink] -> [pour {{Drink}}]"
ANYTHING = "[Plan] -> {{parts}}\n[task {{n}}] -> {{parts}}"


def dinner(question):
    if "[Food]" in question.title:
        return branches(["cook soup"], ["cook rice"], ["cook fish"], confidences=[0.2, 0.9, 0.5])
    return branches(["pour tea"])


def kept_dishes(run):
    dishes = {branch.chain: branch.children[0].label for event in run.all(Expanded) for branch in event.branches}
    return [dishes[rating.chain] for rating in run.all(Pruned)[0].kept]


@QUICK
@given(st.integers(0, 10**6), st.integers(1, 4), st.integers(1, 4), st.sampled_from(["width", "probability", "llm"]))
def test_invariants_hold_whatever_is_answered(seed, width, most, pruning):
    random = Random(seed)

    def expand(question):
        labels = ["task 1", "task 2", "task 3", "rest", "wait"]
        above = "".join(question.facts[0]) if random.random() < 0.9 else ""  # sometimes it tries a cycle
        labels = [label for label in labels if f"[{label}]" not in above]
        options = [random.sample(labels, random.randint(0, min(2, len(labels)))) for _ in range(random.randint(0, 6))]
        return branches(*options, confidences=[random.random() for _ in options])

    def rate(question):
        numbers = range(1, len(question.facts[0]) + 1)
        return json.dumps({"ratings": [{"candidate": n, "score": random.random()} for n in numbers]})

    run = run_toy(ANYTHING, toy_answerer(expand=expand, prune=rate), width=width, branches=most, pruning=pruning)

    live, gone, paths, edges, grown = {0}, set(), {0: ("Plan",)}, {}, {}
    for event in run.events:
        if isinstance(event, Pruned):
            dropped = {rating.chain for rating in event.dropped}
            assert len(event.kept) == width and {rating.chain for rating in event.kept} | dropped == live
            live, gone = live - dropped, gone | dropped
        elif isinstance(event, Selected | Decided):
            assert event.chain in live
        elif isinstance(event, Expanded):
            new = {branch.chain for branch in event.branches}
            assert event.chain in live and not new & (gone | live) and len(new) <= most
            live, gone = live - {event.chain} | new, gone | {event.chain}
            grown[event.round] = grown.get(event.round, 0) + 1
            assert grown[event.round] <= width and len(live) <= width * most
            for branch in event.branches:
                labels = tuple(child.label for child in branch.children)
                assert edges.setdefault((event.node, labels), branch.edge) == branch.edge
                for child in branch.children:
                    assert child.label not in paths[event.node]
                    assert paths.setdefault(child.id, (*paths[event.node], child.label))[:-1] == paths[event.node]
    assert run.finished and (run.plan or run.success is False)


def test_width_pruning_keeps_the_first_and_asks_nothing():
    run = run_toy(DINNER, toy_answerer(expand=dinner), pruning="width")

    assert kept_dishes(run) == ["cook soup", "cook rice"]
    assert "prune" not in kinds(run)


def test_probability_pruning_falls_back_to_stated_confidence():
    run = run_toy(DINNER, toy_answerer(expand=dinner), pruning="probability")

    assert kept_dishes(run) == ["cook rice", "cook fish"]
    assert {event.confidence_from for event in run.all(Expanded)} == {"stated"}


@pytest.mark.parametrize(("garbled", "kept"), [(False, ["cook soup", "cook fish"]), (True, ["cook rice", "cook fish"])])
def test_log_probabilities_outrank_stated_confidence_where_they_spell_the_reply(garbled, kept):
    def expand(question):
        assert question.wants_logprobs
        reply = dinner(question)
        costs = {"soup": -0.2, "rice": -4.0, "fish": -1.0}
        tokens = [("?" if garbled else f"{word} ", costs.get(word[:4], 0.0)) for word in reply.split(" ")]
        return Answered(question=question.id, by=SCRIPT, reply=reply, logprobs=tuple(tokens))

    run = run_toy(DINNER, toy_answerer(expand=expand), pruning="probability")

    food = run.all(Expanded)[1]
    assert kept_dishes(run) == kept
    assert food.confidence_from == ("stated" if garbled else "logprobs")
    assert food.branches[0].confidence == pytest.approx(0.2 if garbled else math.exp(-0.1))


def test_the_model_prunes_by_its_ratings_and_an_unrated_candidate_goes():
    ratings = '{"ratings": [{"candidate": 1, "score": "40%"}, {"candidate": 3, "score": 90, "why": "fresh"}]}'
    run = run_toy(DINNER, toy_answerer(expand=dinner, prune=ratings, decide='{"choice": 2, "why": "light"}'))

    assert kept_dishes(run) == ["cook fish", "cook soup"]
    assert [(rating.score, rating.why) for rating in run.all(Pruned)[0].kept] == [(0.9, "fresh"), (0.4, "")]
    assert (run.last(Decided).among, run.last(Decided).why) == (2, "light")
    assert "[Food]" in run.questions[-1].prompt and "cook fish" in run.questions[-3].prompt


def test_equal_branches_merge_within_and_across_hyperchains():
    def expand(question):
        return (
            branches(["cook soup"], ["[Cook  Soup]"], ["cook rice"]) if "Food" in question.title else dinner(question)
        )

    _, food, *drinks = run_toy(DINNER, toy_answerer(expand=expand)).all(Expanded)

    assert len(food.branches) == 2
    assert len(drinks) == 2 and len({event.branches[0].edge for event in drinks}) == 1


def test_a_dead_end_ends_only_its_own_hyperchain():
    def expand(question):
        return branches() if "[cook soup]" in question.prompt else dinner(question)

    wide = run_toy(DINNER, toy_answerer(expand=expand), pruning="width", width=2)
    narrow = run_toy(DINNER, toy_answerer(expand=expand), pruning="width", width=1)

    assert wide.plan and wide.last(Decided).among == 1
    assert narrow.success is False and "dead end" in narrow.finished.reason


def test_a_question_with_one_answer_costs_no_call():
    run = run_toy("[Plan] -> [Food][Drink]\n[Food] -> [soup]\n[Drink] -> [tea]", toy_answerer())

    assert kinds(run) == ["solve", "solve", "plan"]
    assert [event.question for event in run.all(Selected) + run.all(Expanded) + run.all(Decided)] == [None] * 7


def test_an_unreadable_reply_is_asked_again_with_the_reason():
    replies = iter(["Soup, I think.", branches(["boil soup"]), f"Sure!\n```json\n{branches(['cook soup'])}\n```"])
    answerer = toy_answerer(expand=lambda question: next(replies))
    run = run_toy("[Plan] -> [cook {{Dish}}]", answerer)

    assert "no JSON" in answerer.prompts[1] and '"boil soup" has the wrong form' in answerer.prompts[2]
    assert run.plan and run.api_calls == len(run.questions) + 2


def test_a_run_gives_up_after_a_bounded_number_of_tries():
    run = run_toy("[Plan] -> [cook {{Dish}}]", toy_answerer(expand="No."))

    assert (run.api_calls, run.success, run.plan) == (TRIES, False, None)
    assert "no readable reply" in run.finished.reason


def test_sixty_independent_choices_are_never_multiplied_out():
    rules = "[Plan] -> " + "".join(f"[course {n}]" for n in range(60)) + "\n[course {{n}}] -> [cook {{Dish}}]"
    answerer = toy_answerer(expand=branches(["cook soup"], ["cook rice"], confidences=[0.4, 0.6]))
    run = run_toy(rules, answerer, pruning="probability", width=2, branches=2)

    assert run.plan and len(run.all(Expanded)) == 1 + 1 + 59 * 2
    assert run.last(Decided).among == 4


def test_the_depth_limit_leaves_the_rest_to_self_guided_planning():
    run = run_toy(DINNER, toy_answerer(), depth=1)

    assert kinds(run) == ["solve", "plan"]


@pytest.mark.parametrize("rules", ["[Plan] -> [Food]\n[Food] -> [Plan]", "[Plan] -> [a b]\n[a {{x}}] -> [a a {{x}}]"])
def test_a_library_that_recurses_for_ever_ends_as_a_dead_end(rules):
    run = run_toy(rules, toy_answerer())

    assert run.success is False and len(run.all(Expanded)) <= limits.NESTING + 1
