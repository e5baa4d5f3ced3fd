"""PlanBench's files: its tasks, and the plans that other people's models made for them."""

from pathlib import Path

from htp_core.domains.blocksworld.checker import check
from htp_core.domains.blocksworld.pddl import load_pddl
from htp_core.domains.blocksworld.plans import read_pddl_steps, read_steps
from htp_core.domains.blocksworld.statements import make_task, read_problem
from htp_core.domains.blocksworld.vocabulary import Vocabulary
from htp_core.domains.domain import Scored
from htp_core.domains.entries import Entry, read_entries, with_unique_ids
from htp_core.errors import InputError
from htp_core.runs import Task

_PLAN_FIELDS = ("extracted_llm_plan", "plan", "llm_raw_response", "response")


def load(words: Vocabulary, path: Path, database: Path | None = None) -> list[Task]:
    return with_unique_ids(load_pddl(words, path) or [_task(words, entry) for entry in read_entries(path)])


def score(words: Vocabulary, path: Path, tasks_file: Path | None = None, database: Path | None = None) -> list[Scored]:
    """An entry with no reply counts as a failure, as it does in the benchmark."""
    entries = read_entries(path)
    if not any(name in entry.fields for entry in entries for name in _PLAN_FIELDS):
        raise InputError(f"{path.name}: holds no {words.domain} plans. Looked for {', '.join(_PLAN_FIELDS)}.")
    tasks = {task.id: task for task in load(words, tasks_file)} if tasks_file else {}
    tasks = {id.removeprefix("instance-"): task for id, task in tasks.items()} | tasks  # instance-7.pddl is task 7
    scored = []
    for entry in entries:
        task = _task(words, entry) if entry.text("query") else entry.task_in(words.domain, tasks, tasks_file)
        field = next((name for name in _PLAN_FIELDS if entry.fields.get(name) is not None), "")
        read = read_pddl_steps if field == "extracted_llm_plan" else read_steps
        scored.append(Scored(entry.id, check(words, task, entry.text(field), read).verdict))
    return scored


def _task(words: Vocabulary, entry: Entry) -> Task:
    if not entry.text("query"):
        raise InputError(f"{entry.place}: there is no 'query', so this is not a {words.domain} task.")
    problem = read_problem(words, entry.text("query"), entry.place)
    shortest = read_steps(words, problem.blocks, entry.text("ground_truth_plan"))
    return make_task(words, problem, entry.id, entry.file, len(shortest) or None)
