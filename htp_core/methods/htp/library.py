"""A rule library: which nodes are divisible, and into what."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from htp_core.methods.htp.patterns import Pattern, first_word, label_key
from htp_core.runs.pacing import checkpoint


@dataclass(frozen=True)
class Rule:
    head: Pattern
    children: tuple[Pattern, ...]
    indefinite: bool
    """Written in `{{ }}`: any number of children, each fitting any of the patterns."""
    description: str
    """Words in place of patterns, as in `{{one node for each city}}`. Any label fits then."""
    text: str
    comment: str
    line: int

    @property
    def shape(self) -> tuple[object, ...]:
        """All that the rule allows, without its comment."""
        labels = (label_key(each.text) for each in (self.head, *self.children))
        return self.indefinite, bool(self.description), *labels

    def fixed_children(self, label: str) -> tuple[str, ...] | None:
        """The children of a node, if this rule leaves nothing to choose."""
        values = self.head.match(label) or {}
        filled = [child.fill(values) for child in self.children]
        return None if self.indefinite or None in filled else tuple(child for child in filled if child)

    def in_words(self, label: str) -> str:
        """What a branch of this node must be, for a reader who does not know the notation."""
        values = self.head.match(label)
        forms = [f'"{child.shown(None if self.indefinite else values)}"' for child in self.children]
        if self.description:
            return f"any number of children: {' '.join([*forms, self.description])}"
        if self.indefinite:
            return f"any number of children, each of the form {' or '.join(dict.fromkeys(forms))}"
        if len(forms) == 1:
            return f"exactly one child, of the form {forms[0]}"
        return f"exactly these {len(forms)} children: {', '.join(forms)}"

    def allows(self, labels: Sequence[str]) -> bool:
        if self.description:
            return True
        if self.indefinite:
            return all(any(child.match(label) is not None for child in self.children) for label in labels)
        return len(labels) == len(self.children) and all(
            child.match(label) is not None for child, label in zip(self.children, labels, strict=True)
        )


@dataclass(frozen=True)
class Declared:
    """An entry under "Divisible Nodes" or "Leaf Nodes"."""

    text: str
    pattern: Pattern | None
    """For an entry in words, the example in its comment, if it has one."""
    line: int


@dataclass(frozen=True)
class RuleLibrary:
    text: str
    rules: tuple[Rule, ...]
    divisible: tuple[Declared, ...]
    leaves: tuple[Declared, ...]
    _known: dict[str, tuple[Rule, ...]] = field(default_factory=dict, compare=False, repr=False)
    _forced: dict[str, tuple[str, ...] | None] = field(default_factory=dict, compare=False, repr=False)

    @property
    def root(self) -> str:
        """`[Plan]`, as in the paper, or else the start of the first rule."""
        heads = [rule.head.text for rule in self.rules]
        return next((head for head in heads if head.casefold() == "plan"), heads[0])

    def rules_for(self, label: str) -> tuple[Rule, ...]:
        """The rules that start at a node. The most specific pattern wins, and a leaf wins a tie."""
        if label not in self._known:
            self._known[label] = self._look_up(label)
        return self._known[label]

    def forced_branch(self, label: str) -> tuple[str, ...] | None:
        """A node's children, where it has one rule and that rule leaves nothing to choose."""
        if label not in self._forced:
            rules = self.rules_for(label)
            self._forced[label] = rules[0].fixed_children(label) if len(rules) == 1 else None
        return self._forced[label]

    def is_divisible(self, label: str) -> bool:
        return bool(self.rules_for(label))

    @cached_property
    def _by_first_word(self) -> dict[str | None, list[Rule]]:
        """The rules that a label may fit, by its first word. None stands for a word that starts no rule."""
        words = [rule.head.first_word for rule in self.rules]
        return {
            word: [rule for rule, own in zip(self.rules, words, strict=True) if own in (word, None)]
            for word in {None, *words}
        }

    def _look_up(self, label: str) -> tuple[Rule, ...]:
        checkpoint()
        word = first_word(label)
        likely = self.rules if word is None else self._by_first_word.get(word, self._by_first_word[None])
        fitting = [(rule.head.specificity(label), rule) for rule in likely if rule.head.match(label) is not None]
        best = max((specificity for specificity, _ in fitting), default=0)
        leaves = (leaf.pattern for leaf in self.leaves if leaf.pattern)
        if any(leaf.match(label) is not None and leaf.specificity(label) >= best for leaf in leaves):
            return ()
        return tuple(rule for specificity, rule in fitting if specificity == best)


def same_shape(one: RuleLibrary, other: RuleLibrary) -> bool:
    """Whether they differ only in comments, numbers and the order of their rules."""
    return one.root == other.root and {rule.shape for rule in one.rules} == {rule.shape for rule in other.rules}
