"""Backtracking, reviews and amendments: only what failed is asked again."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from htp_core.domains.custom import custom_task
from htp_core.errors import InputError
from htp_core.experiments.audit import audit
from htp_core.experiments.grid import variants
from htp_core.methods.settings import PlanSettings
from htp_core.runs import KINDS, Run, engine, new_header, replay
from htp_core.runs.events.common import RULES, Answered
from htp_core.runs.events.planning import Expanded, Pruned
from htp_core.runs.events.repairs import Amended, Backtracked, Drafted, Reopened, Restored, Reviewed
from htp_core.views.graphs import built
from htp_core.views.hypertree.outline import final_outline
from htp_core.views.payload import story_of
from tests.methods.support import QUICK, SCRIPT, Scripted, branches, generated, kinds, run_task

PARTY = custom_task(
    "Host a party.",
    """[Plan] -> [Venue][Food][Invitation]
    [Venue] -> [shortlist halls][book one]
    [Venue] -> [clear the garden][hire a tent]
    [Food] -> {{[Course: {{Name}}]}}
    [Course: {{Name}}] -> [recipe][shopping]
    [Invitation] -> [wording][sending]""",
)
HALL, GARDEN = ["shortlist halls", "book one"], ["clear the garden", "hire a tent"]


def host(**replies):
    """Its results and its plan tell which question they answer."""
    usual = {
        "select": "1",
        "decide": "1",
        "expand": lambda q: branches(HALL if "[Venue]" in q.title else ["Course: soup", "Course: cake"]),
        "solve": lambda q: json.dumps({"steps": {"1": [f"step of {q.id}"]}, "result": f"result of {q.id}"}),
        "plan": lambda q: f"Plan of {q.id}",
        "touches": '{"also": []}',
        "review": '{"node": null, "why": "All is well."}',
    }
    return Scripted(**usual | replies)


def in_turn(*replies):
    left = list(replies)
    return lambda question: left.pop(0) if len(left) > 1 else left[0]


def node(run, label):
    return next(line.node for line in final_outline(run) if line.label == label)


def amend(run, label, answerer=None, say="Keep it under $179."):
    begun = replay.amend(run, engine, node(run, label) if label else 0, say, SCRIPT)
    return replay.drive(begun, engine, answerer or host()).run


def asked(run, prefix):
    """The kind of each question of a repair, with the label of the node that it is about."""
    labels = {each.id: each.label for each in built(run).growth.nodes.values()}
    own = [q for q in run.questions if q.question.startswith(prefix)]
    return [(q.kind, labels.get((q.focus or {}).get("node"))) for q in own]


def lost_at_width_1():
    tasks = (generated("trip", number, 6) for number in range(1, 40))
    return next(task for task in tasks if not run_task(task, width=1).success)


@pytest.fixture(scope="module")
def party():
    return run_task(PARTY, host())


def test_a_dead_search_goes_back_to_its_best_pruned_hyperchain_and_asks_nothing_twice():
    task = lost_at_width_1()
    plain, repaired = run_task(task, width=1), run_task(task, width=1, repairs=10)

    assert (plain.plan, repaired.success) == (None, True)
    assert repaired.questions[: len(plain.questions)] == plain.questions
    dropped = {rating.chain: rating.score for each in plain.all(Pruned) for rating in each.dropped}
    first = repaired.all(Backtracked)[0]
    assert dropped[first.earlier] == first.score == max(dropped.values())
    assert len({(q.kind, q.fingerprint) for q in repaired.questions}) == len(repaired.questions)
    assert KINDS["plan"].figures(repaired)["repairs_made"] == len(repaired.all(Backtracked))


def test_with_no_pruned_alternative_a_node_that_used_up_its_branches_is_asked_for_others():
    soup, cake = ["Course: soup"], ["Course: cake"]
    answerer = host(select="2", expand=in_turn(branches(soup), branches(), branches(soup, cake), branches(HALL)))
    run = run_task(PARTY, answerer, branches=1, repairs=1)

    assert asked(run, "repair") == [("expand", "Food"), ("expand", "Venue")]
    assert [q.prompt.count("Give only others") for q in run.questions if q.question.startswith("repair")] == [1, 0]
    assert [line.label for line in final_outline(run) if line.depth == 2] == [*HALL, *cake, "wording", "sending"]


@pytest.mark.parametrize("repairs", [1, 2, 5])
def test_going_back_ends_with_the_repairs_or_the_alternatives(repairs):
    menus = [[f"Course: {name}"] for name in ("soup", "cake", "pie")]
    expand = in_turn(branches(*menus), branches())
    run = run_task(PARTY, host(select="2", expand=expand), width=1, pruning="width", repairs=repairs)

    assert (run.success, len(run.all(Backtracked))) == (False, min(repairs, 3))


def test_tree_of_thoughts_can_go_back_too():
    def steps(*texts, last=False):
        return json.dumps({"branches": [{"step": text, "last": last} for text in texts]})

    answerer = host(expand=in_turn(steps("left", "right"), steps(), steps("arrive", last=True)))
    run = run_task(PARTY, answerer, method="tot", width=1, pruning="width", repairs=1)

    assert [line.label for line in final_outline(run)] == ["Plan", "right", "arrive"]
    assert asked(amend(run, "arrive", answerer), "amend") == [("expand", "right"), ("plan", None)]


def test_a_review_that_accepts_costs_one_call_and_changes_nothing(party):
    run = run_task(PARTY, host(), repairs=3)

    assert (kinds(run), run.plan) == ([*kinds(party), "review"], party.plan)


def test_a_review_has_only_the_blamed_subtree_redone_and_tells_it_why(party):
    blame = json.dumps({"node": node(party, "Venue"), "why": "Halls are too dear.", "also": ["[Invitation]"]})
    venues = lambda q: branches(GARDEN) if q.id.startswith("repair") else host().replies["expand"](q)  # noqa: E731
    run = run_task(PARTY, host(review=in_turn(blame, '{"node": null}'), expand=venues), repairs=2)

    redone = [("expand", "Venue"), ("solve", "Venue"), ("solve", "Invitation"), ("plan", None)]
    assert asked(run, "repair") == [("review", None), *redone, ("review", None)]
    assert all("At [Venue]: Halls are too dear." in q.prompt for q in run.questions[-5:-1])
    assert [line.label for line in final_outline(run) if line.depth == 2][:2] == GARDEN
    assert run.plan == "Plan of repair 1/plan"


def test_a_plan_that_departs_from_a_sound_outline_is_only_written_again():
    run = run_task(PARTY, host(review='{"node": "writing", "why": "The cake is missing."}'), repairs=1)

    assert asked(run, "repair") == [("review", None), ("plan", None)]
    assert "In the writing of the plan: The cake is missing." in run.questions[-1].prompt


@pytest.mark.parametrize(("replies", "event"), [({"review": "Hmm."}, Reviewed), ({}, Restored)])
def test_a_review_or_a_repair_that_fails_does_not_cost_the_plan(party, replies, event):
    dead_end = lambda q: branches() if q.id.startswith("repair") else host().replies["expand"](q)  # noqa: E731
    run = run_task(PARTY, host(**{"review": '{"node": 1}', "expand": dead_end} | replies), repairs=5)

    assert (run.plan, final_outline(run)) == (party.plan, final_outline(party))
    assert len(run.all(event)) == len(run.all(Drafted)) == 1


def with_a_wrong_date(**chosen):
    """Rules, except that the last city to be dated first gets the days before the trip's end, whatever is there."""
    task = generated("trip", 1, 4)
    last = run_task(task, width=1, branches=1).all(Expanded)[-1].question
    wrong = lambda q: branches(["day 1 to 40"]) if q.id == last else None  # noqa: E731
    return run_task(task, Scripted(expand=wrong), width=1, branches=1, **chosen)


