"""Judging plans that were made elsewhere: a plan file, a folder of them, or PlanBench's results."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path, PurePosixPath

from natsort import natsorted

from htp_core import limits
from htp_core.domains.blocksworld.planbench import EXTRACTED, check_kind, plan_field
from htp_core.domains.domain import Scored
from htp_core.domains.entries import Entry, check_finished, each_of, is_plan_file, read_entries
from htp_core.domains.pddl.checker import actions_in, judge, too_long
from htp_core.domains.pddl.tasks import Problems, find_problems, read_domain, simulator
from htp_core.errors import InputError
from htp_core.files import (
    Unusable,
    attempt,
    check_length,
    read_data,
    read_text,
    required,
    some_usable,
    usable,
    visible_files,
)
from htp_core.pddl.brackets import Source
from htp_core.pddl.plans import Action, read_plan_file
from htp_core.pddl.problem_files import code_of, problem_in
from htp_core.phrases import listed

_REFERENCE = "ground_truth_plan"
_PLANNERS_OWN_NAME = re.compile(r"(?:sas_)?plan(?:\.\w+)?")
_NO_PLANS = (".pddl", ".pddl.gz", ".log", ".err", ".sas", ".json", ".csv")
_SEVERAL = "The folder has several files for this problem, and each counts as a plan."
_PARALLEL = "Steps with the same time were carried out in the file's order. Nothing checked that they can overlap."
_OWN_READING = "The actions were read from the reply by our own reader, not by PlanBench's."
_NO_REPLIES = "The file holds no replies, so its reference plans were judged."
_OTHER_PROBLEM = "The file's own reference plan fails on this problem too. Are these the right domain and problems?"


def score(path: Path, tasks: Path | None, domain_file: Path | None) -> list[Scored | Unusable]:
    domain = read_domain(domain_file)
    problems = find_problems(tasks, domain) if tasks else {}
    is_one_plan = not path.is_dir() and _is_one_plan(path)
    if not (is_one_plan or path.is_dir()):
        return _results(read_entries(path), domain, problems, path.name)
    if tasks is None:
        raise InputError(f"{path.name}: a plan file does not state its problem. Name that with --tasks PATH.")

    def scored(file: Path, name: str, id: str | Unusable, note: str = "") -> Scored:
        check_length(text := read_text(file), limits.REPLY_CHARACTERS, name)
        plan, id = read_plan_file(text), required(id)
        return _judged(id, domain, required(problems[id]), plan.actions, name, _PARALLEL * plan.is_parallel or note)

    if is_one_plan:
        only = next(iter(problems)) if len(problems) == 1 else None
        return [scored(path, path.name, only or _id_for(path.name, problems, tasks.name))]
    files = {file.relative_to(path).as_posix(): file for file in _plan_files(path)}
    ids = {name: attempt(name, _id_for, name, problems, tasks.name) for name in files}
    plans_for = Counter(ids.values())
    return some_usable(
        [attempt(name, scored, files[name], name, id, _SEVERAL * (plans_for[id] > 1)) for name, id in ids.items()]
    )


def _is_one_plan(path: Path) -> bool:
    text = read_data(path)
    if code_of(text).lstrip().startswith("(define"):
        raise InputError(f"{path.name}: this is a domain or a problem, and a plan is needed.")
    return is_plan_file(path, text) or text.lstrip().upper().startswith("[PLAN]")


def _plan_files(folder: Path) -> list[Path]:
    files = [file for file in visible_files(folder) if not file.name.lower().endswith(_NO_PLANS)]
    if len(files) > limits.FILES:
        raise InputError(f"{folder.name}: holds more than the limit of {limits.FILES:,} files.")
    if not files:
        raise InputError(f"{folder.name}: holds no plan file.")
    return natsorted(files, key=str)


def _id_for(name: str, problems: Problems, tasks: str) -> str:
    """`p1.plan`, `p1.pddl.soln` and `p1/sas_plan` are for `p1`."""
    file = PurePosixPath(name)
    own = file.parent if _PLANNERS_OWN_NAME.fullmatch(file.name) and file.parent.name else file
    endings = ["/".join(own.parts[at:]) for at in range(len(own.parts))]
    for ending in endings:
        stems = [ending.rsplit(".", cuts)[0] for cuts in range(own.name.count(".") + 1)]
        if id := next((stem for stem in stems if stem in problems), None):
            return id
    if len(problems) == 1 and _PLANNERS_OWN_NAME.fullmatch(name):
        return next(iter(problems))
    example = f"{next(iter(problems))}.plan"
    raise InputError(f"{name}: {tasks} has no problem of this name. Name a plan after its problem, as in {example}.")


def _results(
    entries: Sequence[Entry | Unusable], domain: Source, problems: Problems, file: str
) -> list[Scored | Unusable]:
    """An entry with no reply counts as a failure, as it does in the benchmark."""
    has_replies = any(map(plan_field, usable(entries)))
    if not has_replies and not any(_REFERENCE in entry.fields for entry in usable(entries)):
        raise InputError(f"{file}: holds no plans. Looked for {EXTRACTED}, plan, llm_raw_response and response.")
    by_number: dict[str, list[str]] = {}
    for id in problems:
        by_number.setdefault(PurePosixPath(id).name.removeprefix("instance-"), []).append(id)

    def scored(entry: Entry) -> Scored:
        check_finished(entry.fields, entry.place)
        check_kind(entry)
        ids = [entry.id] if entry.id in problems else by_number.get(entry.id, [])
        problem, fits = _problem_of(entry, domain, {id: problems[id] for id in ids}, bool(problems))
        field = plan_field(entry) if has_replies else _REFERENCE
        text, note = _plan_text(entry, field), "" if has_replies else _NO_REPLIES
        if field in (EXTRACTED, _REFERENCE) or not text:
            actions = read_plan_file(text).actions
        elif field != "plan" and (query := entry.text("query")) and not problem_in(query):
            raise InputError(f"{entry.place}: its reply is in English, and there is no '{EXTRACTED}' in PDDL.")
        else:
            actions, note = actions_in(simulator(domain, problem), text) or [], _OWN_READING * (field != "plan")
        return _judged(
            entry.id, domain, problem, actions, entry.place, note if fits or not has_replies else _OTHER_PROBLEM
        )

    return each_of(entries, scored)


def _problem_of(entry: Entry, domain: Source, namesakes: Problems, has_tasks: bool) -> tuple[Source, bool]:
    """With whether the entry's reference plan, if it has one, solves it. That tells problems of one name apart."""
    if not has_tasks:
        if not (stated := problem_in(entry.text("query"))):
            raise InputError(f"{entry.place}: its problem is not stated in PDDL. Name the problems with --tasks PATH.")
        namesakes = {entry.id: Source(stated, f"{entry.place}, the problem in its query")}
    if not namesakes:
        raise InputError(f"{entry.place}: no problem is named {entry.id} or instance-{entry.id}.")
    sources = list(map(required, namesakes.values()))
    reference = read_plan_file(_plan_text(entry, _REFERENCE)).actions[: limits.ACTIONS]
    fitting = [each for each in sources if not reference or judge(simulator(domain, each), reference).verdict.success]
    if len(sources) > 1 and len({each.text for each in fitting}) != 1:
        raise InputError(f"{entry.place}: it may be for {listed([*namesakes])}. Give the one folder as --tasks.")
    return (fitting or sources)[0], bool(fitting)


def _plan_text(entry: Entry, field: str) -> str:
    """Some files keep a plan in an object, beside the figures of its search."""
    value = entry.fields.get(field)
    return replace(entry, fields={field: value.get("plan")} if isinstance(value, dict) else entry.fields).text(field)


def _judged(id: str, domain: Source, problem: Source, actions: list[Action], place: str, note: str) -> Scored:
    if cause := too_long(actions):
        raise InputError(f"{place}: {cause}")
    return Scored(id, judge(simulator(domain, problem), actions).verdict, note)
