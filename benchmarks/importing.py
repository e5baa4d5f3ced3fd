"""Importing 600 plans, beside scoring them."""

import json
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import count
from pathlib import Path

from benchmarks.browsing import HTP
from benchmarks.tables import Row, Table, at_most, duration, megabytes
from htp_core.domains import DOMAINS
from htp_core.domains.blocksworld.generator import generate
from htp_core.domains.blocksworld.statements import read_problem
from htp_core.domains.blocksworld.subgoals import reach, tower_by_tower
from htp_core.domains.blocksworld.vocabulary import PLAIN
from htp_core.domains.blocksworld.world import Action
from htp_core.files import usable
from htp_core.importers.importer import Given
from htp_core.importers.importing import import_logs

PLANS = 600
_PUBLIC = Path(__file__).resolve().parents[2] / "shared" / "data" / "planbench" / "results"
_PUBLIC_SETS = {
    "PlanBench's Blocksworld, GPT-4o": ("blocksworld", "blocksworld", "gpt-4o_chat"),
    "PlanBench's Mystery, o1-preview": ("mystery", "mystery_blocksworld", "o1-preview_chat"),
}
_TRIES = 3


def measure(folder: Path) -> Iterator[Table]:
    sets = {"Generated Blocksworld": ("blocksworld", [_generated(folder / "results.json")])}
    for title, (domain, name, model) in _PUBLIC_SETS.items() if _PUBLIC.is_dir() else ():
        parts = (_PUBLIC / part / model / "task_1_plan_generation_zero_shot.json.gz" for part in (name, f"{name}_3"))
        sets[title] = (domain, list(parts))
    outs = (folder / f"runs-{number}" for number in count())
    rows: list[Row] = []
    for title, (domain, files) in sets.items():
        for how, score, load in (("In process", _score, _import), ("As commands", _score_command, _import_command)):
            scoring, importing = [], []
            for _ in range(_TRIES):
                scoring.append(_seconds(partial(score, domain, files)))
                importing.append(_seconds(partial(load, files, out := next(outs))))
            sizes = [run.stat().st_size for run in out.glob("*.jsonl")]
            assert len(sizes) == PLANS
            times = min(scoring), min(importing)
            rows.append([title, how, *map(duration, times), at_most(times[1] / times[0], 10), megabytes(sum(sizes))])
    yield Table([f"{PLANS} plans", "Timed", "Scoring", "Importing", "Ratio", "Run files"], rows)


def _generated(path: Path) -> Path:
    """Results in PlanBench's form. Every second plan lacks a step."""
    instances = []
    for number in range(1, PLANS + 1):
        task = generate(PLAIN, 0, number, None)
        problem = read_problem(PLAIN, task.query, task.id)
        state = problem.start
        actions: list[Action] = []
        for subgoal in tower_by_tower(problem):
            steps = [action for part in reach(state, subgoal) for action in part]
            state, actions = state.after(*steps), actions + steps
        if number % 2:
            del actions[len(actions) // 2]
        instances.append(
            {
                "instance_id": number,
                "query": f"{PLAIN.text('{}_actions.txt')}\n\n[STATEMENT]\n{task.query}",
                "llm_raw_response": "\n".join(f"{at}. {PLAIN.action(each)}" for at, each in enumerate(actions, 1)),
                "extracted_llm_plan": [f"({each.kind} {' '.join(each.blocks)})" for each in actions],
            }
        )
    path.write_text(json.dumps({"domain": "blocksworld", "instances": instances}), encoding="utf-8")
    return path


def _seconds(work: Callable[[], None]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def _score(domain: str, files: Sequence[Path]) -> None:
    benchmark = DOMAINS[domain].benchmark
    assert benchmark
    assert sum(len(usable(benchmark.score(file, None, None))) for file in files) == PLANS


def _import(files: Sequence[Path], out: Path) -> None:
    assert len(usable(import_logs(files, Given(), out))) == PLANS


def _score_command(domain: str, files: Sequence[Path]) -> None:
    for file in files:
        subprocess.run([*HTP, "score", domain, file], capture_output=True, check=True)


def _import_command(files: Sequence[Path], out: Path) -> None:
    """One command for each file, as for scoring."""
    for file in files:
        subprocess.run([*HTP, "import", file, "--out", out], capture_output=True, check=True)