def test_rules_review_a_plan_and_mend_a_wrong_date():
    run = with_a_wrong_date(repairs=1)

    assert (with_a_wrong_date().success, run.success) == (False, True)
    assert [kind for kind, _ in asked(run, "repair")] == ["review", "expand", "solve", "solve", "plan"]
    assert KINDS["plan"].figures(run)["checks"] is None


def test_the_checkers_complaint_takes_the_place_of_the_review():
    run = with_a_wrong_date(repairs=2, feedback="checker")

    assert run.success
    assert "review" not in kinds(run)
    assert "days and gets 40" in run.last(Reopened).why in run.questions[-1].prompt
    assert KINDS["plan"].figures(run)["checks"] == 2


def test_a_complaint_that_leads_to_no_node_is_placed_by_the_answerer():
    answerer = Scripted(plan=in_turn("[PLAN]\nput down the red block\n[PLAN END]", None), review='{"node": 1}')
    run = run_task(generated("blocksworld"), answerer, repairs=1, feedback="checker", width=1, branches=1)

    assert run.success
    assert "A checker has rejected this plan" in next(q.prompt for q in run.questions if q.kind == "review")


def test_the_default_is_the_papers_method_and_feedback_alone_is_refused():
    task = generated("trip")
    keys = {new_header(task, PlanSettings(**each), RULES).key for each in ({}, {"repairs": 0, "feedback": "checker"})}

    assert len(keys) == 1
    with pytest.raises(InputError, match="only with repairs"):
        variants(PlanSettings, {"feedback": ["checker"]})


@pytest.mark.parametrize(
    ("label", "redone"),
    [
        ("book one", [("solve", "Venue")]),
        ("Venue", [("expand", "Venue"), ("solve", "Venue")]),
        ("Course: cake", [("solve", "Course: cake")]),
        ("step of solve 3", [("solve", "Invitation")]),
        ("Food", [("expand", "Food"), ("solve", "Course: soup"), ("solve", "Course: cake")]),
    ],
)
def test_an_untouched_subtree_is_never_asked_again(party, label, redone):
    run = amend(party, label)

    assert asked(run, "amend") == [("touches", label), *redone, ("plan", None)]
    kept = [line for line in final_outline(party) if line.result and ("solve", line.label) not in redone]
    assert set(kept) <= set(final_outline(run))
    assert all(line.result in run.questions[-1].prompt for line in kept)
    assert all("Keep it under $179." in q.prompt for q in run.questions[len(party.questions) :])
    assert run.last(Amended).plan == party.plan != run.plan


