"""Plans as text: written in the standard wording, and read from whatever a model or a person wrote."""

import re
from collections.abc import Collection, Iterable, Iterator

from htp_core.domains.blocksworld.vocabulary import Vocabulary
from htp_core.domains.blocksworld.world import ARITY, Action
from htp_core.files import plain_punctuation
from htp_core.runs.questions import Unreadable

_END = re.compile(r"\[(?:pddl )?plan[ _]end\]")
_LEAD = re.compile(
    r"(?:[\s#>|•+(\[\"':.,)-]|\d+|(?:step|action|first|then|next|now|finally|i (?:can|will))\b)*+",
)
_FIRST = re.compile(r"[\s#>|(]*+(?:(?:step|action) )?1\b")
_HEADING = re.compile(r"\b(?:plan|actions|sequence|answer|solution|summary)\b")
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
    """Raises `Unreadable` unless the line is one or more actions."""
    return _only_actions(words, blocks, list(_line_steps(words, blocks, _plain(line))) or [line])


def read_steps(words: Vocabulary, blocks: Collection[str], reply: str) -> list[Action | str]:
    """The steps of the last plan in a reply. One that starts like an action but is none stays as text."""
    text, *after = _END.split(_plain(reply))
    if after:
        text = next((part for part in reversed([text, *after[:-1]]) if "[plan]" in part), text)
    lists: list[list[Action | str]] = [[]]
    for line in text.rpartition("[plan]")[2].splitlines():
        steps = list(_line_steps(words, blocks, line))
        # A reply often explains its plan and then lists it again.
        heading = not steps and _HEADING.search(line) and (line.rstrip().endswith(":") or line.startswith("#"))
        if heading or (steps and _FIRST.match(line)):
            lists.append([])
        lists[-1] += steps
    return next((steps for steps in reversed(lists) if steps), [])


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
    any_verb = "|".join(words.verbs.values())
    line = _LEAD.sub("", " ".join(line[:_LONGEST_LINE].split()), count=1)
    if not re.match(rf"(?:{any_verb})\b", line):
        return
    last = ""
    for clause in re.split(rf"(?:[,;→>)]|\bthen|\band)[ (\"']*(?=(?:{any_verb})\b)", line):
        for kind, verb in words.verbs.items():
            if found := re.match(rf"(?:{verb})\b", clause):
                rest = re.sub(r"\bit\b", last.replace("\\", ""), clause[found.end() :])
                named = _named(words, blocks, rest, ARITY[kind])
                if named:
                    last = named[0]
                    yield Action(kind, named)
                elif not rest.startswith(":"):  # "Stack: red, blue" describes a state
                    yield clause.strip(" .,)")


def _named(words: Vocabulary, blocks: Collection[str], text: str, count: int) -> tuple[str, ...]:
    """The blocks that the text starts with, or nothing if it does not start with that many."""
    aliases = {letter: name for letter, name in words.by_letter.items() if name in blocks} | {b: b for b in blocks}
    phrases = "".join(f"{re.escape(block)}|" for block in blocks if " " in block)
    found = []
    for token in re.findall(rf"{phrases}\w[\w-]*", text):
        if name := aliases.get(token) or aliases.get(re.sub(r"^(?:object|block)[_-]?|[_-]?block$", "", token)):
            found.append(name)
        elif token not in _GLUE:
            break
    return tuple(found[:count]) if len(found) >= count else ()
