"""HiAR-ICL on one task, and the search for a seed task's card, against examples worked by hand."""

import threading
from math import log, sqrt
from random import Random

import pytest

from htp_core.experiments.card_search import CardSearchSettings, deck_from, seed_tasks
from htp_core.methods.hiar_icl.cards import STARTER, Card, deck_of
from htp_core.methods.hiar_icl.events import ActionTaken, CardsChosen, ConditionsListed, LaneAgreed, PlansVoted
from htp_core.methods.hiar_icl.search import PathJudged, PathRolledOut, PathSearch, successors
from htp_core.runs import Run, engine, new_header, replay
from htp_core.runs.events.base import MethodStep
from htp_core.runs.events.planning import PlanWritten
from tests.methods.support import SCRIPT, generated, run_task
from tests.methods.whole_plans import BENCHMARKS, PARTY, by_forms, forked_at, hiar_model, resumed_at, solved, steps_of

LANES = ("DC", "AOC", "AC", "ADC", "OC")
"""Nine conditions are 1, 1, 3, 3 and 5 from their tags. AOFC is 5 away too, and longer."""


def follow(model, task=PARTY, **options):
    return run_task(task, model, method="hiar-icl", **options)


def plans(**by_card):
    """Each card's samples, a letter for each plan."""
    return lambda q: f"Final plan:\n{by_card[q.id.split()[1].split('/')[0]][int(q.id[-1]) - 1]}"


def test_it_follows_the_nearest_cards_and_lanes_share_their_beginnings():
    run = follow(hiar_model(), votes=1)
    assert run.last(CardsChosen).lanes == LANES and "not learned" in run.last(CardsChosen).caption()
    paths = [asked.question.removeprefix("path ").removesuffix("/sample 1") for asked in run.questions]
    assert paths == ["conditions", "D", "A", "O", "DC", "AO", "AC", "AD", "OC", "AOC", "ADC"]
    assert {step.path: step.lanes for step in run.all(ActionTaken)}["A"] == (2, 3, 4)
    last = run.questions[-1].prompt
    assert last.index("Work of path A.") < last.index("Work of path AD.") and last.count("Work of") == 2
    assert {step.question for step in run.all(MethodStep)} >= {asked.question for asked in run.questions}


def test_the_plan_with_most_votes_wins_however_it_is_spelt():
    run = follow(hiar_model(conclude=plans(DC="abb", AC="cda", OC="efC", AOC="cgh", ADC="ijk")))
    assert (run.api_calls, run.last(LaneAgreed)) == (21, None)
    assert (run.plan, run.last(PlansVoted).caption()) == ("c", "Plan 3 wins with 3 of 15 votes.")


def test_a_tie_goes_to_the_nearest_card_and_not_to_the_first_that_ended():
    run = follow(hiar_model(conclude=plans(DC="a", AC="b", OC="b", AOC="c", ADC="c")), votes=1)
    assert (run.plan, run.last(PlanWritten).question) == ("c", "path AOC/sample 1")
    assert "ties with 1 other" in run.last(PlansVoted).caption()


def test_a_lane_that_agrees_stops_the_others():
    run = follow(hiar_model(conclude=plans(DC="abb", AC="ccc", OC="def")))
    assert run.last(LaneAgreed).caption() == "In lane 3, 3 of 3 samples agree, so lanes 2 and 4 stop early."
    assert (run.api_calls, run.plan) == (15, "c")


@pytest.mark.parametrize(("votes", "stops"), [(14, False), (15, True)])
def test_the_agreement_must_reach_93_percent(votes, stops):
    model = hiar_model(conclude=lambda q: "odd" if q.id.endswith(" 1") else "usual")
    assert bool(follow(model, votes=votes, lanes=2).last(LaneAgreed)) == stops


def test_the_lanes_calls_go_out_together():
    waves = {"act": threading.Barrier(2, timeout=20), "conclude": threading.Barrier(6, timeout=20)}
    model = hiar_model(5, **dict.fromkeys(waves, lambda q: str(waves[q.kind].wait())))
    model.concurrency = 8
    assert follow(model, lanes=2).api_calls == 9  # the cards AC and OC


@pytest.mark.parametrize("domain", BENCHMARKS)
def test_it_plans_in_every_domain(domain):
    task, plan = solved(domain)
    run = follow(hiar_model(conclude=lambda q: f"I think in {q.id}.\nFinal plan:\n{plan}"), task, lanes=2)
    assert run.success and run.last(PlansVoted).votes == (3,)


def test_nonsense_ends_it_with_a_reason():
    run = follow(hiar_model(conditions="Bananas.", act="Bananas.", conclude="Bananas."), generated("trip"))
    assert (run.status, run.api_calls) == ("failed", 3 + 6 + 15 * 3) and "No lane" in run.finished.reason
    assert "nearest to the middle" in run.last(CardsChosen).caption()