def test_what_the_answerer_says_is_touched_is_asked_with_its_earlier_answer(party):
    also = json.dumps({"also": [0, node(party, "wording")]})  # the root only holds the change
    run = amend(party, "book one", host(touches=also))

    assert asked(run, "amend")[1:] == [("solve", "Venue"), ("solve", "Invitation"), ("plan", None)]
    assert f"result of solve {node(party, 'Invitation')}" in run.questions[-2].prompt


def test_a_sub_task_is_asked_again_only_if_what_it_builds_on_has_changed():
    run = run_task(generated("blocksworld", 1, 6), width=1, branches=1)
    first, *later = [line.label for line in final_outline(run) if line.depth == 1]
    replies = {id: tries[-1].reply for id, tries in run.answers.items()}

    def redone(change):
        again = lambda q: change(replies[q.id.removeprefix("amend 1/")])  # noqa: E731
        return [label for kind, label in asked(amend(run, first, host(solve=again)), "amend") if kind == "solve"]

    assert redone(lambda reply: reply.replace('": ["', '": ["wait a little", "', 1)) == [first]
    assert redone(lambda reply: reply.replace('"result": "', '"result": "Surprise. ')) == [first, *later]


def test_a_second_wish_keeps_the_first_and_both_replay(party):
    run = amend(amend(party, "Venue"), "sending", say="By post.")

    assert asked(run, "amend 2") == [("touches", "sending"), ("solve", "Invitation"), ("plan", None)]
    assert "- At [Venue]: Keep it under $179." in run.questions[-1].prompt
    assert audit(run).check == "honest"
    assert audit(Run(run.header.model_copy(update={"parent": None}), run.events)).check == "altered"


def test_a_fork_before_the_wish_forgets_it(party):
    answer = Answered(question="", by=SCRIPT, reply="Another plan")
    fork = replay.fork(amend(party, "Venue"), engine, len(party.questions), answer, SCRIPT)

    assert replay.drive(fork, engine, host()).run.plan == "Another plan"


def test_a_wish_that_gets_no_readable_reply_is_not_called_impossible(party):
    assert amend(party, "Venue", host(expand="Gladly!")).finished.reason.startswith("Question")
    assert amend(party, "Venue", host(expand=branches())).finished.reason.startswith("No outline was found")


def test_a_plan_with_no_outline_is_amended_as_a_whole():
    answerer = Scripted(plan=in_turn("1. Think.\n2. Choose.\nFinal plan:\nA hall.", "Final plan:\nA tent."))
    run = run_task(PARTY, answerer, method="cot")
    amended = amend(run, None, answerer)

    assert (run.plan, amended.plan, amended.api_calls) == ("A hall.", "A tent.", 2)
    assert story_of(amended).scene["amendable"] == [0]
    with pytest.raises(InputError, match="amended as a whole"):
        replay.amend(run, engine, 1, "Cheaper.", SCRIPT)


@pytest.mark.parametrize(
    ("number", "say", "cause"), [(999, "x", "no node 999"), (1, " \n", "Say what"), (1, "x" * 2001, "limit of 2,000")]
)
def test_a_wish_that_cannot_be_carried_out_is_refused(party, number, say, cause):
    with pytest.raises(InputError, match=cause):
        replay.amend(party, engine, number, say, SCRIPT)


@settings(QUICK, max_examples=20)
@given(
    st.sampled_from([None, "self-guided", "outline", "selection"]), st.lists(st.integers(0, 99), max_size=3), st.data()
)
def test_any_node_can_be_blamed_or_amended_and_the_run_is_still_told_and_replayed(without, picks, data):
    def review(question):
        numbers = [line.split(".")[0].strip() for line in question.prompt.splitlines() if ". [" in line]
        return json.dumps({"node": data.draw(st.sampled_from(numbers))})

    def expand(question):
        ways = [HALL, GARDEN] if "[Venue]" in question.title else [["Course: soup"], ["Course: pie", "Course: soup"]]
        return branches(*data.draw(st.permutations(ways)))

    answerer = host(review=review, expand=expand)
    run = run_task(PARTY, answerer, without=without, repairs=2, pruning="width")
    for pick in picks:
        lines = final_outline(run)
        run = replay.drive(
            replay.amend(run, engine, lines[pick % len(lines)].node, "Do.", SCRIPT), engine, answerer
        ).run

    assert run.plan == f"Plan of {run.questions[-1].question}"
    assert all(line.label in run.questions[-1].prompt for line in final_outline(run))
    assert story_of(run).steps[-1].show["checked"]
    assert audit(run).check == "honest"
