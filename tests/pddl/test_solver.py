import json
import sys

import pytest

from htp_core.pddl.solver import solve

DOMAIN = """(define (domain d) (:types place) (:predicates (at ?p - place) (road ?a ?b - place))
  (:action go :parameters (?a ?b - place) :precondition (and (at ?a) (road ?a ?b)) :effect (at ?b)))"""
PROBLEM = "(define (problem p) (:domain d) (:objects x café - place) (:init (at x) (road x café)) (:goal (at café)))"


def test_a_plan():
    assert solve(DOMAIN, PROBLEM).plan == ("(go x cafe)",)


@pytest.mark.parametrize(
    ("problem", "advice"),
    [
        ("", "no problem file"),
        (PROBLEM[:-1], "parentheses"),
        (PROBLEM.replace("(road x café)", ""), "No sequence of actions"),
        (PROBLEM.replace("(:goal (at café))", "(:goal (at x))"), "already holds"),
        (PROBLEM.replace("- place", "- town"), "'town' is used but not declared"),
        (PROBLEM.replace("(at x)", "(near x)"), "near"),
    ],
)
def test_messages_say_what_to_change(problem, advice):
    solution = solve(DOMAIN, problem)
    assert not solution.plan
    assert advice in solution.message


def test_the_time_limit():
    assert "ran out of time" in solve(DOMAIN, PROBLEM, seconds=0).message


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux lets one process cap another's memory")
def test_pddl_that_grounds_without_end_runs_out_of_memory(monkeypatch):
    monkeypatch.setattr("htp_core.pddl.solver.MEMORY_BYTES", 80 * 2**20)
    domain = """(define (domain d) (:predicates (p ?a ?b ?c ?d ?e))
      (:action a :parameters (?a ?b ?c ?d ?e) :precondition (and) :effect (p ?a ?b ?c ?d ?e)))"""
    objects = " ".join(f"o{number}" for number in range(60))
    problem = f"(define (problem p) (:domain d) (:objects {objects}) (:init) (:goal (p o1 o1 o1 o1 o1)))"
    # About once in 30, the translator hangs at its cap and meets the time limit instead.
    assert any("ran out of memory" in solve(domain, problem, seconds=15).message for _ in range(4))


def test_pddl_that_real_models_wrote(shared_data):
    lines = (shared_data / "pddl/llm_pddl_pairs.jsonl").read_text().splitlines()
    solutions = [solve(pair["df"], pair["pf"]) for pair in map(json.loads, lines[::6])]
    assert any(solution.plan for solution in solutions)
    assert not any("Traceback" in solution.message or len(solution.message) < 20 for solution in solutions)
