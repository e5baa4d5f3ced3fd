"""Expansion: a leaf is divided by the rules that start at it, into up to P alternative branches."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from htp_core import limits
from htp_core.methods.htp.branches import Alternative, Expansion, allowed, read_branches, write_branches
from htp_core.methods.htp.context import SearchContext
from htp_core.methods.htp.excerpts import outline_around
from htp_core.methods.htp.guidance import Example, Proposal, RuleBased
from htp_core.methods.htp.library import Rule, RuleLibrary
from htp_core.methods.htp.shelf import Shelved
from htp_core.methods.htp.structure import ROOT, Hyperchain, bracketed
from htp_core.runs import Menu, NoReadableReply, Question, Unreadable, holds_whole_json
from htp_core.runs.events.planning import Branch, Expanded

_MOST_OFFERED = 12
_EXAMPLE = Example("", "", [["<label>", "<label>"]])


def expand(
    library: RuleLibrary, context: SearchContext, round: int, chains: Sequence[Hyperchain], leaves: Sequence[int]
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
    """Ask the steps that are questions, together, then attach every branch. No readable reply is a dead end."""
    replies = context.session.try_all([step for step in steps if isinstance(step, Question)])
    answers = (Expansion((), unreadable=str(each)) if isinstance(each, NoReadableReply) else each for each in replies)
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
    tried = context.back_at(chain).tried
    for option in alternatives:
        if len(branches) == context.branches:
            break
        edge = tree.attach(leaf, option.children, option.divisible)
        if not asked:
            tree.fixed.add(edge)
        if edge not in branches and edge not in tried:
            offspring.append(new := chain.taking(leaf, edge, option.confidence))
            branches[edge] = Branch(
                edge=edge,
                children=tuple(tree.nodes[child] for child in tree.edges[edge]),
                rule=option.rule,
                chain=new.id,
                confidence=option.confidence,
                score=new.score,
            )
    if (
        context.shelf is not None
        and asked
        and len(branches) == context.branches
        and _offers_choice(context, chain, leaf)
    ):
        context.shelf.append(Shelved(chain, leaf=leaf, tried=(*tried, *branches)))
    if not offspring:
        tree.last_ending = expansion.unreadable or ""
    context.session.emit(
        Expanded(
            round=round,
            chain=chain.id,
            node=leaf,
            branches=tuple(branches.values()),
            confidence_from=source,
            why=expansion.why,
            unreadable=expansion.unreadable,
            question=asked.id if asked else None,
        )
    )
    return offspring


def _offers_choice(context: SearchContext, chain: Hyperchain, leaf: int) -> bool:
    return not context.divides or context.guidance.offers_choice(chain, leaf)


def _forced(library: RuleLibrary, chain: Hyperchain, leaf: int) -> Expansion | None:
    if sum(1 for _ in chain.tree.ancestors(leaf)) >= limits.NESTING:
        return Expansion((), f"The outline is already {limits.NESTING} levels deep, which is the limit.")
    children = library.forced_branch(chain.label(leaf))
    if children is None:
        return None
    try:
        return Expansion((allowed(library, chain, leaf, Proposal(children)),))
    except Unreadable as error:
        return Expansion((), str(error))


def _question(
    context: SearchContext, library: RuleLibrary, round: int, chain: Hyperchain, leaf: int
) -> Question[Expansion]:
    label = chain.label(leaf)
    rules, tried = library.rules_for(label), context.back_at(chain).branches

    example = context.guidance.example(chain, leaf) or _EXAMPLE
    shown = [Proposal(tuple(each), 0.8 / rank) for rank, each in enumerate(example.branches[: context.branches], 1)]

    def by_rules(answers: RuleBased) -> str:
        proposals = [each for each in answers.propose(chain, leaf) if each.children not in tried][: context.branches]
        why = _described(proposals) if proposals else "It has no other." if tried else answers.why_stuck(chain, leaf)
        return write_branches(proposals, why)

    return Question(
        id=f"round {round}/chain {chain.id}/expand",
        kind="expand",
        title=f"How can [{label}] be divided?",
        facts=[chain.lines(), label, context.branches],
        prompt=context.search_prompt(
            "expand",
            before="\n".join(map(bracketed, tried)),
            outline=outline_around(chain, leaf) if leaf != ROOT else (),
            leaf=label,
            rules=rules,
            further=_further_patterns(library, rules),
            most=context.branches if _offers_choice(context, chain, leaf) else 1,
            example=example,
            reply=write_branches(shown, "<one short sentence>"),
        ),
        parse=lambda reply: read_branches(reply, context.guidance, library, chain, leaf),
        is_whole=holds_whole_json,
        by_rules=context.by_rules(by_rules),
        menu=lambda: _menu(context, rules, chain, leaf),
        focus={"node": leaf, "chain": chain.id},
        wants_logprobs=context.settings.pruning == "probability",
    )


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
    return list(dict.fromkeys(rule.head.shown() for rule in library.rules if rule.head.text.casefold() not in named))


def _menu(context: SearchContext, rules: Sequence[Rule], chain: Hyperchain, leaf: int) -> Menu[str]:
    if context.menus:
        offered = [proposal.children for proposal in context.menus.branches(chain, leaf)[:_MOST_OFFERED]]
    else:
        offered = [children for rule in rules if (children := rule.fixed_children(chain.label(leaf)))]
    offered = [children for children in offered if children not in context.back_at(chain).branches]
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
        most=context.branches,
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
