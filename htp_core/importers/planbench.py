"""PlanBench's results: an object with `instances`, each a prompt, a reply, the plan in it and a verdict."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

from htp_core import limits
from htp_core.domains.blocksworld.checker import check
from htp_core.domains.blocksworld.planbench import EXTRACTED, judge_entries, other_kind, plan_field, states_task
from htp_core.domains.blocksworld.vocabulary import DISGUISED, PLAIN, Vocabulary
from htp_core.domains.entries import Entry, Judged, each_of, entries_in
from htp_core.errors import InputError
from htp_core.files import Unusable, attempt, check_length, usable
from htp_core.importers.importer import Importer, Log
from htp_core.importers.plans import NO_REPLY, OF_THE_REPLY, ImportedPlan, Reply, name_in
from htp_core.runs import Run, Task
from htp_core.runs.events.planning import Check, Checked, Verdict

_REPLY = "llm_raw_response"
_PUBLISHED = {"blocksworld": PLAIN, "mystery_blocksworld": DISGUISED}
_WITHOUT_PLANS = ("plan verification", "plan execution")
_PROBLEM = re.compile(r"\[STATEMENT\]|\(\s*define\s*\(\s*problem\b", re.IGNORECASE)
_REQUEST = re.compile(r"(?:My plan is as follows:\s*+\[PLAN\]|What is the plan to achieve my goal\?[^\n]*+)\s*+$")
_ROUTE = re.compile(r"_(?:chat|aws|groq|tog|together)$")
"""PlanBench ends a model's name with the service that it was reached through."""
_USUAL_WORDS = re.compile(r"^(?:t|task_)\d[\d_]*|plan_generation|(?:zero|one)_?shot|pddl")
_NOT_CHECKED = "The verdict is the file's own: HTP Explorer has no checker for {}, so the plan is not played."
_READ_BY_PLANBENCH = "The plan is what PlanBench extracted from the reply, and our checker carries it out."


@dataclass(frozen=True)
class _File:
    """What a file's heading says of all its records, or else its folders, `results/DOMAIN/MODEL`."""

    log: Log
    model: str
    domain: str
    three_blocks: bool
    """Whether it is the set of 100 that PlanBench adds to its 500, and numbers from 1 again."""
    experiment: str
    prompt_type: str


def _recognises(log: Log) -> bool:
    instances = log.first.get("instances")
    records = instances if isinstance(instances, list) else log.rows
    return any(isinstance(record, dict) and (_REPLY in record or EXTRACTED in record) for record in records)


def _read(log: Log) -> Iterator[Run | Unusable]:
    entries = entries_in(log.rows, log.name)
    file = _file(log, usable(entries)[0])
    if words := _vocabulary(file, usable(entries)):
        for each in judge_entries(words, entries, log.name, log.given.tasks):
            yield each if isinstance(each, Unusable) else attempt(each.task, _checked_here, file, words, each)
    else:
        yield from each_of(entries, lambda entry: _as_recorded(file, entry))


def _file(log: Log, first: Entry) -> _File:
    said, folders = {**first.fields, **first.heading}, log.path.absolute().parts[:-1]
    laid_out = len(folders) > 2 and (
        folders[-3] in ("results", "responses") or ("blocksworld" in folders[-2] and log.name.startswith("task_"))
    )
    domain_folder, model_folder = folders[-2:] if laid_out else ("", "")
    domain = re.sub(r"_(?:zero|one)_?shot", "", name_in(said.get("domain"), domain_folder).lower())
    return _File(
        log,
        model=_ROUTE.sub("", name_in(said.get("engine"), said.get("model"), model_folder)),
        domain=domain.removesuffix("_3"),
        three_blocks=domain.endswith("blocksworld_3"),
        experiment=name_in(first.heading.get("task")).lower(),
        prompt_type=name_in(said.get("prompt_type")).lower(),
    )


def _vocabulary(file: _File, entries: Sequence[Entry]) -> Vocabulary | None:
    """The one in which the file states a task that we can check. With no statements, the heading decides."""
    named = _PUBLISHED.get(file.domain, DISGUISED if "mystery" in file.domain else PLAIN)
    if not (stating := [entry for entry in entries if entry.fields.get("query")]):
        return named if file.log.given.tasks else None
    return next((words for entry in stating for words in (named, PLAIN, DISGUISED) if states_task(words, entry)), None)


def _checked_here(file: _File, words: Vocabulary, judged: Judged) -> Run:
    entry, verdict = judged.entry, judged.verdict
    id = f"3-{words.noun}s-{entry.id}" if file.three_blocks else entry.id
    task = judged.stated.model_copy(update={"id": id, "source": _source(file, entry)})
    notes = [judged.note or _READ_BY_PLANBENCH * bool(entry.text(_REPLY))]
    misread = _misread(words, judged)
    remarks = {"The file's own verdict": _disagreement(judged), OF_THE_REPLY: misread}
    warnings = [Check(name=name, passed=None, warning=remark) for name, remark in remarks.items() if remark]
    verdict = verdict.model_copy(
        update={"checks": (*warnings, *verdict.checks), "summary": f"{verdict.summary} {misread}".strip()}
    )
    notes.append(_disagreement(judged))
    return _run(file, entry, task, judged.plan, Checked(verdict=verdict, picture=judged.picture), notes)


