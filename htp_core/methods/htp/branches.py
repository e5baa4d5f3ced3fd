"""A branch as it is proposed, in a reply or by a rule, and whether the library allows it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import model_validator

from htp_core import limits
from htp_core.methods.htp.guidance import Guidance, Proposal
from htp_core.methods.htp.library import RuleLibrary
from htp_core.methods.htp.patterns import same_label, tidy
from htp_core.methods.htp.structure import Hyperchain
from htp_core.runs import Confidence, Reply, Unreadable, read_json, to_json

_MARKUP = re.compile(r"[][{}<>*`]")


@dataclass(frozen=True)
class Alternative:
    children: tuple[str, ...]
    divisible: tuple[bool, ...]
    confidence: float = 1.0
    rule: str | None = None


@dataclass(frozen=True)
class Expansion:
    alternatives: tuple[Alternative, ...]
    why: str = ""
    unreadable: str | None = None


class _Branch(Reply):
    children: list[str]
    confidence: Confidence = 1.0

    @model_validator(mode="before")
    @classmethod
    def _accept_shorthand(cls, value: object) -> object:
        """A bare list is the children, and `"[a][b]"` is a list."""
        fields = value if isinstance(value, dict) else {"children": value}
        if isinstance(children := fields.get("children"), str):
            return fields | {"children": tidy(children).replace("] [", "][").split("][")}
        return fields


class _Branches(Reply):
    branches: list[_Branch]
    why: str | None = None


def read_branches(reply: str, guidance: Guidance, library: RuleLibrary, chain: Hyperchain, leaf: int) -> Expansion:
    """A branch that cannot be read is left out. The reply is refused only if that leaves none."""

    def checked(children: Sequence[str], confidence: float) -> Alternative:
        alternative = allowed(library, chain, leaf, Proposal(tuple(children), confidence))
        guidance.check_branch(chain, leaf, alternative.children)
        return alternative

    read, alternatives, problems = read_json(reply, _Branches, _loosely), [], []
    for branch in read.branches:
        try:
            alternatives.append(checked(branch.children, branch.confidence))
        except Unreadable as problem:
            plain = [" ".join(_MARKUP.sub(" ", child).split()) for child in branch.children]
            try:
                alternatives.append(checked(guidance.reworded(chain, leaf, plain), branch.confidence))
            except Unreadable:
                problems.append(problem)
    if problems and not alternatives:
        raise problems[0]
    return Expansion(tuple(alternatives), read.why or "", str(problems[0]) if problems else None)


def write_branches(proposals: Sequence[Proposal], why: str = "") -> str:
    branches = [{"children": p.children, "confidence": round(p.confidence, 4)} for p in proposals]
    return to_json(branches=branches, why=why)


def allowed(library: RuleLibrary, chain: Hyperchain, leaf: int, proposal: Proposal) -> Alternative:
    """A proposed branch, if a rule allows it and it makes no cycle."""
    children, rules = tuple(map(tidy, proposal.children)), library.rules_for(chain.label(leaf))
    if not all(0 < len(child) <= limits.LABEL_CHARACTERS for child in children):
        raise Unreadable(f"Each child needs a label of 1 to {limits.LABEL_CHARACTERS} characters.")
    rule = min((rule for rule in rules if rule.allows(children)), key=lambda rule: rule.indefinite, default=None)
    if rule is None:
        forms = "; or ".join(rule.in_words(chain.label(leaf)) for rule in rules)
        strange = [c for c in children if not any(form.match(c) is not None for r in rules for form in r.children)]
        fault = f'"{strange[0][:80]}" has the wrong form. ' if strange else ""
        raise Unreadable(f"{fault}A branch must have {forms}.")
    divisible = tuple(map(library.is_divisible, children))
    above = [chain.label(node) for node in (leaf, *chain.tree.ancestors(leaf))]
    for child, divides in zip(children, divisible, strict=True):
        if divides and any(same_label(child, label) for label in above):
            raise Unreadable(f"[{child}] would stand under itself, and a hypertree has no cycles.")
    return Alternative(children, divisible, proposal.confidence, rule.text)


def as_branches(found: Any) -> Any:
    """A list of branches, or a single one, in place of the object around them.

    A misplaced bracket can close that object early, and the later branches then follow it in a list.
    """
    if isinstance(found, list) and isinstance(found[0], dict) and isinstance(found[0].get("branches"), list):
        return found[0] | {"branches": found[0]["branches"] + found[1:]}
    if isinstance(found, dict):
        found = {str(key).lower(): value for key, value in found.items()}
        inner = found.get("branches", [found] if found.keys() & {"children", "step"} else None)
        return found | {"branches": [inner] if isinstance(inner, dict) else inner}
    return {"branches": found}


def _loosely(found: Any) -> object:
    """Also a label in an object of its own, and a confidence in words, which counts as none."""
    fields = as_branches(found if not isinstance(found, list) or isinstance(found[0], dict | list) else [found])

    def label(child: object) -> object:
        texts = [value for value in child.values() if isinstance(value, str)] if isinstance(child, dict) else [child]
        return texts[0] if texts else child

    def branch(given: object) -> object:
        if not isinstance(given, dict) or not isinstance(children := given.get("children"), list):
            return given
        stated = {"confidence": given["confidence"]} if re.search(r"\d", str(given.get("confidence"))) else {}
        return {"children": list(map(label, children))} | stated

    listed = fields["branches"]
    return fields | {"branches": list(map(branch, listed))} if isinstance(listed, list) else fields
