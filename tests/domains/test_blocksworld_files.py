import gzip
import io
import json
import tarfile
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from htp_core.domains.blocksworld import BLOCKSWORLD, MYSTERY
from htp_core.errors import InputError
from htp_core.runs.events.planning import Checked
from htp_core.runs.writing import save_run
from tests.methods.support import QUICK, generated, run_task

BLOCKS = "(define (problem p) (:domain d) (:objects a b) ; two\n(:init {}) (:goal (and {})))"
START = "(handempty) (ontable a) (on b a) (clear b)"
PDDL = BLOCKS.format(START, "(on a b)")
DISGUISED = BLOCKS.format("(harmony) (planet a) (craves b a) (province b)", "(craves a b)")
QUERY = (
    "[STATEMENT]\nAs initial conditions I have that, the gold block is on the table.\nMy goal is to have that x.\n"
    "[STATEMENT]\nAs initial conditions I have that, the blue block is clear, the hand is empty, the blue block is on "
    "top of the red block and the red block is on the table.\nMy goal is to have that the red block is on top of the "
    "blue block.\n\n[PLAN]"
)
PLAN = ["(unstack b a)", "(put-down b)", "(pick-up a)", "(stack a b)"]


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content if isinstance(content, str) else json.dumps(content), encoding="utf-8")
    return path


def load(path, domain=BLOCKSWORLD):
    return domain.benchmark.load(path, None)


def verdicts(path, tasks=None, domain=BLOCKSWORLD):
    return {scored.task: scored.verdict.success for scored in domain.benchmark.score(path, tasks, None)}


@pytest.mark.parametrize("encode", [str.encode, lambda s: s.encode("utf-16"), lambda s: gzip.compress(s.encode())])
def test_the_last_statement_and_the_pddl_give_the_same_task(tmp_path, encode):
    document = {"task": "x", "instances": [{"instance_id": 7, "query": QUERY, "ground_truth_plan": PLAN}]}
    (tmp_path / "tasks.json").write_bytes(encode(json.dumps(document)))
    (tmp_path / "instance-7.pddl").write_bytes(encode(PDDL.upper().replace("\n", "\r\n")))
    [from_text], [from_pddl] = load(tmp_path / "tasks.json"), load(tmp_path / "instance-7.pddl")

    assert from_text.query == from_pddl.query
    assert (from_text.id, from_pddl.id, from_text.difficulty) == ("7", "instance-7", "2 blocks")
    assert run_task(from_text).last(Checked).verdict.figures == {"steps": 4, "optimal_steps": 4}


def test_ids_are_rows_where_there_are_none_and_never_repeat(tmp_path):
    path = write(tmp_path / "tasks.json", [{"query": QUERY}, {"Query": QUERY}, {"instance_id": 2, "query": QUERY}])

    assert [task.id for task in load(path)] == ["1", "2", "2-2"]


def test_a_folder_and_an_archive_give_each_domain_its_own_problems(tmp_path):
    texts = {"x/p10.pddl": PDDL, "x/p2.pddl": PDDL, "y/p2.pddl": PDDL, "m/p2.pddl": DISGUISED}
    with tarfile.open(tmp_path / "all.tar.gz", "w:gz") as archive:
        for name, text in (texts | {"domain.pddl": "(define (domain d) (:predicates (ontable ?x)))"}).items():
            write(tmp_path / "all" / name, text)
            member = tarfile.TarInfo(f"top/{name}")
            member.size = len(text)
            archive.addfile(member, io.BytesIO(text.encode()))

    for path in (tmp_path / "all", tmp_path / "all.tar.gz"):
        assert [task.id for task in load(path)] == ["x/p2", "x/p10", "y/p2"]
        assert [task.id for task in load(path, MYSTERY)] == ["p2"]


