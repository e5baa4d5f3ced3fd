"""PDDL problems as tasks. Each holds its domain too, so that a run needs no other file."""

import re
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from htp_core import limits
from htp_core.errors import InputError
from htp_core.files import Unusable, attempt, check_length, read_text, required, some_usable
from htp_core.pddl.brackets import Source, without_comments
from htp_core.pddl.problem_files import code_of, ids_of, is_domain, read_texts, stem_of
from htp_core.phrases import counted, listed
from htp_core.runs import Task

if TYPE_CHECKING:
    from htp_core.pddl.simulator import Simulator

NAME = "pddl"
_DOMAIN_NAMED = re.compile(r"\(\s*:?domain\s+([^\s()]+)")

Problems = dict[str, Source | Unusable]
"""By their ids."""


def load(path: Path, domain_file: Path | None) -> list[Task | Unusable]:
    domain = read_domain(domain_file)
    check_length(domain.text, limits.TASK_CHARACTERS, domain.place)
    problems = find_problems(path, domain).items()
    return some_usable([attempt(id, _task, domain, problem, id) for id, problem in problems])


def read_domain(file: Path | None) -> Source:
    if file is None:
        raise InputError("PDDL problems need their domain. Name its file with --domain FILE.")
    from htp_core.pddl.reader import read

    read(domain := Source(read_text(file), file.name))
    return domain


def find_problems(path: Path, domain: Source) -> Problems:
    """They are not parsed yet. Of a folder or an archive, those that name another domain are passed over."""
    if isinstance(texts := read_texts(path), str):
        return {stem_of(path.name): Source(texts, path.name)}
    codes = {name: code for name, text in texts.items() if not is_domain(code := code_of(text))}
    named, own = {name: _domain_named(code) for name, code in codes.items()}, _domain_named(code_of(domain.text))
    found = sorted(set(named.values()) - {""})
    if not found or (own not in found and len(found) > 1):
        others = f" Its problems are for {listed(found)}." if found else " Their names must end in .pddl."
        raise InputError(f"{path.name}: holds no PDDL problem for the domain '{own}'.{others}")
    wanted = {name for name in named if named[name] == (own if own in found else found[0])}
    ids = ids_of([name for name in named if name in wanted or not named[name]], wanted)
    return {
        id: Source(text, f"{path.name}, {name}") if isinstance(text := texts[name], str) else text
        for name, id in ids.items()
    }


@lru_cache(maxsize=16)
def simulator(domain: Source, problem: Source) -> "Simulator":
    from htp_core.pddl.simulator import Simulator

    return Simulator(domain, problem)


def simulator_of(task: Task) -> "Simulator":
    problem = Source(str(task.data.get("problem", "")), f"The problem of task {task.id}")
    return simulator(Source(domain_text(task), f"The domain of task {task.id}"), problem)


def domain_text(task: Task) -> str:
    return str(task.data.get("domain", ""))


def problem_first(task: Task) -> str:
    return f"{task.data.get('problem', '')}\n\n{domain_text(task)}"


def domain_alone(task: Task) -> Task:
    text = domain_text(task)
    return Task(domain=NAME, id=_domain_named(code_of(text)), query=text)


def _task(domain: Source, source: Source | Unusable, id: str) -> Task:
    """A problem's comments are dropped, since some hold its solution."""
    problem = required(source)
    text = "\n".join(filter(None, map(str.rstrip, without_comments(problem.text).splitlines())))
    check_length(text, limits.TASK_CHARACTERS, problem.place)
    simulated, rules = simulator(domain, problem), domain.text.strip()
    return Task(
        domain=NAME,
        id=id,
        query=f"{rules}\n\n{text}",
        data={"domain": rules, "problem": text},
        difficulty=counted(len(simulated.names.objects), "object"),
        source=simulated.domain_name,
    )


def _domain_named(code: str) -> str:
    found = _DOMAIN_NAMED.search(code)
    return found[1] if found else ""
