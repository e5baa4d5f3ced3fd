"""Help for whoever writes a rule library: what looks wrong in it, and what it unfolds into."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from htp_core.methods.htp.library import Rule, RuleLibrary
from htp_core.methods.htp.patterns import Pattern, first_word, label_key
from htp_core.runs.pacing import checkpoint

_PREVIEW_LINES = 200
_PREVIEW_DEPTH = 12
_CYCLE_SHOWN = 8


@dataclass(frozen=True, order=True)
class Warning:
    line: int
    text: str


def warnings(library: RuleLibrary) -> list[Warning]:
    """Cycles, rules that nothing leads to, and nodes that are declared divisible but have no rule, by line."""
    return sorted({*_cycles(library), *_unreachable(library), *_without_rule(library)})


def preview(library: RuleLibrary) -> str:
    """The library as an indented outline, with alternatives under "either" and "or"."""
    lines = list(islice(_unfold(library, library.root, (), ""), _PREVIEW_LINES + 1))
    if len(lines) > _PREVIEW_LINES:
        lines[-1] = f"… (only the first {_PREVIEW_LINES} lines are shown)"
    return "\n".join(lines)


def _cycles(library: RuleLibrary) -> Iterator[Warning]:
    """One for each group of rules that lead to each other."""
    import networkx  # slow to import, and needed only here

    graph: networkx.DiGraph[int] = networkx.DiGraph()
    by_line = {rule.line: rule for rule in library.rules}
    for rule in library.rules:
        checkpoint()
        graph.add_edges_from(
            (rule.line, then.line) for child in rule.children for then in library.rules_for(child.text)
        )
    for lines in networkx.strongly_connected_components(graph):
        first = min(lines)
        if len(lines) > 1 or graph.has_edge(first, first):
            cycle = [f"[{by_line[edge[0]].head.text}]" for edge in networkx.find_cycle(graph.subgraph(lines), first)]
            way = [*cycle[:_CYCLE_SHOWN], *(["…"] if cycle[_CYCLE_SHOWN:] else []), cycle[0]]
            yield Warning(first, f"A cycle: {' -> '.join(way)}. A node cannot stand under itself.")


def _unreachable(library: RuleLibrary) -> Iterator[Warning]:
    waiting = list(library.rules_for(library.root))
    unreached = {rule.line: rule for rule in library.rules if rule not in waiting}
    words = {line: first_word(rule.head.text) for line, rule in unreached.items()}
    while waiting and unreached:
        by_word = defaultdict(list)
        for line, rule in unreached.items():
            by_word[words[line]].append(rule)
        following = _may_follow(library, waiting.pop(), by_word)
        found = [unreached.pop(rule.line) for rule in following if rule.line in unreached]
        waiting += found
    for rule in unreached.values():
        if library.rules_for(rule.head.text):
            yield Warning(
                rule.line, f"This rule is never used: nothing under [{library.root}] leads to [{rule.head.text}]."
            )
        else:
            yield Warning(rule.line, f"This rule is never used: [{rule.head.text}] is declared a leaf.")


def _may_follow(library: RuleLibrary, rule: Rule, by_word: Mapping[str | None, Sequence[Rule]]) -> Iterator[Rule]:
    """The rules that could divide a child, given that placeholders and descriptions can be filled in many ways.

    `by_word` has those that are worth trying against a placeholder, by the first word of their head.
    """
    for child in rule.children:
        yield from library.rules_for(child.text)
        if child.names:
            words = list(by_word) if child.first_word is None else [child.first_word, None]
            yield from (other for word in words for other in by_word.get(word, ()) if _can_be(library, child, other))
    if rule.description:
        checkpoint()
        named = {label_key(child.text) for other in library.rules for child in other.children}
        yield from (
            o for o in library.rules if label_key(o.head.text) not in named and library.is_divisible(o.head.text)
        )


def _can_be(library: RuleLibrary, child: Pattern, rule: Rule) -> bool:
    checkpoint()
    return child.match(rule.head.text) is not None and library.is_divisible(rule.head.text)


def _without_rule(library: RuleLibrary) -> Iterator[Warning]:
    for declared in library.divisible:
        pattern = declared.pattern
        if pattern is None or library.is_divisible(pattern.text):
            continue
        if not any(_can_be(library, pattern, rule) for rule in library.rules):
            yield Warning(declared.line, f"[{pattern.text}] is declared divisible, but no rule divides it.")


def _unfold(library: RuleLibrary, label: str, above: tuple[int, ...], indent: str, note: str = "") -> Iterator[str]:
    """`above` is the lines of the rules on the way here."""
    rules = library.rules_for(label)
    if any(rule.line in above for rule in rules):
        rules, note = (), " (again: a cycle)"
    elif rules and len(above) >= _PREVIEW_DEPTH:
        rules, note = (), " …"
    yield f"{indent}[{label}]{note}"
    for number, rule in enumerate(rules):
        inner = indent + "  "
        if len(rules) > 1:
            yield f"{inner}{'or' if number else 'either'}:"
            inner += "  "
        yield from _children(library, rule, (*above, rule.line), inner)


def _children(library: RuleLibrary, rule: Rule, above: tuple[int, ...], indent: str) -> Iterator[str]:
    labels = [child.text for child in rule.children]
    for label in dict.fromkeys(labels) if rule.indefinite else labels:
        yield from _unfold(library, label, above, indent, " (any number)" if rule.indefinite else "")
    if rule.description:
        yield f"{indent}({rule.description})"
        for label in _described(library, rule):
            yield from _unfold(library, label, above, indent + "  ", " (for example)")


def _described(library: RuleLibrary, rule: Rule) -> list[str]:
    """The labels that a description most likely means: those that start a rule and begin like one of its words."""
    checkpoint()
    words = set(label_key(f"{rule.description} {rule.head.text}").split())
    named = {label_key(child.text) for other in library.rules for child in other.children} | {label_key(library.root)}
    heads = dict.fromkeys(other.head.text for other in library.rules if other.head != rule.head)
    return [head for head in heads if label_key(head) not in named and label_key(head).split()[0] in words]
