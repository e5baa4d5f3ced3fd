"""Expansion: a leaf is divided by the rules that start at it, into up to P alternative branches."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from pydantic import model_validator

from htp_core import limits
from htp_core.methods.htp.context import SearchContext
from htp_core.methods.htp.guidance import Proposal, RuleBased
from htp_core.methods.htp.library import Rule, RuleLibrary
from htp_core.methods.htp.patterns import same_label, tidy
from htp_core.methods.htp.structure import ROOT, Hyperchain, bracketed
from htp_core.runs import Confidence, Menu, Question, Reply, Unreadable, read_json, to_json
from htp_core.runs.events.planning import Branch, Expanded

_MOST_OFFERED = 12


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


def expand(
    context: SearchContext, library: RuleLibrary, round: int, chains: Sequence[Hyperchain], leaves: Sequence[int]
) -> list[list[Hyperchain]]:
    steps = [
        _forced(library, chain, leaf) or _question(context, library, round, chain, leaf)
        for chain, leaf in zip(chains, leaves, strict=True)
    ]
    return carry_out(context, round, chains, leaves, steps)


def carry_out(
    context: SearchContext,
    round: int,
    chains: Sequence[Hyperchain],
    leaves: Sequence[int],
    steps: Sequence[Expansion | Question[Expansion]],
) -> list[list[Hyperchain]]:
    """Ask the steps that are questions, together, then attach every branch."""
    answers = iter(context.session.ask_all([step for step in steps if isinstance(step, Question)]))
    return [
        attach(context, round, chain, leaf, next(answers), step)
        if isinstance(step, Question)
        else attach(context, round, chain, leaf, step)
        for chain, leaf, step in zip(chains, leaves, steps, strict=True)
    ]


def attach(
    context: SearchContext,
    round: int,
    chain: Hyperchain,
    leaf: int,
    expansion: Expansion,
    asked: Question[object] | None = None,
) -> list[Hyperchain]:
    """The hyperchains that a hyperchain gives way to: one for each distinct branch, up to P."""
    alternatives = expansion.alternatives
    source: Literal["stated", "logprobs"] = "stated"
    logprobs = context.session.answer_to(asked).logprobs if asked and asked.wants_logprobs else None
    if logprobs and (measured := _measured(alternatives, logprobs)):
        alternatives, source = measured, "logprobs"

    tree, offspring, branches = chain.tree, [], dict[int, Branch]()
    for option in alternatives:
        if len(branches) == context.branches:
            break
        edge = tree.attach(leaf, option.children, option.divisible)
        if edge not in branches:
            offspring.append(new := chain.taking(leaf, edge, option.confidence))
            branches[edge] = Branch(
                edge=edge,
                children=tuple(tree.nodes[child] for child in tree.edges[edge]),
                rule=option.rule,
                chain=new.id,
                confidence=option.confidence,
                score=new.score,
            )
    context.session.emit(
        Expanded(
            round=round,
            chain=chain.id,
            node=leaf,
            branches=tuple(branches.values()),
            confidence_from=source,
            why=expansion.why,
            question=asked.id if asked else None,
        )
    )
    return offspring


def brief_outline(library: RuleLibrary, chain: Hyperchain, node: int = ROOT) -> list[str]:
    """The outline for a prompt. What fixed rules added says nothing about the choices made, so it is left out."""
    line, children = f"[{chain.label(node)}]", chain.children(node)
    if chain.is_leaf(node):
        return [line]
    if _all_fixed(library, chain, node):
        return [f"{line} (divided)"]
    if not any(chain.tree.nodes[child].divisible for child in children):
        return [f"{line} -> {chain.branch_text(node) or 'nothing'}"]
    return [line, *(f"  {below}" for child in children for below in brief_outline(library, chain, child))]


def _all_fixed(library: RuleLibrary, chain: Hyperchain, node: int) -> bool:
    """Whether fixed rules have divided a node all the way down."""
    if chain.is_leaf(node) or not library.forced_branch(chain.label(node)):
        return False
    return all(_all_fixed(library, chain, child) for child in chain.children(node) if chain.tree.nodes[child].divisible)


def _forced(library: RuleLibrary, chain: Hyperchain, leaf: int) -> Expansion | None:
    if sum(1 for _ in chain.tree.ancestors(leaf)) >= limits.NESTING:
        return Expansion((), f"The outline is already {limits.NESTING} levels deep, which is the limit.")
    children = library.forced_branch(chain.label(leaf))
    if children is None:
        return None
    try:
        return Expansion((_alternative(library, chain, leaf, Proposal(children)),))
    except Unreadable as error:
        return Expansion((), str(error))


def _alternative(library: RuleLibrary, chain: Hyperchain, leaf: int, proposal: Proposal) -> Alternative:
    """A proposed branch, if a rule allows it and it makes no cycle."""
    children, rules = tuple(map(tidy, proposal.children)), library.rules_for(chain.label(leaf))
    if not all(0 < len(child) <= limits.LABEL_CHARACTERS for child in children):
        raise Unreadable(f"Each child needs a label of 1 to {limits.LABEL_CHARACTERS} characters.")
    rule = min((rule for rule in rules if rule.allows(children)), key=lambda rule: rule.indefinite, default=None)
    if rule is None:
        allowed = " or ".join(rule.text for rule in rules)
        raise Unreadable(f"The branch {bracketed(children) or 'with no children'} does not fit {allowed}.")
    divisible = tuple(map(library.is_divisible, children))
    above = [chain.label(node) for node in (leaf, *chain.tree.ancestors(leaf))]
    for child, divides in zip(children, divisible, strict=True):
        if divides and any(same_label(child, label) for label in above):
            raise Unreadable(f"[{child}] would stand under itself, and a hypertree has no cycles.")
    return Alternative(children, divisible, proposal.confidence, rule.text)


def _question(
    context: SearchContext, library: RuleLibrary, round: int, chain: Hyperchain, leaf: int
) -> Question[Expansion]:
    label = chain.label(leaf)
    rules = library.rules_for(label)

    def parse(reply: str) -> Expansion:
        read = read_json(reply, _Branches)
        proposals = [Proposal(tuple(branch.children), branch.confidence) for branch in read.branches]
        alternatives = tuple(_alternative(library, chain, leaf, proposal) for proposal in proposals)
        for alternative in alternatives:
            context.guidance.check_branch(chain, leaf, alternative.children)
        return Expansion(alternatives, read.why or "")

    def by_rules(answers: RuleBased) -> str:
        proposals = answers.propose(chain, leaf)[: context.branches]
        return write_branches(proposals, _described(proposals) if proposals else answers.why_stuck(chain, leaf))

    return Question(
        id=f"round {round}/chain {chain.id}/expand",
        kind="expand",
        title=f"How can [{label}] be divided?",
        facts=[chain.lines(), label, context.branches],
        prompt=context.search_prompt(
            "expand",
            outline=brief_outline(library, chain),
            leaf=label,
            rules=rules,
            further=_further_patterns(library, rules),
            most=context.branches,
        ),
        parse=parse,
        by_rules=context.by_rules(by_rules),
        menu=lambda: _menu(context, rules, chain, leaf),
        focus={"node": leaf, "chain": chain.id},
        wants_logprobs=context.settings.pruning == "probability",
    )


def write_branches(proposals: Sequence[Proposal], why: str = "") -> str:
    branches = [{"children": p.children, "confidence": round(p.confidence, 4)} for p in proposals]
    return to_json(branches=branches, why=why)


def _described(proposals: Sequence[Proposal]) -> str:
    """One sentence about the first few."""
    reasons = [proposal.why for proposal in proposals if proposal.why]
    text = "; or ".join(reasons[:3]) + (f"; or {len(reasons) - 3} more" if reasons[3:] else "")
    return f"{text[0].upper()}{text[1:]}." if text else ""


def _further_patterns(library: RuleLibrary, rules: Sequence[Rule]) -> list[str]:
    """Where a rule describes its children in words, the labels that would let them be divided in turn."""
    if not any(rule.description for rule in rules):
        return []
    named = {child.text.casefold() for rule in library.rules for child in rule.children} | {library.root.casefold()}
    return list(dict.fromkeys(rule.head.text for rule in library.rules if rule.head.text.casefold() not in named))


def _menu(context: SearchContext, rules: Sequence[Rule], chain: Hyperchain, leaf: int) -> Menu[str]:
    if context.menus:
        offered = [proposal.children for proposal in context.menus.branches(chain, leaf)[:_MOST_OFFERED]]
    else:
        offered = [children for rule in rules if (children := rule.fixed_children(chain.label(leaf)))]
    # Sorted by their text, so that the order gives nothing away.
    offered.sort(key=lambda children: (len(bracketed(children)), children))
    by_label = {" · ".join(children) or "(nothing to do here)": children for children in offered}

    most = min(context.branches, len(by_label))

    def reply(picks: Sequence[str]) -> str:
        branches = (by_label.get(pick, tuple(re.split(r"[;·]", pick.strip(" ;")))) for pick in picks)
        return write_branches([Proposal(children, 1 / rank) for rank, children in enumerate(branches, 1)])

    return Menu(
        hint=f"Each option is one branch. Pick up to {most}, the best first." if most > 1 else "Pick one branch.",
        options=lambda picks: [label for label in by_label if label not in picks and len(picks) < context.branches],
        reply=reply,
        least=0,
        own="Or write a branch of your own, with ; between its parts",
    )


def _measured(alternatives: Sequence[Alternative], logprobs: Sequence[tuple[str, float]]) -> tuple[Alternative, ...]:
    """Each branch with the mean probability of the tokens that spell its children; nothing if one is not found."""
    text = "".join(token for token, _ in logprobs)
    token_at = [index for index, (token, _) in enumerate(logprobs) for _ in token]
    position, measured = max(text.rfind('"branches"'), 0), []
    for alternative in alternatives:
        tokens: set[int] = set()
        for child in alternative.children:
            if (position := text.find(child, position)) < 0:
                return ()
            tokens.update(token_at[position : position + len(child)])
            position += len(child)
        mean = sum(logprobs[index][1] for index in sorted(tokens)) / max(len(tokens), 1)
        measured.append(replace(alternative, confidence=math.exp(min(mean, 0))))
    return tuple(measured)
