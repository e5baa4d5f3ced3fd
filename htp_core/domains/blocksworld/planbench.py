"""PlanBench's files: its tasks, and the plans that other people's models made for them."""

import re
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from htp_core.domains.blocksworld.checker import OWN_READING, check
from htp_core.domains.blocksworld.pddl import load_pddl, prompted_problem
from htp_core.domains.blocksworld.plans import read_pddl_steps, read_steps
from htp_core.domains.blocksworld.statements import make_task, read_problem
from htp_core.domains.blocksworld.vocabulary import Vocabulary
from htp_core.domains.entries import (
    Entry,
    Judged,
    check_finished,
    each_of,
    read_entries,
    read_plans,
    with_unasked,
    with_unique_ids,
)
from htp_core.errors import InputError
from htp_core.files import Unusable, attempt, usable
from htp_core.runs import Task

EXTRACTED = "extracted_llm_plan"
_PLAN_FIELDS = (EXTRACTED, "plan", "llm_raw_response", "response")
_PDDL_PLAN = re.compile(r"(?:\s*+(?:;[^\n]*+|\([^()\n]*+\)))*+\s*+")
_OTHER_KINDS = {
    "plan optimality": r"^(?:t2|task_2)(?!\d)|minimize the time",
    "plan verification": r"^(?:t3|task_3)(?!\d)|\[verification\]",
    "plan reuse": r"^(?:t4|task_4)(?!\d)",
    "replanning": r"^(?:t6|task_6)(?!\d)|unexpected event",
    "plan execution": r"^(?:t7|task_7)(?!\d)|\[resulting state\]",
    "partial-to-full goal": r"^(?:t8_3|task_8_3)(?!\d)",
}
"""The kinds of task that ask for more than a plan for the last statement: their names, and their prompts' words."""


def load(words: Vocabulary, path: Path, database: Path | None = None) -> list[Task | Unusable]:
    return with_unique_ids(load_pddl(words, path) or each_of(read_entries(path), partial(_task, words)))


def score(
    words: Vocabulary, path: Path, tasks_file: Path | None = None, database: Path | None = None
) -> list[Judged | Unusable]:
    return judge_entries(words, read_plans(path), path.name, tasks_file)


def judge_entries(
    words: Vocabulary, entries: Sequence[Entry | Unusable], file: str, tasks_file: Path | None
) -> list[Judged | Unusable]:
    """An entry with no reply counts as a failure, as it does in the benchmark."""
    if not any(name in entry.fields for entry in usable(entries) for name in _PLAN_FIELDS):
        raise InputError(f"{file}: holds no {words.domain} plans. Looked for {', '.join(_PLAN_FIELDS)}.")
    tasks = {task.id: task for task in load(words, tasks_file)} if tasks_file else {}
    by_number = {id.removeprefix("instance-"): task for id, task in tasks.items()} | tasks  # instance-7.pddl is 7

    def judged(entry: Entry) -> Judged:
        check_finished(entry.fields, entry.place)
        check_kind(entry)
        known = tasks if entry.is_plan_file and len(tasks) == 1 else by_number
        task = _task(words, entry) if entry.text("query") else entry.task_in(words.domain, known, tasks_file)
        field = plan_field(entry)
        plan, id = entry.text(field), task.id if entry.is_plan_file else entry.id
        is_free_text = False
        if entry.is_plan_file and _PDDL_PLAN.fullmatch(plan):
            plan = re.sub(r"\((pick|put)_?(up|down)\b", r"(\1-\2", plan.lower())  # as other domain files name them
        else:
            is_free_text = bool(plan) and field != EXTRACTED
        checked = check(words, task, plan, read_steps if is_free_text else read_pddl_steps)
        note = OWN_READING if is_free_text else ""
        return Judged(id, checked.verdict, note, entry=entry, stated=task, plan=plan, picture=checked.picture)

    return with_unasked(each_of(entries, judged), tasks.values())


def plan_field(entry: Entry) -> str:
    return next((name for name in _PLAN_FIELDS if entry.fields.get(name) is not None), "")


def other_kind(entry: Entry) -> str | None:
    """Its kind of task, unless that is plan generation. A `task` beside an `instance_id` is the kind, and no id."""
    named = entry.heading.get("task") or (entry.fields.get("task") if "instance_id" in entry.fields else "")
    said = f"{named}\n{entry.text('query')}".lower()
    return next((kind for kind, signs in _OTHER_KINDS.items() if re.search(signs, said)), None)


def states_task(words: Vocabulary, entry: Entry) -> bool:
    return not isinstance(attempt(entry.id, _task, words, entry), Unusable)


def _task(words: Vocabulary, entry: Entry) -> Task:
    query = entry.text("query")
    if not query:
        raise InputError(f"{entry.place}: there is no 'query', so this is not a {words.domain} task.")
    check_kind(entry)
    problem = prompted_problem(words, query, entry.place) or read_problem(words, query, entry.place)
    shortest = read_steps(words, problem.blocks, entry.text("ground_truth_plan"))
    return make_task(words, problem, entry.id, entry.file, len(shortest) or None)


def check_kind(entry: Entry) -> None:
    if kind := other_kind(entry):
        raise InputError(f"{entry.place}: this is PlanBench's {kind} task. Only plan generation is supported.")
