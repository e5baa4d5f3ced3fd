"""How many questions a rule library can lead to, for an estimate."""

from collections.abc import Iterator
from typing import NamedTuple

from htp_core.methods.htp.library import Rule, RuleLibrary

MOST_CHILDREN = 8
"""What a rule with any number of children is taken to have at most."""
_MOST_VISITS = 2_000


class Size(NamedTuple):
    choices: int
    """The nodes that someone must divide."""
    subtasks: int


class _Unbounded(Exception):
    pass


def outline_sizes(library: RuleLibrary) -> tuple[Size, Size] | None:
    """The least and the most. None for a library that recurses, describes children in words, or is very large."""
    visits = iter(range(_MOST_VISITS))
    try:
        return _size(library, library.root, False, (), visits), _size(library, library.root, True, (), visits)
    except _Unbounded:
        return None


def _size(library: RuleLibrary, label: str, large: bool, above: tuple[Rule, ...], visits: Iterator[int]) -> Size:
    rules, pick = library.rules_for(label), max if large else min
    if next(visits, None) is None or any(rule.description or rule in above for rule in rules):
        raise _Unbounded

    def under(rule: Rule) -> Size:
        sizes = [_size(library, child.text, large, (*above, rule), visits) for child in rule.children]
        choices, subtasks = ([size[at] for size in sizes] for at in range(2))
        times = MOST_CHILDREN if large else 1
        total = (
            Size(pick(choices) * times, pick(subtasks) * times)
            if rule.indefinite
            else Size(sum(choices), sum(subtasks))
        )
        has_only_leaves = not any(library.is_divisible(child.text) for child in rule.children)
        return total._replace(subtasks=1) if has_only_leaves else total

    ways = list(map(under, rules)) or [Size(0, 1)]
    is_chosen = len(rules) > 1 or any(rule.indefinite or _leaves_a_blank(rule) for rule in rules)
    return Size(is_chosen + pick(way.choices for way in ways), pick(way.subtasks for way in ways))


def _leaves_a_blank(rule: Rule) -> bool:
    return not {name for child in rule.children for name in child.names} <= set(rule.head.names)
