"""Plans as text: written in the standard wording, and read from whatever a model or a person wrote."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from htp_core.domains.blocksworld.steps import Step, aliases, bare, line_steps, names, starts_with_action
from htp_core.domains.blocksworld.vocabulary import Vocabulary
from htp_core.domains.blocksworld.world import ARITY, Action
from htp_core.files import plain_punctuation
from htp_core.runs import Unreadable

_END = re.compile(r"\[(?:pddl )?plan[ _]end\]")
_NUMBER = re.compile(r"[\s#>|(-]*+(?:(?:step|action) )?(\d+)\b")
_REMARK = re.compile(r"\s*+[-•+]|\s")
_EXPLANATION = re.compile(r"\b(?:expla|verif|check|breakdown|why\b)")
_PLAN_HEADING = re.compile(r"\b(?:plan|actions|sequence|answer|solution|summary)\b")
_NO_ACTION = re.compile(r"\b(?:already|nothing|none|no (?:action|step)s?)\b")
_STATEMENT = re.compile(
    r"\b(?:is|are|was|were|has|have|holds?|holding|remains?|stays?|should|must|needs?|not|cannot|\w+n't|goals?|state"
    r"|results?|effects?|preconditions?|notes?|true|false|done|end|achiev\w+|complete\w*|satisf\w+|this|these|since"
    r"|craves?|province|planet|harmony|pain)\b|[:=?]"
)
_BULLET = re.compile(r"\s*+[-•+]")
_LONGEST_STEP = 120


class _Line(NamedTuple):
    text: str
    steps: list[Step]
    exact: bool
    """It starts with one of the domain's own verbs."""
    number: str | None
    rank: tuple[int, int]
    """The items of one list have the same rank, and what stands under an item has a higher one."""


def write_plan(words: Vocabulary, actions: Iterable[Action]) -> str:
    return "\n".join(["[PLAN]", *map(words.action, actions), "[PLAN END]"])


def read_plan(words: Vocabulary, blocks: Collection[str], reply: str) -> list[Action]:
    """Raises `Unreadable` if there is no plan, or one of its steps is no action."""
    steps = read_steps(words, blocks, reply)
    if not steps and not re.search(r"\[PLAN\]\s*\[PLAN END\]", reply, re.IGNORECASE):
        if read_steps(words, blocks, re.sub(r"\[PLAN END\]", "", reply, flags=re.IGNORECASE)):
            raise Unreadable("The reply holds no action before [PLAN END]. Put [PLAN] first, and [PLAN END] last.")
        raise Unreadable(f"The reply holds no action. {_forms(words, blocks)}")
    return _only_actions(words, blocks, steps)


def read_actions(words: Vocabulary, blocks: Collection[str], line: str) -> list[Action]:
    """Raises `Unreadable` unless the line is one or more actions, or says that none is needed."""
    read = _line(words, blocks, _plain(line))
    return _only_actions(words, blocks, read.steps if read.steps or _NO_ACTION.search(read.text) else [line])


def read_steps(words: Vocabulary, blocks: Collection[str], reply: str) -> list[Step]:
    """The steps of the last plan in a reply. One that is no action stays as text."""
    text, *after = _END.split(_plain(reply))
    if after:
        text = next((part for part in reversed([text, *after[:-1]]) if "[plan]" in part), text)
    lines = [_line(words, blocks, line) for line in text.rpartition("[plan]")[2].splitlines() if line.strip()]
    drafts = [draft for draft in _drafts(list(_with_strays(words, blocks, lines, bool(after)))) if draft]
    # A list of where the blocks must go, before or after the plan, lifts none of them.
    plans = [draft for draft in drafts if any(line.exact or _lifts(line) for line in draft)] or drafts or [[]]
    return [step for line in plans[-1] for step in line.steps]


def read_pddl_steps(words: Vocabulary, blocks: Collection[str], plan: str) -> list[Action | str]:
    """A plan read as strictly as PlanBench's validator reads it: `(overcome a from b)` is no action."""
    kinds = {name: kind for kind, name in words.operators.items()}
    known = aliases(words, blocks)
    steps: list[Action | str] = []
    for line in re.findall(r"[^\s)][^\n)]*\)?", re.sub(r";.*", "", plan).lower()):
        operator, *named = line.strip("()").split() or [""]
        kind = kinds.get(operator)
        if kind and len(named) == ARITY[kind] and all(name in known for name in named):
            steps.append(Action(kind, tuple(known[name] for name in named)))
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


