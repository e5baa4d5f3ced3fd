"""Calls and prompt size for a task of each domain, at the default settings and with rule-based replies."""

from collections.abc import Iterator
from pathlib import Path
from statistics import mean

from benchmarks.tables import Row, Table, times
from htp_core.experiments.tasks import benchmark_of, planning_tasks
from tests.methods.support import run_task

PAPER_TOKENS = 5_562
"""Input tokens for a TravelPlanner task, in the HyperTree paper's Table 7."""
_TASKS = 20
_SETS = (
    ("blocksworld", 4),
    ("mystery", 4),
    ("trip", 5),
    ("trip", 10),
    ("travel", 3),
    ("travel", 5),
    ("travel", 7),
)
CHARACTERS_A_TOKEN = {"blocksworld": 3.72, "mystery": 3.75, "trip": 3.48, "travel": 3.55}
"""Measured on these very prompts with o200k_base, the tokenizer of the paper's GPT-4o."""


def measure(folder: Path) -> Iterator[Table]:
    columns = ["Task", "Calls", "Characters sent", "Input tokens", "In the largest prompt", "Against the paper's 5,562"]
    yield Table(columns, [_row(domain, size) for domain, size in _SETS])


def prompts_of(domain: str, size: int) -> list[list[str]]:
    """For each task, every prompt that it sends."""
    tasks = planning_tasks(domain, None, (), _TASKS, seed=0, size=size)
    return [[asked.prompt for asked in run_task(task).questions] for task in tasks]


def _row(domain: str, size: int) -> Row:
    runs = prompts_of(domain, size)
    characters = mean(sum(map(len, prompts)) for prompts in runs)
    tokens = characters / CHARACTERS_A_TOKEN[domain]
    largest = max(len(prompt) for prompts in runs for prompt in prompts) / CHARACTERS_A_TOKEN[domain]
    return [
        f"{domain}, {size} {benchmark_of(domain).size_unit}",
        f"{mean(map(len, runs)):.1f}",
        *(f"{round(figure, -1):,.0f}" for figure in (characters, tokens, largest)),
        times(tokens / PAPER_TOKENS) if domain == "travel" else "",
    ]
