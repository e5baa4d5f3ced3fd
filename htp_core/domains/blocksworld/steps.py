"""The steps in one line of a plan. What is meant as a step but is no action stays as text."""

import re
from collections.abc import Collection, Iterator
from functools import lru_cache

from htp_core.domains.blocksworld.vocabulary import PLAIN, Vocabulary
from htp_core.domains.blocksworld.world import ARITY, Action

Step = Action | str

_LEAD = re.compile(
    r"(?:[\s#>|•+(\[\"':.,)-]|\d+"
    r"|(?:step|action|plan|answer|first|second|third|then|next|now|finally|lastly|after that"
    r"|perform|apply|execute|(?:i|we) (?:can|will))\b)*+"
)
_SPLIT_VERB = re.compile(r"\b(put|pick) (the \w+ block|block \w+|\w+) (down|up)\b")
_GLUE = frozenset(["the", "block", "object", "from", "on", "onto", "top", "of", "off", "to", "with", "and", "atop"])
_LOWER = r"(?:put(?:[ _-]?down)?|place|set|lay|drop)(?: down| back)?"
_LIFT = r"(?:take|remove|lift|grab)(?: up)?"
_MOVES = r"put|place|set|lay|drop|take|remove|lift|grab|move|pick|shift|transfer|carry|swap|slide|release|restack"
_ON = r"(?: down| back)* (?:on top of|onto|on|upon|atop)"
_OFF = r" (?:from on top of|from the top of|from atop|from|off of|off)"
_SYNONYMS = (
    ("stack", rf"{_LOWER} X{_ON} X"),
    ("put-down", rf"{_LOWER} X{_ON} (?:the )?table\b"),
    ("put-down", r"(?:set|lay|place) (?=down |.* down\b)(?:down )?X(?: down)?(?= ?(?:[.,;(]|$))"),
    ("unstack", rf"{_LIFT} X{_OFF} X"),
    ("pick-up", rf"{_LIFT} X(?: up)?{_OFF} (?:the )?table\b"),
    ("pick-up", r"(?:lift|grab)(?: up)? X(?: up)?(?= ?(?:[.,;(]|$))"),
)
"""Other words for exactly one action, with X for a block. To move a block takes two, so `move` is not here."""
_GOES_ON = re.compile(r" (?:and |then )?(?:on|onto|to|and the \w+ block)\b")
_LONGEST_LINE = 20_000


def line_steps(words: Vocabulary, blocks: Collection[str], line: str) -> list[Step]:
    """The steps of a line, in lower case, that starts with an action's verb or with another for moving a block."""
    line, verbs = bare(line), _verbs(words)
    if not starts_with_action(words, line) and not (re.match(rf"(?:{_MOVES})\b", line) and names(words, blocks, line)):
        return []
    steps: list[Step] = []
    last = "it"
    for clause in re.split(rf"(?:[,;→>)]|\bthen|\band)[ (\"']*(?=(?:{'|'.join(verbs.values())}|{_MOVES})\b)", line):
        for step in _clause_steps(words, blocks, re.sub(r"\bit\b", last.replace("\\", ""), clause)):
            restated = steps[-1:] == [step] and not starts_with_action(words, clause)
            steps += [] if restated else [step]
            last = step.blocks[0] if isinstance(step, Action) else last
    return steps


def bare(line: str) -> str:
    """A line without its number, its bullet and words such as `then`."""
    return _SPLIT_VERB.sub(r"\1 \3 \2", _LEAD.sub("", " ".join(line[:_LONGEST_LINE].split()), count=1))


def starts_with_action(words: Vocabulary, bare_line: str) -> bool:
    return bool(re.match(rf"(?:{'|'.join(_verbs(words).values())})\b", bare_line))


def names(words: Vocabulary, blocks: Collection[str], line: str) -> bool:
    """Whether a line names a block. A lone `a` or `i` is more often a word of English."""
    return any(token not in ("a", "i") and name for token, name in _tokens(words, blocks, line)) or bool(
        re.search(r"\b(?:block|object) [ai]\b|\b[ai](?: (?:to|on|onto|from|off)\b|[.,)]|$)", line)
    )


def aliases(words: Vocabulary, blocks: Collection[str]) -> dict[str, str]:
    """Each block by its name, and by its letter in PlanBench's PDDL."""
    return {letter: name for letter, name in words.by_letter.items() if name in blocks} | {b: b for b in blocks}


def _verbs(words: Vocabulary) -> dict[str, str]:
    verbs = {kind: name.replace("-", "[ _-]?") for kind, name in words.operators.items()}
    return verbs | ({"unstack": "un[ _-]?stack"} if words is PLAIN else {})


def _clause_steps(words: Vocabulary, blocks: Collection[str], clause: str) -> Iterator[Step]:
    text = clause.strip(" .,)")
    if words is PLAIN and (action := _synonym(aliases(words, blocks), clause.strip())):
        yield action
        return
    for kind, verb in _verbs(words).items():
        if found := re.match(rf"(?:{verb})\b", clause):
            rest = clause[found.end() :]
            if named := _named(words, blocks, rest, ARITY[kind]):
                yield Action(kind, named)
            elif not rest.startswith(":"):  # "Stack: red, blue" describes a state
                yield text
            return
    yield text


def _synonym(known: dict[str, str], clause: str) -> Action | None:
    for kind, wording in _synonyms(tuple(known)):
        if (found := wording.match(clause)) and not _GOES_ON.match(clause, found.end()):
            return Action(kind, tuple(known[name] for name in found.groups()))
    return None


@lru_cache(maxsize=64)
def _synonyms(known: tuple[str, ...]) -> list[tuple[str, re.Pattern[str]]]:
    block = rf"(?!a block)(?:the )?(?:block )?({'|'.join(map(re.escape, known))})(?![\w-])(?: block)?+"
    return [(kind, re.compile(wording.replace("X", block))) for kind, wording in _SYNONYMS]


def _tokens(words: Vocabulary, blocks: Collection[str], text: str) -> Iterator[tuple[str, str | None]]:
    """Each word, and the block that it names."""
    known = aliases(words, blocks)
    phrases = "".join(f"{re.escape(block)}|" for block in blocks if " " in block)
    for token in re.findall(rf"{phrases}\w[\w-]*", text):
        yield token, known.get(token) or known.get(re.sub(r"^(?:object|block)[_-]?|[_-]?block$", "", token))


def _named(words: Vocabulary, blocks: Collection[str], text: str, count: int) -> tuple[str, ...]:
    """The blocks that the text starts with. It is nothing if they are too few, or if it goes on to move another."""
    found = []
    for token, name in _tokens(words, blocks, text):
        if name:
            found.append(name)
        elif token not in _GLUE:
            break
    phrase = list(_tokens(words, blocks, re.split(r"[.,;:(]| - ", text)[0]))
    only_blocks = all(name or token in _GLUE for token, name in phrase)
    says_where = any(token == "with" or (count == 1 and token in ("from", "off")) for token, _ in phrase)
    too_many = only_blocks and sum(bool(name) for _, name in phrase) > count + says_where
    return tuple(found[:count]) if len(found) >= count and not too_many else ()