def _line(words: Vocabulary, blocks: Collection[str], text: str) -> _Line:
    exact, number = starts_with_action(words, bare(text)), _NUMBER.match(text)
    steps = line_steps(words, blocks, text) if exact or not _NO_ACTION.search(text) else []
    marker = 0 if text.startswith("#") else 1 if number else 3 if _BULLET.match(text) else 2
    return _Line(text, steps, exact, number and number[1], (len(text) - len(text.lstrip()), marker))


def _lifts(line: _Line) -> bool:
    return any(isinstance(step, Action) and step.kind in ("pick-up", "unstack") for step in line.steps)


def _with_strays(words: Vocabulary, blocks: Collection[str], lines: Sequence[_Line], closed: bool) -> Iterator[_Line]:
    """An item in a list of actions is a step, whatever its verb, unless it states a fact or heads other steps."""
    acts = [any(isinstance(step, Action) for step in line.steps) for line in lines]
    for at, line in enumerate(lines):
        if line.exact:
            yield line
            continue
        (before, _), (after, under) = (_sibling(lines, at, way) for way in (-1, 1))
        if any(acts[each] or (lines[each].exact and lines[each].steps) for each in under):
            yield line._replace(steps=[])
            continue
        beside = [each is not None and acts[each] for each in (before, after)]
        listed = line.rank[1] in (1, 3)
        if line.steps:
            is_lead_in = not listed and line.text.rstrip().endswith(":")
            yield line._replace(steps=[]) if is_lead_in else line
        elif _reads_as_step(text := bare(line.text)) and (
            ((all(beside) or (any(beside) and (listed or closed))) and names(words, blocks, text))
            or (all(beside) and (line.number or closed))
        ):
            yield line._replace(steps=[text.strip(" .,)")])
        else:
            yield line


def _sibling(lines: Sequence[_Line], at: int, way: int) -> tuple[int | None, range]:
    """The item before or after a line in its list, and the lines on the way there."""
    rank, other = lines[at].rank, at + way
    is_heading = rank[1] != 2 or lines[at].text.rstrip().endswith(":")
    while is_heading and 0 <= other < len(lines) and abs(other - at) < 30 and lines[other].rank > rank:
        other += way
    found = 0 <= other < len(lines) and lines[other].rank == rank
    return other if found else None, range(at + way, other, way)


def _reads_as_step(text: str) -> bool:
    is_short = len(text) <= _LONGEST_STEP and re.search(r"\w", text)
    return bool(is_short) and not _STATEMENT.search(text) and not _NO_ACTION.search(text)


def _drafts(lines: Sequence[_Line]) -> list[list[_Line]]:
    """A reply often drafts its plan and lists it again, or lists it and then explains it."""
    drafts: list[list[_Line]] = [[]]
    fresh, explaining, numbered = True, False, False
    for above, line in zip([None, *lines], lines, strict=False):
        text, draft = line.text, drafts[-1]
        if not line.steps and len(text) < 200 and (text.rstrip().endswith(":") or text.startswith("#")):
            if _EXPLANATION.search(text):
                explaining = any(each.exact or _lifts(each) for each in draft)
            elif _PLAN_HEADING.search(text):
                fresh, explaining = True, False
        if line.number and not explaining and (line.steps or text.rstrip().endswith(":")):
            numbered = bool(line.steps)  # under a numbered action stand remarks, and under a numbered heading, steps
        if not line.steps or explaining:
            continue
        goes_on = above and above.steps and above.number in ("0", "1")  # a list may count from 0, or only say 1
        if fresh or (line.number in ("0", "1") and not goes_on):
            drafts.append([line])
            fresh, numbered = False, bool(line.number)
        elif line.number or not (numbered and (_REMARK.match(text) or not line.exact)):
            draft.append(line)
    return drafts