def test_pddl_objects_with_names_of_their_own_are_planned(tmp_path):
    text = BLOCKS.format("(handempty) (ontable block-1) (on b2 block-1) (clear b2)", "(on block-1 b2)")
    run = run_task(load(write(tmp_path / "p.pddl", text))[0])

    assert run.success and "pick up the block-1 block" in run.plan


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (DISGUISED, "another domain"),
        ([{"query": generated("mystery").query}], "another domain"),
        ({"x": {"prompt_0shot": "A trip."}}, "not a blocksworld task"),
        ("(define (domain d))", "domain file"),
        (PDDL[:-1], "no partner"),
        (BLOCKS.format(START, "(on a b) (on b a)"), "contradicts the rest of the goal"),
        (BLOCKS.format(START, "(on a c)"), "where block orange is"),
        (BLOCKS.format(START, "(not (on b a))"), "not supported"),
        (BLOCKS.format(f"{START} (clear a)", "(on a b)"), "contradicts the rest of the start"),
        (BLOCKS.format("(ontable a) (on b a) (clear b)", "(on a b)"), "incomplete without 'the hand is empty'"),
        ([], "no task"),
        ([3], "row 1"),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_a_bad_file_gets_one_clear_message(tmp_path, content, cause):
    with pytest.raises(InputError, match=f"^bad.*{cause}"):
        load(write(tmp_path / "bad", content))


@QUICK
@given(st.integers(0, len(PDDL)), st.integers(0, 8), st.text("()ab on:-", max_size=6))
def test_a_damaged_problem_is_refused_or_can_be_planned(tmp_path_factory, at, cut, inserted):
    path = write(tmp_path_factory.getbasetemp() / "damaged.pddl", PDDL[:at] + inserted + PDDL[at + cut :])
    tasks = []
    with suppress(InputError):
        tasks = load(path)
    assert all(run_task(task).success for task in tasks)


def test_score_judges_the_plan_and_not_the_recorded_verdict(tmp_path):
    rows = [
        {"extracted_llm_plan": PLAN, "llm_correct": False},
        {"extracted_llm_plan": "\n".join(PLAN[:2]), "llm_raw_response": "\n".join(PLAN), "llm_correct": True},
        {"llm_raw_response": "1. Unstack blue from red\n2. Put down blue\n3. Pick up red\n4. Stack red on blue"},
        {"extracted_llm_plan": [*PLAN[:3], "(stack a on b)"]},
        {"correct": True},
    ]
    path = write(tmp_path / "results.json", {"instances": [{"query": QUERY} | row for row in rows]})

    assert list(verdicts(path).values()) == [True, False, True, False, False]


def test_score_finds_the_task_in_a_task_file_or_in_the_run(tmp_path):
    tasks = write(tmp_path / "instance-7.pddl", PDDL)
    run = run_task(load(tasks)[0])
    save_run(run, tmp_path / "run.jsonl")
    bare = write(tmp_path / "bare.jsonl", {"task": "7", "plan": run.plan})
    ours = write(tmp_path / "ours.jsonl", {"task": "7", "plan": run.plan, "run": str(tmp_path / "run.jsonl")})

    assert verdicts(bare, tasks) == verdicts(ours) == {"7": True}
    with pytest.raises(InputError, match="--tasks"):
        verdicts(bare)
    with pytest.raises(InputError, match="plan for blocksworld"):
        verdicts(ours, domain=MYSTERY)
    with pytest.raises(InputError, match="no task with this id"):
        verdicts(write(bare, {"task": "8", "plan": ""}), tasks)


@pytest.mark.parametrize(
    ("name", "model", "solved"),
    [
        ("blocksworld", "o1-preview_chat", 587),
        ("blocksworld", "claude-3.5-sonnet_aws", 329),
        ("blocksworld", "gpt-4o_chat", 213),
        ("mystery_blocksworld", "o1-preview_chat", 317),
    ],
)
def test_score_agrees_with_planbench(shared_data, name, model, solved):
    ours, official = [], []
    for folder in (name, f"{name}_3"):
        path = shared_data / "planbench/results" / folder / model / "task_1_plan_generation_zero_shot.json.gz"
        ours += verdicts(path, domain=BLOCKSWORLD if name == "blocksworld" else MYSTERY).values()
        official += [row["llm_correct"] for row in json.loads(gzip.decompress(path.read_bytes()))["instances"]]

    assert ours == official and sum(ours) == solved


@pytest.mark.parametrize(("name", "domain"), [("blocksworld", BLOCKSWORLD), ("mystery_blocksworld", MYSTERY)])
def test_rules_solve_planbench_tasks(shared_data, name, domain):
    tasks = load(shared_data / "planbench/prompts" / name / "task_1_plan_generation.json.gz", domain)

    assert len(tasks) == 500 and all(run_task(task).success for task in tasks[::10])
