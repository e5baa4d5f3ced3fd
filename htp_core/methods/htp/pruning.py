"""Choosing among hyperchains: pruning to the width W, and the final decision."""

import re
from collections.abc import Sequence

from pydantic import AliasChoices, Field

from htp_core.methods.htp.context import SearchContext
from htp_core.methods.htp.excerpts import OUTLINE_CHARACTERS, latest
from htp_core.methods.htp.guidance import RuleBased
from htp_core.methods.htp.selection import read_choice
from htp_core.methods.htp.shelf import Shelved
from htp_core.methods.htp.structure import ROOT, Hyperchain
from htp_core.runs import Confidence, Question, Reply, Unreadable, holds_whole_json, pick_some, read_json, to_json
from htp_core.runs.events.planning import Decided, Pruned, Rating


class _Rating(Reply):
    candidate: int = Field(validation_alias=AliasChoices("candidate", "choice", "chain"))
    score: Confidence
    why: str | None = None


class _Ratings(Reply):
    ratings: list[_Rating] = Field(min_length=1)


def prune(context: SearchContext, round: int, chains: Sequence[Hyperchain]) -> list[Hyperchain]:
    """At most W of the hyperchains, still in their order of creation."""
    strategy, width, question = context.settings.pruning, context.settings.width, None
    if strategy == "width":
        ranked = [Rating(chain=chain.id) for chain in chains]
    elif strategy == "probability":
        ranked = _best_first([Rating(chain=chain.id, score=chain.score) for chain in chains])
    else:
        question = _rating_question(context, round, chains)
        ranked = _best_first(context.session.ask(question))

    kept, rated = ranked[:width], {rating.chain for rating in ranked}
    dropped = ranked[width:] + [Rating(chain=chain.id) for chain in chains if chain.id not in rated]
    context.session.emit(
        Pruned(
            round=round,
            strategy=strategy,
            kept=tuple(kept),
            dropped=tuple(dropped),
            question=question.id if question else None,
        )
    )
    if context.shelf is not None:
        by_id = {chain.id: chain for chain in chains}
        context.shelf.extend(Shelved(by_id[rating.chain], rating.score) for rating in dropped)
    survivors = {rating.chain for rating in kept}
    return [chain for chain in chains if chain.id in survivors]


def decide(context: SearchContext, chains: Sequence[Hyperchain]) -> Hyperchain:
    if len(chains) == 1:
        context.session.emit(Decided(chain=chains[0].id, among=1))
        return chains[0]
    question = _decision_question(context, chains)
    index, why = context.session.ask(question)
    context.session.emit(Decided(chain=chains[index].id, among=len(chains), why=why, question=question.id))
    return chains[index]


def _noun(context: SearchContext) -> str:
    return "hyperchain" if context.divides else "path"


def _best_first(ratings: Sequence[Rating]) -> list[Rating]:
    return sorted(ratings, key=lambda rating: (-(rating.score or 0), rating.chain))


def _loosely(found: object) -> object:
    """Also a bare list of ratings, and "Candidate 2" for 2."""
    ratings = found.get("ratings", [found]) if isinstance(found, dict) else found
    if not isinstance(ratings, list) or not all(isinstance(rating, dict) for rating in ratings):
        return found
    return {"ratings": [r | {"candidate": re.sub(r"(?i)candidate|#", "", str(r.get("candidate")))} for r in ratings]}


