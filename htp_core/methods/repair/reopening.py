"""Reopening nodes: what is taken out of the outline, what is kept, and what the questions are told."""

from collections.abc import Iterator
from dataclasses import replace

from htp_core.methods.htp import OUTLINE_CHARACTERS, Blame, Hyperchain
from htp_core.methods.htp.context import SearchContext
from htp_core.methods.htp.earlier import EarlierWork
from htp_core.methods.htp.excerpts import WORK_CHARACTERS, upper_levels
from htp_core.methods.method import Wishes
from htp_core.methods.repair.draft import Draft
from htp_core.methods.whole_plan import clipped
from htp_core.runs import render
from htp_core.runs.events.repairs import Reopened


def reopen(
    context: SearchContext, draft: Draft, blame: Blame, wishes: Wishes = ()
) -> tuple[SearchContext, Hyperchain, EarlierWork]:
    """What a new draft starts from."""
    outline = draft.outline
    nodes = list(dict.fromkeys(decided_at(context, draft, node) for node in blame.nodes))
    nodes = [node for node in nodes if set(nodes).isdisjoint(outline.tree.ancestors(node))]
    choices = {choice for node in nodes for choice in _choices(outline, node)}
    start = outline.undividing([node for node in draft.nodes if node in choices])
    context.session.emit(
        Reopened(nodes=tuple(nodes), why=blame.why, chain=start.id, undivided=start.open, question=blame.question)
    )

    stood = upper_levels([line for node in nodes for line in draft.lines(context.divides, node)], OUTLINE_CHARACTERS)
    said = wishes_in_words(outline, wishes)

    def told(before: str) -> str:
        values = {"wishes": said, "fault": blame.why, "labels": list(map(outline.label, blame.nodes)), "stood": stood}
        return render(__package__, "told", before=clipped(before, WORK_CHARACTERS), **values)

    reopened = {below for node in nodes for below, _ in outline.walk(node)}
    above = {each for node in nodes for each in outline.tree.ancestors(node)}
    return replace(context, told=told), start, EarlierWork(draft.work, reopened, above)


def wishes_in_words(outline: Hyperchain, wishes: Wishes) -> list[str]:
    return [f"At [{outline.label(wish.node)}]: {wish.say}" for wish in wishes]


def decided_at(context: SearchContext, draft: Draft, node: int) -> int:
    """A step was made by its part. A leaf that is a whole branch, and any thought, was chosen at its parent."""
    outline, parent = draft.outline, draft.outline.parent(node)
    if parent is None:
        return node
    if node in draft.steps:
        return parent
    is_branch = outline.children(parent) == (node,) and outline.edges[parent] not in outline.tree.fixed
    return parent if is_branch and not (context.divides and outline.tree.nodes[node].divisible) else node


def _choices(outline: Hyperchain, node: int) -> Iterator[int]:
    """The topmost nodes from here down that someone chose a branch for. A fixed rule would only give the same again."""
    if node in outline.edges and outline.edges[node] not in outline.tree.fixed:
        yield node
    else:
        for child in outline.children(node):
            yield from _choices(outline, child)
