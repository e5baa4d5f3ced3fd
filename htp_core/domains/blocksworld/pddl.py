"""PDDL problems: one file, a folder of them, or a tar archive."""

import re
from pathlib import Path

from htp_core import limits
from htp_core.domains.blocksworld.statements import make_problem, make_task
from htp_core.domains.blocksworld.vocabulary import DISGUISED, PLAIN, Vocabulary
from htp_core.domains.blocksworld.world import Fact, Problem
from htp_core.errors import InputError
from htp_core.files import Unusable, attempt, check_length, required, some_usable
from htp_core.pddl.problem_files import PROBLEM, Texts, code_of, ids_of, is_domain, problem_in, read_texts, stem_of
from htp_core.runs import Task

_SECTION = re.compile(r"\(\s*:(\w+)")
_ATOM = re.compile(r"\(([^()]*)\)")
_NOT_A_CONJUNCTION = re.compile(r"\(\s*(not|or|forall|exists|imply)[\s(]")
_ARITY = {"on": 2, "handempty": 0}


def load_pddl(words: Vocabulary, path: Path) -> list[Task | Unusable] | None:
    """The tasks at a path, or None if it holds no PDDL."""
    if isinstance(found := read_texts(path), dict):
        return _collection(words, path, found)
    text = code_of(found)
    if not text.lstrip().startswith("("):
        return None
    if not PROBLEM.search(text):
        raise InputError(f"{path.name}: found no (define (problem ...)). A domain file holds no task.")
    return [make_task(words, _problem(words, text, path.name), stem_of(path.name), path.name)]


def prompted_problem(words: Vocabulary, prompt: str, place: str) -> Problem | None:
    code = problem_in(prompt)
    return _problem(words, code, place) if code else None


def _collection(words: Vocabulary, path: Path, texts: Texts) -> list[Task | Unusable]:
    """This domain's problems."""
    other = DISGUISED if words is PLAIN else PLAIN
    codes = {name: code_of(text) for name, text in texts.items()}
    names = [name for name, code in codes.items() if not _speaks(other, code) and not is_domain(code)]
    own = {name for name in names if _speaks(words, codes[name])}
    if not own:
        raise InputError(f"{path.name}: holds no PDDL problem for {words.domain}.")
    ids = ids_of(names, own)

    def task(name: str) -> Task:
        required(texts[name])
        if not PROBLEM.search(codes[name]):
            raise InputError(f"{path.name}, {name}: found no (define (problem ...)).")
        return make_task(words, _problem(words, codes[name], f"{path.name}, {name}"), ids[name], path.name)

    return some_usable([attempt(ids[name], task, name) for name in names])


def _speaks(words: Vocabulary, code: str) -> bool:
    """Whether a problem says what is on the table, which every one must, in this vocabulary."""
    return any(words.predicates.get(predicate) == "ontable" for predicate in re.findall(r"\(\s*([\w-]+)", code))


def _problem(words: Vocabulary, code: str, place: str) -> Problem:
    check_length(code, limits.TASK_CHARACTERS, place)
    if code.count("(") != code.count(")"):
        raise InputError(f"{place}: a bracket has no partner.")
    pieces = _SECTION.split(PROBLEM.split(code)[-1])
    sections = dict(zip(pieces[1::2], pieces[2::2], strict=True))
    start, goal = (_facts(words, sections, section, place) for section in ("init", "goal"))
    # Letters get the names that PlanBench gives them in its text.
    names = words.by_letter
    if all(block in names for fact in (*start, *goal) for block in fact.blocks):
        start, goal = ([Fact(f.kind, tuple(names[b] for b in f.blocks)) for f in facts] for facts in (start, goal))
    return make_problem(words, start, goal, place)


def _facts(words: Vocabulary, sections: dict[str, str], section: str, place: str) -> list[Fact]:
    if section not in sections:
        raise InputError(f"{place}: there is no (:{section} ...).")
    if found := _NOT_A_CONJUNCTION.search(sections[section]):
        raise InputError(f"{place}: ({found[1]} ...) is not supported in (:{section} ...). List plain facts.")
    facts = []
    for atom in _ATOM.findall(sections[section]):
        predicate, *blocks = atom.split() or [""]
        kind = words.predicates.get(predicate)
        well_named = all(re.fullmatch(r"[\w-]{1,40}", block) for block in blocks)
        if kind is None or len(blocks) != _ARITY.get(kind, 1) or not well_named:
            raise InputError(f"{place}: ({atom[:60]}) is not a {words.domain} fact. Is the file for another domain?")
        facts.append(Fact(kind, tuple(blocks)))
    return facts