def _rating_question(context: SearchContext, round: int, chains: Sequence[Hyperchain]) -> Question[list[Rating]]:
    width = context.settings.width
    shared, own = _compare(context, chains)

    def parse(reply: str) -> list[Rating]:
        ratings = {rating.candidate: rating for rating in read_json(reply, _Ratings, _loosely).ratings}
        ratings = {number: rating for number, rating in ratings.items() if 1 <= number <= len(chains)}
        if not ratings:
            raise Unreadable(f'Each "candidate" must be a number from 1 to {len(chains)}.')
        return [Rating(chain=chains[n - 1].id, score=r.score, why=r.why or "") for n, r in ratings.items()]

    def by_rules(rules: RuleBased) -> str:
        judged = enumerate(map(rules.judge, chains), 1)
        return to_json(ratings=[{"candidate": n, "score": float(f"{j.score:.4g}"), "why": j.why} for n, j in judged])

    def keep(picked: list[int]) -> str:
        return to_json(ratings=[{"candidate": index + 1, "score": 1} for index in picked])

    return Question(
        id=f"round {round}/prune",
        kind="prune",
        title=f"There are {len(chains)} {_noun(context)}s and room for {width}. Which should be kept?",
        facts=[[chain.lines() for chain in chains], width],
        prompt=context.search_prompt("prune", divides=context.divides, shared=shared, candidates=own, width=width),
        parse=parse,
        is_whole=holds_whole_json,
        by_rules=context.by_rules(by_rules),
        menu=lambda: pick_some(f"Pick up to {width} to keep.", _options(context, chains), keep, most=width),
    )


def _decision_question(context: SearchContext, chains: Sequence[Hyperchain]) -> Question[tuple[int, str]]:
    shared, own = _compare(context, chains)

    def by_rules(rules: RuleBased) -> str:
        index, best = max(enumerate(map(rules.judge, chains)), key=lambda judged: judged[1].score)
        return to_json(choice=index + 1, why=best.why)

    return Question(
        id="decide",
        kind="decide",
        title=f"Which {_noun(context)} should become the outline of the plan?",
        facts=[chain.lines() for chain in chains],
        prompt=context.search_prompt("decide", divides=context.divides, shared=shared, candidates=own),
        parse=lambda reply: read_choice(reply, [f"Candidate {number}" for number in range(1, len(chains) + 1)]),
        is_whole=holds_whole_json,
        by_rules=context.by_rules(by_rules),
        menu=lambda: pick_some(
            "Pick one.", _options(context, chains), lambda picked: to_json(choice=picked[0] + 1), most=1
        ),
    )


def _compare(context: SearchContext, chains: Sequence[Hyperchain]) -> tuple[list[str], list[list[str]]]:
    """The divisions that all the hyperchains share, and each one's own, so that nothing is said twice."""
    common = _common_edges(chains)

    def divisions(chain: Hyperchain, shared: bool) -> list[str]:
        nodes = [node for node in _divided(chain) if (chain.edges[node] in common) == shared]
        if shared:  # what fixed rules added to all of them cannot help to choose
            nodes = [node for node in nodes if node == ROOT or chain.edges[node] not in chain.tree.fixed]
        if not context.divides:  # a step follows the one before it, which need not be repeated
            return [chain.branch_text(node) for node in nodes]
        return [f"[{chain.label(node)}] -> {chain.branch_text(node) or 'nothing'}" for node in nodes]

    own = [latest(divisions(chain, shared=False), OUTLINE_CHARACTERS // 2) for chain in chains]
    return latest(divisions(chains[0], shared=True), OUTLINE_CHARACTERS), own


def _options(context: SearchContext, chains: Sequence[Hyperchain]) -> list[str]:
    """What sets each hyperchain apart, without the notation."""
    common = _common_edges(chains)

    def division(chain: Hyperchain, node: int) -> str:
        children = " · ".join(map(chain.label, chain.children(node))) or "nothing"
        return f"{chain.label(node)}: {children}" if context.divides and node != ROOT else children

    own = ([division(chain, node) for node in _divided(chain) if chain.edges[node] not in common] for chain in chains)
    return [f"{number}. {'; '.join(lines)}" for number, lines in enumerate(own, 1)]


def _common_edges(chains: Sequence[Hyperchain]) -> set[int]:
    return set.intersection(*(set(chain.edges.values()) for chain in chains))


def _divided(chain: Hyperchain) -> list[int]:
    return [node for node, _ in chain.walk() if not chain.is_leaf(node)]
