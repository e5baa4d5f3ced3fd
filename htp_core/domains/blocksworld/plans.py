"""Plans as text: written in the standard wording, and read from whatever a model or a person wrote."""

import re
from collections.abc import Collection, Iterable, Iterator

from htp_core.domains.blocksworld.vocabulary import Vocabulary
from htp_core.domains.blocksworld.world import ARITY, Action
from htp_core.files import plain_punctuation
from htp_core.runs import Unreadable

_END = re.compile(r"\[(?:pddl )?plan[ _]end\]")
_LEAD = re.compile(
    r"(?:[\s#>|•+(\[\"':.,)-]|\d+"
    r"|(?:step|action|plan|answer|first|second|third|then|next|now|finally|i (?:can|will))\b)*+"
)
_NUMBER = re.compile(r"[\s#>|(-]*+(?:(?:step|action) )?(\d+)\b")
_REMARK = re.compile(r"\s*+[-•+]|\s")
_EXPLANATION = re.compile(r"\b(?:expla|verif|check|breakdown|why\b)")
_PLAN_HEADING = re.compile(r"\b(?:plan|actions|sequence|answer|solution|summary)\b")
_SPLIT_VERB = re.compile(r"\b(put|pick) (the \w+ block|\w+) (down|up)\b")
_NO_ACTION = re.compile(r"\b(?:already|nothing|none|no (?:action|step)s?)\b")
_GLUE = frozenset(["the", "block", "object", "from", "on", "onto", "top", "of", "off", "to", "with", "and", "atop"])
_LONGEST_LINE = 20_000


def write_plan(words: Vocabulary, actions: Iterable[Action]) -> str:
    return "\n".join(["[PLAN]", *map(words.action, actions), "[PLAN END]"])


def read_plan(words: Vocabulary, blocks: Collection[str], reply: str) -> list[Action]:
    """Raises `Unreadable` if there is no plan, or one of its steps is no action."""
    steps = read_steps(words, blocks, reply)
    if not steps and not re.search(r"\[PLAN\]\s*\[PLAN END\]", reply, re.IGNORECASE):
        raise Unreadable(f"The reply holds no action. {_forms(words, blocks)}")
    return _only_actions(words, blocks, steps)


def read_actions(words: Vocabulary, blocks: Collection[str], line: str) -> list[Action]:
    """Raises `Unreadable` unless the line is one or more actions, or says that none is needed."""
    steps = list(_line_steps(words, blocks, _plain(line)))
    return _only_actions(words, blocks, steps if steps or _NO_ACTION.search(_plain(line)) else [line])


def read_steps(words: Vocabulary, blocks: Collection[str], reply: str) -> list[Action | str]:
    """The steps of the last plan in a reply. One that starts like an action but is none stays as text."""
    text, *after = _END.split(_plain(reply))
    if after:
        text = next((part for part in reversed([text, *after[:-1]]) if "[plan]" in part), text)
    # A reply often drafts its plan and lists it again, or lists it and then explains it.
    plan: list[Action | str] = []
    fresh, explaining, numbered = True, False, False
    for line in filter(str.strip, text.rpartition("[plan]")[2].splitlines()):
        steps = list(_line_steps(words, blocks, line))
        if not steps and len(line) < 200 and (line.rstrip().endswith(":") or line.startswith("#")):
            if _EXPLANATION.search(line):
                explaining = bool(plan)
            elif _PLAN_HEADING.search(line):
                fresh, explaining = True, False
        if not steps or explaining:
            continue
        number = _NUMBER.match(line)
        if fresh or (number and number[1] == "1"):
            plan, fresh, numbered = [], False, bool(number)
        if number or not (numbered and _REMARK.match(line)):
            plan += steps
    return plan


def read_pddl_steps(words: Vocabulary, blocks: Collection[str], plan: str) -> list[Action | str]:
    """A plan read as strictly as PlanBench's validator reads it: `(overcome a from b)` is no action."""
    kinds = {name: kind for kind, name in words.operators.items()}
    aliases = _aliases(words, blocks)
    steps: list[Action | str] = []
    for line in re.findall(r"[^\s)][^\n)]*\)?", re.sub(r";.*", "", plan).lower()):
        operator, *named = line.strip("()").split() or [""]
        kind = kinds.get(operator)
        if kind and len(named) == ARITY[kind] and all(name in aliases for name in named):
            steps.append(Action(kind, tuple(aliases[name] for name in named)))
        else:
            steps.append(line)
    return steps


def forms(wordings: Iterable[str]) -> list[str]:
    return [wording.format("X", "Y") for wording in wordings]


def _plain(text: str) -> str:
    return re.sub(r"[*`]|(?<!\w)_+|_\b", "", plain_punctuation(text).lower())


def _forms(words: Vocabulary, blocks: Collection[str]) -> str:
    return f"Actions are: {'; '.join(forms(words.steps.values()))}. X and Y are among: {', '.join(blocks)}."


def _only_actions(words: Vocabulary, blocks: Collection[str], steps: list[Action | str]) -> list[Action]:
    for step in steps:
        if isinstance(step, str):
            raise Unreadable(f"'{step[:80]}' is not an action. {_forms(words, blocks)}")
    return [step for step in steps if isinstance(step, Action)]


def _line_steps(words: Vocabulary, blocks: Collection[str], line: str) -> Iterator[Action | str]:
    verbs = {kind: name.replace("-", "[ _-]?") for kind, name in words.operators.items()}
    any_verb = "|".join(verbs.values())
    line = _LEAD.sub("", " ".join(line[:_LONGEST_LINE].split()), count=1)
    line = _SPLIT_VERB.sub(r"\1 \3 \2", line)
    if not re.match(rf"(?:{any_verb})\b", line):
        return
    last = ""
    for clause in re.split(rf"(?:[,;→>)]|\bthen|\band)[ (\"']*(?=(?:{any_verb})\b)", line):
        for kind, verb in verbs.items():
            if found := re.match(rf"(?:{verb})\b", clause):
                rest = re.sub(r"\bit\b", last.replace("\\", ""), clause[found.end() :])
                named = _named(words, blocks, rest, ARITY[kind])
                if named:
                    last = named[0]
                    yield Action(kind, named)
                elif not rest.startswith(":"):  # "Stack: red, blue" describes a state
                    yield clause.strip(" .,)")


def _aliases(words: Vocabulary, blocks: Collection[str]) -> dict[str, str]:
    """Each block by its name, and by its letter in PlanBench's PDDL."""
    return {letter: name for letter, name in words.by_letter.items() if name in blocks} | {b: b for b in blocks}


def _named(words: Vocabulary, blocks: Collection[str], text: str, count: int) -> tuple[str, ...]:
    """The blocks that the text starts with, or nothing if it does not start with that many."""
    aliases = _aliases(words, blocks)
    phrases = "".join(f"{re.escape(block)}|" for block in blocks if " " in block)
    found = []
    for token in re.findall(rf"{phrases}\w[\w-]*", text):
        if name := aliases.get(token) or aliases.get(re.sub(r"^(?:object|block)[_-]?|[_-]?block$", "", token)):
            found.append(name)
        elif token not in _GLUE:
            break
    return tuple(found[:count]) if len(found) >= count else ()
