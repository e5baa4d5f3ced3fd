"""Input past a stated limit gets one message and exit code 2."""

import gzip
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from htp_core import limits
from htp_core.domains.travel import query_parser
from htp_core.experiments import grid
from htp_core.experiments.tasks import MOST_GENERATED
from htp_core.pddl import solver
from tests.browser import ROOT
from tests.cli.conftest import htp, no_real_model

__all__ = ["htp", "no_real_model"]

PLAN = (ROOT / "tests/fixtures/format-1/plan.jsonl").read_text(encoding="utf-8").split("\n")
TRAVEL = "org,dest,days,budget,query,local_constraint\n"
ONE_BLOCK = "At the start: red is on the table, red is clear, the hand is empty.\nGoal: red is clear."


def test_the_manual_states_every_limit_with_its_value():
    manual = (ROOT / "docs/limits.md").read_text(encoding="utf-8")
    rows = re.findall(r"\| ([\d,]+)( MB)? \| `(\w+)` \|", manual)
    stated = {name: int(number.replace(",", "")) * (limits.MEGABYTE if unit else 1) for number, unit, name in rows}
    held = {name: value for name, value in vars(limits).items() if name.isupper() and name != "MEGABYTE"}
    held |= {"MOST_GENERATED": MOST_GENERATED, "MOST_RUNS": grid.MOST_RUNS, "MEMORY_BYTES": solver.MEMORY_BYTES}
    assert stated == held


def run_with_nodes(count):
    branch = {"edge": 0, "chain": 1, "children": [{"id": id, "label": "a"} for id in range(1, count)]}
    return "\n".join(
        [*PLAN[:2], json.dumps({"type": "expanded", "round": 1, "chain": 0, "node": 0, "branches": [branch]})]
    )


def flights(cities):
    return json.dumps({"query": "Direct flights: " + ", ".join(f"Hub and C{n}" for n in range(cities - 1))})


TOO_MUCH = {
    "lines": ("plan trip --tasks", lambda: "\n" * (limits.LINES + 1) + "{}"),
    "values": ("plan trip --tasks", lambda: "[" + "1," * (limits.VALUES + 1) + "1]"),
    "levels": ("play coin --tasks", lambda: "[" * 5000),
    "cells": ("plan travel --tasks", lambda: TRAVEL + "," * (limits.VALUES + 1)),
    "cells ": ("plan travel --tasks", lambda: "org,dest,days,query" + ",a" * 5000 + "\n1" * 1000),
    "1,000,000 characters": ("plan travel --tasks", lambda: f'{TRAVEL}a,b,3,1,q,"[{"1," * limits.CELL_CHARACTERS}]"'),
    "100,000 characters": ("plan travel --tasks", lambda: f"{TRAVEL}a,b,3,1,{'1' * (limits.TASK_CHARACTERS + 1)},"),
    "100,000 characters ": ("plan blocksworld --tasks", lambda: "(define (problem p)" + "(clear a)" * 20_000 + ")"),
    "blocks": (
        "plan blocksworld --tasks",
        lambda: f"(define (problem p) (:init {''.join(f'(ontable b{n})' for n in range(101))}) (:goal (clear b1)))",
    ),
    "cities": ("plan trip --tasks", lambda: flights(limits.CITIES + 1)),
    "500,000 characters": ("score blocksworld", lambda: json.dumps({"query": ONE_BLOCK, "plan": "wait\n" * 100_001})),
    "entries": ("plan custom --query q --rules", lambda: "[a] -> [b]\n" * (limits.RULES + 1)),
    "library": ("plan custom --query q --rules", lambda: "# remark\n" * limits.LIBRARY_CHARACTERS),
    "deeper": ("plan custom --outline", lambda: "".join(f"{' ' * depth}a\n" for depth in range(200))),
    "nodes": ("show --json", lambda: run_with_nodes(limits.NODES + 1)),
}


@pytest.mark.parametrize("words", TOO_MUCH)
def test_a_file_past_a_limit_is_refused(htp, words):
    command, text = TOO_MUCH[words]
    Path("input").write_text(text(), encoding="utf-8")
    ran = htp(f"{command} input")
    assert (ran.code, ran.out, ran.err.count("\n")) == (2, "", 1)
    assert ran.err.startswith("Error: input") and "limit" in ran.err and words.strip() in ran.err


def test_a_run_with_as_many_nodes_as_the_limit_opens(htp):
    Path("input").write_text(run_with_nodes(limits.NODES), encoding="utf-8")
    assert htp("show --json input").line["status"] == "unfinished"


@pytest.mark.parametrize(("lines", "code"), [(20, 0), (25, 2)])
def test_a_run_that_lists_the_same_nodes_too_often_is_refused(htp, monkeypatch, lines, code):
    monkeypatch.setattr(limits, "NODES", 100)
    *start, expanded = run_with_nodes(100).split("\n")
    Path("input").write_text("\n".join([*start, *[expanded] * lines]), encoding="utf-8")
    ran = htp("show --json input")
    assert (ran.code, "more nodes than the limit" in ran.err) == (code, bool(code))


@pytest.mark.skipif(sys.platform != "linux", reason="caps memory with ulimit")
def test_a_small_file_that_unpacks_to_millions_of_records_is_refused_in_little_memory():
    Path("bomb.gz").write_bytes(gzip.compress(b"{}\n" * (limits.MEGABYTE // 3)) * 100)
    capped = 'ulimit -v 1000000 && exec "$0" -m htp_core.cli plan trip --tasks bomb.gz'
    ran = subprocess.run(["sh", "-c", capped, sys.executable], capture_output=True, text=True)
    assert (ran.returncode, ran.stderr) == (2, "Error: bomb.gz: more lines than the limit of 1,000,000.\n")


def test_a_long_run_of_digits_does_not_hide_the_budget():
    assert query_parser.budget("1," * 49_000 + " or 900 dollars") == "900"


@pytest.mark.parametrize("option", ["--count", "--size", "--width", "--branches", "--repeats"])
def test_a_huge_option_is_refused(htp, option):
    ran = htp(f"plan trip {option} 99999999999")
    assert (ran.code, ran.err.count("\n"), Path("runs").exists()) == (2, 1, False)


@pytest.mark.parametrize("command", ["plan trip --out", "plan blocksworld --tasks", "show"])
def test_a_name_that_is_too_long_gets_a_message(htp, command):
    ran = htp(command, "a" * 300)
    assert ran.code in (1, 2) and ran.err.count("\n") == 1 and "aaa" in ran.err
