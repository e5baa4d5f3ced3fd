"""What is read, what is refused by name, and what actions do."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from htp_core.domains.pddl.checker import judge
from htp_core.errors import InputError
from htp_core.pddl.brackets import Source
from htp_core.pddl.plans import Names, read_plan_file, read_reply
from htp_core.pddl.simulator import Simulator

DOMAIN = """(define (domain d) (:requirements :adl :fluents)
(:types {types})
(:predicates (p ?x - thing) (q ?x - thing) (r) {predicates})
(:action go :parameters (?x ?y - thing)
  :precondition {needs}
  :effect {effect})
{more})"""
PROBLEM = """(define (problem one) (:domain d) (:objects {objects})
(:init {init})
(:goal {goal}) {metric})"""
USUAL = {"types": "thing other", "predicates": "", "needs": "(p ?x)", "effect": "(q ?y)", "more": ""}
USUAL |= {"objects": "a b - thing c - other", "init": "(p a)", "goal": "(q b)", "metric": ""}


def problem(**parts):
    return Simulator(
        Source(DOMAIN.format(**USUAL | parts), "d.pddl"), Source(PROBLEM.format(**USUAL | parts), "p.pddl")
    )


def verdict(plan, **parts):
    return judge(problem(**parts), read_plan_file(plan).actions).verdict


@pytest.mark.parametrize(
    ("plan", "parts"),
    [
        ("(GO A b)", {"needs": "(AND (P ?X)) ; (forall is only a comment"}),
        ("(go a b)", {"types": "leaf - branch branch - thing other", "objects": "a b - leaf"}),
        ("(go a b)", {"types": "object thing other - object"}),
        ("(go a b)", {"predicates": "(thing ?x) (a)", "init": "(p a) (thing a) (a)"}),
        ("(go a k)", {"more": "(:constants k - thing)", "objects": "a k - thing", "goal": "(q k)"}),
        ("(go a a)", {"effect": "(and (p ?y) (not (p ?x)) (r))", "goal": "(and (p a) (r))"}),
        ("(go a b)", {"needs": "(and (not (q ?y)) (and (not (= ?x ?y)) (= ?x ?x)))"}),
        ("(go a b)", {"effect": "(not (p ?x))", "goal": "(not (p a))"}),
        ("(go a b)", {"effect": "(and (not (r)) (q ?y))", "needs": "()", "init": ""}),
        ("(assign)", {"more": "(:action assign :effect (r))", "goal": "(r)"}),
        ("(go max 1st)", {"objects": "max 1st küche - thing", "init": "(p max)", "goal": "(q 1st)"}),
        ("(go a b)", {"types": "number - thing", "objects": "a b - number"}),
        ("", {"goal": "(and)"}),
        (
            "(go a b)",
            {
                "more": "(:functions (total-cost) (far ?x - thing) - number)",
                "effect": "(and (q ?y) (increase (total-cost) (far ?y)))",
                "init": "(p a) (= (total-cost) 0) (= (far b) 3)",
                "metric": "(:metric minimize (total-cost))",
            },
        ),
    ],
)
def test_what_planners_accept_is_read_and_carried_out(plan, parts):
    assert verdict(plan, **parts).success


@pytest.mark.parametrize(
    ("plan", "parts", "reason"),
    [
        ("(go a b) (go b a)", {}, "Step 2, (go b a), is impossible: it needs (p b), which is not true."),
        ("(go a a)", {"needs": "(not (= ?x ?y))"}, "it needs (not (= a a))"),
        ("(go a b)", {"needs": "(= ?x ?y)"}, "it needs (= a b)"),
        ("(go a b) (go a b)", {"needs": "(not (q ?y))"}, "Step 2, (go a b), is impossible: it needs (not (q b))"),
        ("(fly a b)", {}, "the domain has no action 'fly'"),
        ("(go a)", {}, "go takes 2 objects, and not 1"),
        ("(go a z)", {}, "the problem has no object 'z'"),
        ("(go a c)", {}, "'c' has the type other, and ?y takes thing"),
        ("(go a b)\n(go a b", {}, "Step 2, (go a b, is impossible: it is not written as an action"),
        ("(go a a)", {}, "After 1 step, this part of the goal is not true: (q b)."),
        ("; nothing", {}, "The plan has no action"),
    ],
)
def test_a_failure_names_its_step_and_cause(plan, parts, reason):
    failed = verdict(plan, **parts)
    assert failed.success is False and reason in failed.summary


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        ({"effect": "(and (r) (when (r) (q ?y)))"}, "d.pddl, line 6: conditional effects are not supported"),
        ({"effect": "(forall (?z - thing) (q ?z))"}, "d.pddl, line 6: quantifiers are not"),
        ({"goal": "(not (exists (?z - thing) (q ?z)))"}, "p.pddl, line 3: quantifiers are not"),
        ({"needs": "(or (p ?x) (r))"}, "d.pddl, line 5: disjunctions are not"),
        ({"needs": "(not (and (p ?x) (r)))"}, "line 5: negated conjunctions are not"),
        ({"needs": "(< (total-cost) 3)"}, "line 5: numeric fluents are not"),
        ({"needs": "(= (fuel) 3)"}, "line 5: numeric fluents are not"),
        ({"effect": "(increase (fuel) 1)"}, "line 6: numeric fluents are not"),
        ({"more": "(:derived (r) (p a))"}, "line 7: derived predicates are not"),
        ({"more": "(:durative-action wait)"}, "line 7: durative actions are not"),
        (
            {"predicates": "(s ?x - (either thing other))"},
            "line 3: unions of types are not supported, and it has (either",
        ),
        ({"types": "thing - other thing - more"}, "line 2: types with several parents are not"),
        ({"init": "(at 10 (p a))"}, "p.pddl, line 2: timed initial facts are not"),
        ({"metric": "(:constraints (always (r)))"}, "p.pddl, line 3: constraints on the course of a plan are not"),
        ({"types": "thing - other other - thing"}, "line 2: the type 'thing' is its own ancestor"),
        ({"types": "other"}, "d.pddl, line 3: the type 'thing' is not declared"),
        ({"needs": "(s ?x)"}, "d.pddl, line 5: the predicate 's' is not declared"),
        ({"needs": "(p ?z)"}, "d.pddl, line 5: '?z' is not a parameter"),
        ({"needs": "(p ?x ?y)"}, "d.pddl, line 5: (p ?x ?y) does not have as many arguments"),
        ({"needs": "(p ?x) (r)"}, "d.pddl, line 5: an action has one each of"),
        ({"effect": "(= ?x ?y)"}, "d.pddl, line 6: "),
        ({"init": "(p z)"}, "p.pddl, line 2: the object 'z' is not declared"),
        ({"init": "(p c)"}, "p.pddl, line 2: an argument in (p c) is not of the type"),
        ({"init": "(p a"}, "p.pddl, line 1: a bracket that opens here is never closed"),
        ({"init": "(p a)))"}, "p.pddl, line 2: a closing bracket has no partner"),
        ({"objects": "a b - - thing"}, "p.pddl, line 1: this is not valid PDDL"),
        ({"objects": "a b - thing a - other"}, "p.pddl, line 1: 'a' is declared twice"),
        ({"goal": "(and " * 200 + ")" * 200}, "deeper than the limit"),
        ({"init": "(p a) " * 200_000}, "p.pddl: longer than the limit"),
    ],
)
def test_a_refusal_names_the_file_the_line_and_the_cause(parts, message):
    with pytest.raises(InputError) as refusal:
        problem(**parts)
    assert message in str(refusal.value)


def test_threads_share_a_problem_and_no_state():
    shared, plan = problem(effect="(and (not (p ?x)) (q ?y))"), read_plan_file("(go a b)").actions
    with ThreadPoolExecutor(4) as threads:
        assert all(threads.map(lambda _: judge(shared, plan).verdict.success, range(20)))


TWO = ["(go a b)", "(stop)"]


@pytest.mark.parametrize(
    "text",
    [
        "(go a b)\r\n(stop )\r\n; cost = 2 (unit cost)\r\n",
        "step    0: GO A B\n        1: STOP",
        "1. go a b\n2) (stop)",
        "2.001: (stop) [1.000]\n0.000: (go a b) [2.000]",
        "```pddl\n(go a\n  b) (stop)\n```",
        "[PLAN]\n- go(a, b)\\\n- stop()\n[PLAN END]",
    ],
)
def test_plan_files_of_several_planners(text):
    plan = read_plan_file(text)
    assert [action.text for action in plan.actions] == TWO and not plan.is_parallel


@pytest.mark.parametrize(
    ("reply", "actions"),
    [
        ("First (stop), I think.\n[PLAN]\n(go a b)\n(stop)\n[PLAN END]\nThen (go b a) is not needed.", TWO),
        (
            "[PLAN]\n(stop)\n[PLAN END]\nNo.\n[PLAN]\n**Step 1:** `(go a b)` moves it\n(p b)\n2. stop\n[PLAN END]",
            TWO,
        ),
        ("[PLAN]\n(go a b)\n(stop)\n[PLAN END]\nI have written it between [PLAN] and [PLAN END].", TWO),
        ("We need (go a b) first.\n\n```\n(go a b)\n(stop)\n```\nDone.", TWO),
        ("1. (stop) comes last.\n\n### The final plan\n(go a b)\n(stop)", TWO),
        ("[PLAN]\ngo a b\n(fly b)\nthat is all\n[PLAN END]", ["(go a b)", "(fly b)"]),
        ("(go a b)\nStop right there.\n(stop)", TWO),
        ("go a b\ngo a z", ["(go a b)", "(go a z)"]),
        ("Go to the shop.", None),
        ("[PLAN]\n[PLAN END]", []),
        ("[PLAN]\nMove a to b.\n[PLAN END]", None),
        ("I cannot see a way (sorry).", None),
    ],
)
def test_the_plan_in_a_reply(reply, actions):
    found = read_reply(reply, Names({"go", "stop"}, {"p"}, frozenset("ab")))
    assert (found and [action.text for action in found]) == actions