def _disagreement(judged: Judged) -> str:
    if (recorded := _recorded(judged.entry)) in (None, judged.verdict.success):
        return ""
    how = "read the reply itself, as the file has no extracted plan" if judged.note else "carried out the file's plan"
    return f"The file records this plan as {'' if recorded else 'in'}correct. Our checker {how}, and disagrees."


def _misread(words: Vocabulary, judged: Judged) -> str:
    """PlanBench's extraction joins a plan that is listed twice, and drops steps that are worded another way."""
    reply = judged.entry.text(_REPLY)
    if judged.verdict.success or judged.note or not reply or not check(words, judged.stated, reply).verdict.success:
        return ""
    return "Our own reader finds a valid plan in the reply, but the benchmark counts the one that it extracted."


def _as_recorded(file: _File, entry: Entry) -> Run:
    """Another domain, or another kind of task."""
    kind, query, success = other_kind(entry), entry.text("query"), _recorded(entry)
    if kind in _WITHOUT_PLANS:
        raise InputError(f"{entry.place}: this is PlanBench's {kind} task, whose replies are not plans.")
    if not query:
        raise InputError(f"{entry.place}: the task is not stated. Name the file of tasks with --tasks.")
    check_length(query, limits.TASK_CHARACTERS, entry.place)
    domain = _PUBLISHED[file.domain].domain if file.domain in _PUBLISHED else file.domain or "planbench"
    task = Task(
        domain=domain,
        id=f"3-blocks-{entry.id}" if file.three_blocks else entry.id,
        query=_statement(query),
        source=f"PlanBench, {kind}" if kind else _source(file, entry, domain),
    )
    said = {True: "this plan as correct", False: "this plan as incorrect", None: "no verdict on this plan"}[success]
    verdict = Verdict(success=success, summary=f"The file records {said}. Our checker has not seen it.")
    subject = f"PlanBench's {kind} task" if kind else "these tasks" if file.domain in ("", *_PUBLISHED) else domain
    notes = [_NOT_CHECKED.format(subject)]
    return _run(file, entry, task, entry.text(plan_field(entry)), Checked(verdict=verdict), notes)


def _statement(prompt: str) -> str:
    """The last problem, without what differs between two prompts for it."""
    last = prompt[max((found.start() for found in _PROBLEM.finditer(prompt)), default=0) :]
    if not last.startswith("("):
        return _REQUEST.sub("", last.removeprefix("[STATEMENT]")).strip()
    depths = accumulate({"(": 1, ")": -1}.get(mark, 0) for mark in last)
    end = next((at for at, depth in enumerate(depths, 1) if not depth), len(last))
    return re.sub(r"^\(\s*define\s*", "(define ", last[:end])


def _run(file: _File, entry: Entry, task: Task, plan: str, checked: Checked, notes: Sequence[str]) -> Run:
    text, prompt = entry.text(_REPLY) or entry.text("response"), entry.text("query")
    reply = Reply(text, prompt)
    if not text:
        lost = "The file holds the plan that was extracted from the reply, but not the reply."
        notes = [*notes, lost if plan else NO_REPLY if checked.verdict.success is False else ""]
    imported = ImportedPlan(task, _method(file, prompt), file.model, plan, checked, reply, calls=1, notes=notes)
    return imported.run(file.log, entry.fields)


def _recorded(entry: Entry) -> bool | None:
    verdict = entry.fields.get("llm_correct", entry.fields.get("correct"))
    return bool(verdict) if verdict in (True, False) else None


def _method(file: _File, prompt: str) -> str:
    """Some zero-shot files give their `prompt_type` as one-shot, so any word of zero-shot goes first."""
    problems = len(_PROBLEM.findall(prompt))
    if problems < 2 and "zero" in f"{file.experiment} {file.prompt_type} {file.log.name}":
        return "zero-shot"
    if problems == 2 or file.prompt_type == "oneshot":
        return "one-shot"
    return "zero-shot" if problems == 1 else "unstated"


def _source(file: _File, entry: Entry, domain: str = "") -> str:
    """Runs pool by it. Other sets of tasks, and other prompts for the same ones, must stand apart."""
    variant = _USUAL_WORDS.sub("", file.experiment).replace("_", " ").split()
    parts = [
        "" if file.domain in (*_PUBLISHED, domain) else file.domain,
        " ".join(variant),
        "asked in PDDL" if "(define" in entry.text("query") else "",
    ]
    return ", ".join(["PlanBench", *filter(None, parts)])


PLANBENCH = Importer("PlanBench results", _recognises, _read)