def test_an_unreadable_action_ends_only_its_lanes():
    run = follow(hiar_model(act=lambda q: " " if q.id == "path A" else "Fine."), votes=1)
    assert run.last(PlansVoted).votes == (1, 1)


@pytest.mark.parametrize("reply", ['["a", "b"]', "So:\n1. a\n2) b", '{"Conditions": ["a", " ", "b"]}'])
def test_conditions_are_read_leniently(reply):
    assert follow(hiar_model(conditions=reply), lanes=1).last(ConditionsListed).conditions == ("a", "b")


def test_prompts_stay_bounded():
    run = follow(hiar_model(30, act="word " * 50_000), lanes=1, votes=1)
    assert run.last(CardsChosen).lanes == ("ADOFC",) and len(run.questions[-1].prompt) < 25_000


def test_it_resumes_and_forks():
    run = follow(hiar_model())
    assert steps_of(resumed_at(run, 6, model := hiar_model())) == steps_of(run) and len(model.prompts) == 16
    assert forked_at(run, 1, '{"conditions": ["one"]}', hiar_model()).last(CardsChosen).lanes[0] == "OC"


def test_it_can_be_answered_on_forms():
    run = follow(by_forms({"conditions": ["a\nb\n\nc\nd"], "act": ["Hm."], "conclude": ["Cook."]}), lanes=1, votes=1)
    assert (run.last(CardsChosen).lanes, run.plan, run.api_calls) == (("OC",), "Cook.", 3)
    question = replay.question_at(run, engine, 3).question
    assert "Hm." in question.form().background and question.temperature == 0.8


def test_the_search_can_make_exactly_the_paths_that_a_card_may_have():
    paths = [""]
    for path in paths:
        paths += successors(path)
    cards = {Card(actions=path, conditions=1).actions for path in paths if path.endswith("C")}
    assert cards > {card.actions for card in deck_of(STARTER).cards} and max(map(len, paths)) == 5
    for path in ("", "FC", "AAC", "ODC", "AO", "CC", "OOOOOC", "XC"):
        with pytest.raises(ValueError, match="no allowed path"):
            Card(actions=path, conditions=1)


def test_the_search_tries_every_child_before_it_goes_by_uct():
    search = PathSearch(None, 3, Random(0))
    for leaf, reward in [("A", 1), ("O", 0), ("C", 0.5)]:
        search.back_up(leaf, reward)
    assert search.select() == "D"
    search.back_up("D", 0)
    assert search.select() in ("AO", "AC", "AD")
    search.back_up("AO", 0.5)
    assert search.uct("A") == pytest.approx(0.75 + 2 * sqrt(log(5) / 2))  # 2.54, against 3.04 for C
    assert search.select() == "C"


def searched(model, task):
    return replay.drive(Run(new_header(task, CardSearchSettings(), SCRIPT), ()), engine, model).run


def test_the_shortest_correct_path_becomes_a_card_tagged_with_its_tasks_mean():
    task, right = solved("blocksworld")

    def conclude(question):
        return "[PLAN][PLAN END]" if question.id.startswith("path C/") else right

    runs = [searched(hiar_model(count, conclude=conclude), task) for count in (4, 7)]
    paths = [step.path for step in runs[0].all(PathRolledOut)]
    shortest = min((path for path in paths if path != "C"), key=len)
    assert len(paths) == 8 and {path[0] for path in paths[:4]} == set("AOCD")
    assert [(step.path, step.correct) for step in runs[0].all(PathJudged)] == [("C", False), (shortest, True)]

    failed = searched(hiar_model(conclude="Bananas."), task)
    deck = deck_from([*runs, failed])
    assert deck.cards == (Card(actions=shortest, conditions=5.5, tasks=2),) and deck_from([failed]) is None
    assert (deck.built.tasks, deck.built.calls) == (3, sum(run.api_calls for run in [*runs, failed]))
    assert steps_of(resumed_at(runs[0], 9, hiar_model(conclude=conclude))) == steps_of(runs[0])


def test_of_equally_long_paths_the_search_prefers_agreement():
    search = PathSearch(None, 4, Random(0))
    search.agreement = {"AC": 0.5, "DC": 1, "AOC": 1}.get
    assert [search.cost(path) for path in ("DC", "AC", "AOC")] == pytest.approx([1.85, 1.875, 2.8])


def test_seed_tasks_are_not_the_tasks_that_are_planned():
    seeds = seed_tasks("blocksworld", 20, 0, [4, 6])
    assert not {task.query for task in seeds} & {generated("blocksworld", n).query for n in range(1, 101)}
    assert seed_tasks("blocksworld", 2, 0, [4, 6]) == seeds[:2] and seeds[0].difficulty != seeds[1].difficulty
