"""A caption says what its event holds."""

import re

import pytest

from htp_core.locations import SAMPLES
from htp_core.runs.events.planning import Branch, Decided, Expanded, Node, Pruned, Rating, Solved
from htp_core.runs.reading import find_runs, load_run
from htp_core.views.hypertree import captions
from htp_core.views.hypertree.growth import Growth
from htp_core.views.payload import story_of
from tests.views.support import sample


@pytest.fixture(scope="module")
def plans():
    return [load_run(path) for path in find_runs(SAMPLES / "plans")]


def captions_by_question(run):
    return {run.questions[step.question - 1].question: step.caption for step in story_of(run).steps if step.question}


def test_what_follows_the_number_of_steps_is_the_steps(plans):
    kinds = set()
    for run in plans:
        said = captions_by_question(run)
        for event in run.all(Solved):
            steps = [step.label for part in event.grown for step in part.steps]
            opening, _, told = said[event.question].rpartition("”")[2].partition(": ")
            is_result = opening.endswith(". Result")
            lines = event.result.splitlines() if is_result else steps
            assert "; ".join(line.rstrip(".") for line in lines).startswith(told.rstrip(".…"))
            assert (f"in {len(steps)} step" if steps else "with no step") in opening
            kinds.add(is_result)
    assert kinds == {True, False}


def test_a_mystery_sub_goal_is_told_by_its_actions():
    caption = story_of(sample("plans/claude-mystery-4")).steps[15].caption
    assert caption == "“planet a” is worked out in 2 steps: feast a from e; succumb a."


def test_a_candidate_is_given_the_letter_that_it_has_in_the_picture(plans):
    decisions = [(run, event) for run in plans for event in run.all(Decided) if event.question]
    for run, event in decisions:
        choice = re.search(r'"choice": (\d+)', run.answers[event.question][-1].reply)[1]
        reworded = event.model_copy(update={"why": f"Candidate {choice} wins"})
        changed = type(run)(run.header, tuple(reworded if each is event else each for each in run.events))
        caption = captions_by_question(changed)[event.question]
        assert caption.endswith(f"Candidate {choice} ({caption.split()[1]}) wins.")
    assert len(decisions) > 3
    assert "but candidate 2 (A) spells out" in story_of(sample("plans/claude-mystery-4")).steps[12].caption


def test_scores_that_differ_are_not_rounded_to_a_tie():
    kept, dropped = Rating(chain=1, score=0.624), Rating(chain=2, score=0.616)
    event = Pruned(round=1, strategy="probability", kept=(kept,), dropped=(dropped,))
    assert captions.why_pruned(event, dropped) == "score 0.616 against 0.624"


@pytest.mark.parametrize(("rule", "how"), [(None, "divided into"), ("[Plan] -> [a][b]", "divided by a fixed rule")])
def test_a_rule_is_named_only_where_there_was_one(rule, how):
    branch = Branch(edge=0, children=(Node(1, "a"), Node(2, "b")), rule=rule, chain=1)
    event = Expanded(round=1, chain=0, node=0, branches=(branch,))
    assert captions.expanded(Growth(Node(0, "Plan")), event, divides=True).startswith(f"“Plan” is {how}")


@pytest.mark.parametrize(("name", "words"), [("claude-travel-1", "only one,"), ("claude-trip-2", "only one left,")])
def test_a_hyperchain_is_left_only_if_there_were_others(name, words):
    assert words in next(step.caption for step in story_of(sample(f"plans/{name}")).steps if step.phase == "Decide")
