"""Which alternatives the agent's knowledge contradicts. Nothing here finds a way, picks a guess or mends an action."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, takewhile

from htp_core.commitment.hypertree.tree import Alternative, Hypertree, Node, moves_of
from htp_core.commitment.situation import Situation
from htp_core.commitment.world import Action
from htp_core.runs.events.episodes import Fact

_ANYWHERE = "\0"
"""The room that an alternative starts from, until its turn comes."""


def note_needs(way: Alternative, now: Situation) -> None:
    """Give each of a new way's leaves the facts that it needs."""
    for are_leaves, parts in groupby(way.parts, lambda part: bool(part.actions)):
        leaves = list(parts) if are_leaves else []
        needs = _needs([action for _, action in moves_of(leaves)], now)
        for leaf in leaves:
            leaf.needs = [next(needs) for _ in leaf.actions]


def contradicted(tree: Hypertree, now: Situation) -> Iterator[tuple[Alternative, str]]:
    """Each way to rule out, and why. The caller rules it out before the next is looked for."""
    ways = list(tree.root.open_ways())
    leaves = [part for way in ways for part in way.parts if part.actions]
    to_be_placed = {action.names for _, action in moves_of(leaves) if action.verb == "move"}
    for way in tree.root.open_ways():
        needs = (fact for part in way.parts for fact in part.needs[part.done :] if fact)
        lasting = (fact for fact in needs if (fact.subject, fact.place) not in to_be_placed)
        if false := next((fact for fact in lasting if now.knowledge.holds(fact) is False), None):
            yield way, _not_so(false)
    # Only for the way whose turn has come is it known where the agent starts from.
    while (ready := tree.ready()) and (turn := ready[0].parent):
        if not (obstacle := first_obstacle(list(takewhile(lambda leaf: leaf.parent is turn, ready)), now)):
            break
        yield turn, obstacle[1]


def first_obstacle(leaves: Sequence[Node], now: Situation) -> tuple[Node, str] | None:
    """The first leaf that is known not to work if these are carried out from where the agent stands, and why."""
    moves = moves_of(leaves)
    for (leaf, _), step in zip(moves, now.trace([action for _, action in moves]), strict=True):
        if step.lost:
            return leaf, step.lost
        if step.needs and now.knowledge.holds(step.needs) is False:
            return leaf, _not_so(step.needs)
    return None


def _needs(actions: Sequence[Action], now: Situation) -> Iterator[Fact | None]:
    anywhere = replace(now.knowledge, room=_ANYWHERE, at=None)
    for step in replace(now, knowledge=anywhere).trace(actions):
        fact = step.needs
        if step.lost and not fact and step.action.names:  # an earlier part is to lead to what it handles
            there = replace(anywhere, at=step.action.names[-1])
            fact = replace(now, knowledge=there).trace([step.action])[0].needs
        yield fact if fact and _ANYWHERE not in fact.text and not now.knowledge.holds(fact) else None


def _not_so(fact: Fact) -> str:
    return f"It needs that {fact.text}, and that is not so."
