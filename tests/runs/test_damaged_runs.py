"""A run that is well formed but wrong never ends in a traceback."""

import json
import shutil
from functools import reduce
from operator import getitem
from pathlib import Path
from random import Random

import pytest

from htp_core.files import read_text
from htp_core.locations import SAMPLES
from tests.browser import ROOT
from tests.cli.conftest import htp, no_real_model

__all__ = ["htp", "no_real_model"]

FORMAT_1 = ROOT / "tests/fixtures/format-1"
RUNS = {
    "blocksworld": FORMAT_1 / "plan.jsonl",
    "coin": FORMAT_1 / "episode.jsonl",
    "trip": SAMPLES / "hypertree/rules-trip-width-1.jsonl.gz",
    "travel": SAMPLES / "hypertree/claude-travel-1.jsonl.gz",
    "custom": SAMPLES / "hypertree/claude-custom-release.jsonl.gz",
    "household": SAMPLES / "episodes/claude-household-3-aggressive-planner.jsonl.gz",
    "formalizer": SAMPLES / "episodes/claude-coin-4-conservative-formalizer.jsonl.gz",
}
GOING_ON = ("fork run.jsonl --at 1 --reply reply.txt --model manual", "resume run.jsonl --model manual")
VIEWING = ("show run.jsonl", "export run.jsonl -o run.html --force")


def unfinished(name):
    """The records of a run without its last, with its first reply saved for forks."""
    records = [json.loads(line) for line in read_text(RUNS[name]).split("\n") if line][:-1]
    Path("reply.txt").write_text(next(each["reply"] for each in records if "reply" in each), encoding="utf-8")
    return records


def save(records):
    Path("run.jsonl").write_text("".join(json.dumps(record) + "\n" for record in records))
    shutil.rmtree("runs", ignore_errors=True)


@pytest.mark.parametrize(
    ("name", "path", "value", "words"),
    [
        ("trip", "task.domain", "chess", "no domain 'chess'"),
        ("trip", "task.query", "", "not a trip task"),
        ("travel", "task.data", {}, "request: field required"),
        ("custom", "task.data.knowledge", ["a"], "damaged (knowledge.0"),
        ("coin", "settings.strategy", "luck", "no strategy 'luck'"),
        ("coin", "task.hidden", {}, "connections: field required"),
        ("coin", "task.hidden.connections", [], "no connections lead"),
        ("coin", "task.data.start", "attic", "'attic' is not one of its rooms"),
        ("household", "task.data.item", "harp", "'harp'"),
        ("household", "task.data.target", "well", "'well' is not one of its receptacles"),
    ],
)
def test_a_run_with_a_wrong_task_can_be_viewed_but_not_continued(htp, name, path, value, words):
    records = unfinished(name)
    *above, key = path.split(".")
    reduce(getitem, above, records[0])[key] = value
    save(records)
    assert [htp(command).code for command in VIEWING] == [0, 0]
    for ran in map(htp, GOING_ON):
        assert ran.code == 2 and ran.err.startswith("Error: run.jsonl: ") and words in ran.err


def test_a_damaged_result_of_the_solver_is_refused(htp):
    save([each | {"result": {}} if each["type"] == "computed" else each for each in unfinished("formalizer")])
    assert "run.jsonl: its task or a recorded result is damaged" in htp(GOING_ON[1]).err


def test_an_event_about_a_node_that_does_not_exist_is_refused(htp):
    save([each | {"node": 999} if each["type"] == "expanded" else each for each in unfinished("blocksworld")])
    for ran in map(htp, VIEWING):
        assert ran.code == 2 and "run.jsonl is damaged" in ran.err


def spoil(records, random):
    """Drops one value, or puts a wrong one of the same type in its place."""
    holder, key = (records[0], "task") if random.random() < 0.4 else (records, random.randrange(len(records)))
    while isinstance(holder[key], dict | list) and holder[key] and random.random() < 0.9:
        holder = holder[key]
        key = random.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
    value = holder[key]
    if random.random() < 0.25:
        del holder[key]
    elif isinstance(value, list):
        holder[key] = random.choice([[], value * 2])
    else:
        holder[key] = random.choice({str: ["", "nowhere"], int: [-1, 999, 10**30]}.get(type(value), [{}, None]))


@pytest.mark.parametrize("name", [name for name in RUNS if name != "formalizer"])
def test_any_wrong_value_gives_a_result_or_one_message(htp, name):
    for seed in range(6):
        records = unfinished(name)
        spoil(records, Random(f"{name} {seed}"))
        save(records)
        for ran in map(htp, (*VIEWING, *GOING_ON)):
            assert ran.code == 0 or (ran.code == 2 and ran.err.count("\n") == 1 and "run.jsonl" in ran.err), seed
