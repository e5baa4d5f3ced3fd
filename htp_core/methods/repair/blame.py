"""Finding the nodes to reopen: by a review, from the checker's complaint, or around a user's wish."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import BeforeValidator

from htp_core.errors import InputError
from htp_core.methods.feedback import CheckerConsulted
from htp_core.methods.htp import Blame
from htp_core.methods.htp.context import SearchContext
from htp_core.methods.htp.excerpts import WORK_CHARACTERS, upper_levels
from htp_core.methods.htp.patterns import same_label
from htp_core.methods.method import Wishes
from htp_core.methods.repair.draft import Draft
from htp_core.methods.repair.reopening import decided_at, wishes_in_words
from htp_core.methods.whole_plan import clipped
from htp_core.phrases import shortened
from htp_core.runs import (
    Blank,
    Form,
    Menu,
    NoReadableReply,
    Question,
    Reply,
    Unreadable,
    holds_whole_json,
    pick_some,
    read_json,
    render,
    to_json,
)
from htp_core.runs.events.repairs import Reviewed

_MOST_OFFERED = 40
_COMPLAINT_CHARACTERS = 2_000
_NOTHING, _WRITING = ("", "none", "null"), "writing"

Named = Annotated[list[str], BeforeValidator(lambda given: given if isinstance(given, list) else [given] * bool(given))]


class Complained(CheckerConsulted):
    type: Literal["complained"] = "complained"
    line = "review"

    def caption(self) -> str:
        verdict = "accepts" if self.passed else "rejects"
        return f"The checker is consulted, and {verdict} the draft. {shortened(self.summary, 200)}"


class _Review(Reply):
    node: str | None
    also: Named = []
    why: str | None = None


class _Touched(Reply):
    also: Named
    why: str | None = None


def find_fault(context: SearchContext, draft: Draft) -> Blame:
    """Where the checker's complaint leads to no node, the answerer is asked to place it."""
    complaint = ""
    if context.checker:
        verdict = context.checker.check(draft.plan.text)
        context.session.emit(Complained(passed=bool(verdict.success), summary=verdict.summary))
        if verdict.success:
            return Blame((), verdict.summary)
        failed = [check for check in verdict.checks if check.passed is False]
        details = [check.detail for check in failed if check.detail not in verdict.summary]
        complaint = shortened(" ".join([verdict.summary, *details]), _COMPLAINT_CHARACTERS)
        if nodes := [node for check in failed for node in draft.deciders(context, check)]:
            return Blame(nodes, complaint)
    question = _review_question(context, draft, complaint)
    [blame] = context.session.try_all([question])
    if isinstance(blame, NoReadableReply):
        context.session.emit(Reviewed(node=None, why=str(blame), unreadable=True, question=question.id))
        return Blame((), "")
    node = next(iter(blame.nodes), None)
    context.session.emit(Reviewed(node=node, why=blame.why, writing=blame.writing, question=question.id))
    return replace(blame, why=complaint or blame.why)


def find_touched(context: SearchContext, draft: Draft, wishes: Wishes) -> Blame:
    """The node of the latest wish, and the others that the answerer says it touches."""
    wish, outline = wishes[-1], draft.outline
    if wish.node not in draft.steps and wish.node not in draft.nodes:
        raise InputError(f"The plan's outline has no node {wish.node}.")
    node = decided_at(context, draft, wish.node)
    line = {*(below for below, _ in outline.walk(node)), *outline.tree.ancestors(node)} - draft.work.notes.keys()
    others = [other for other in draft.nodes if other not in line and other != node]
    if not others:
        return Blame([wish.node], wish.say)

    def parse(reply: str) -> list[int]:
        return [other for other in _nodes_named(draft, read_json(reply, _Touched).also) if other in others]

    question = Question(
        id="touches",
        kind="touches",
        title="Which other parts must change with it?",
        facts=[outline.lines(), wish.node, wish.say],
        prompt=render(
            __package__,
            "touches",
            query=context.briefing.query,
            knowledge="",
            worked=_worked(context, draft),
            wishes=wishes_in_words(outline, wishes),
            node=node,
            label=outline.label(node),
        ),
        parse=parse,
        is_whole=holds_whole_json,
        focus={"node": wish.node},
        menu=lambda: _pick(
            "Pick each part that must change too, or none. The others are kept.",
            draft,
            others,
            lambda nodes: to_json(also=nodes),
        ),
    )
    return Blame([wish.node, *context.session.ask(question)], wish.say, question.id)


def _review_question(context: SearchContext, draft: Draft, complaint: str) -> Question[Blame]:
    def parse(reply: str) -> Blame:
        read = read_json(reply, _Review)
        if (word := (read.node or "").strip().lower()) in (*_NOTHING, _WRITING):
            return Blame((), read.why or "", writing=word == _WRITING)
        return Blame(_nodes_named(draft, [read.node or "", *read.also]), read.why or "")

    def write(blame: Blame) -> str:
        return to_json(why=blame.why, node=next(iter(blame.nodes), None), also=list(blame.nodes[1:]))

    def from_form(texts: Sequence[str]) -> str:
        numbers, why, is_right = texts
        if bool(numbers) == bool(is_right):
            raise Unreadable("Either name a node by its number, or tick that the plan is right.")
        node, *also = re.split(r"[,; ]+", numbers)
        return to_json(why=why, node=node or None, also=also)

    worked, plan = _worked(context, draft), clipped(draft.plan.text, WORK_CHARACTERS)
    return Question(
        id="review",
        kind="review",
        title="Which node is at fault?" if complaint else "Is the plan right? If not, which node is at fault?",
        facts=[draft.outline.lines(), bool(complaint)],
        prompt=context.prompt(__package__, "review", worked=worked, plan=plan, complaint=complaint),
        parse=parse,
        is_whole=holds_whole_json,
        by_rules=context.by_rules(lambda rules: write(rules.review(draft.outline))),
        menu=lambda: _pick(
            "Pick the node at fault, then any that must change with it. Pick none if the plan is right.",
            draft,
            draft.nodes,
            lambda nodes: write(Blame(nodes, "")),
        ),
        form=lambda: Form(
            f'Name the node at fault, then any that must change with it. If only the plan is, write "{_WRITING}".',
            [Blank("Their numbers", "line"), Blank("What is wrong", "line"), Blank("The plan is right", "tick")],
            from_form,
            "\n".join([complaint, *worked, "", "The plan:", plan, "", context.briefing.knowledge()]).strip(),
        ),
    )


def _worked(context: SearchContext, draft: Draft) -> list[str]:
    return upper_levels(list(draft.lines(context.divides)), WORK_CHARACTERS)


def _pick(hint: str, draft: Draft, nodes: Iterable[int], write: Callable[[list[int]], str]) -> Menu[str]:
    """It offers those of the nodes that someone was asked about."""
    outline, work = draft.outline, draft.work
    chosen = {node for node, edge in outline.edges.items() if edge not in outline.tree.fixed}
    offered = [node for node in nodes if node in chosen or node in work.solutions or node in work.notes][:_MOST_OFFERED]
    labels, targets = list(map(outline.label, offered)), list(map(str, offered))
    return pick_some(hint, labels, lambda picked: write([offered[at] for at in picked]), len(offered), 0, targets)


def _nodes_named(draft: Draft, names: Iterable[str]) -> list[int]:
    """Each by its number, or by a label that only it has."""
    nodes = []
    for name in names:
        number = re.match(r"(?i)\W*(?:node\W*)?(\d{1,9})(?!\d)", name)
        labelled = [node for node in draft.nodes if same_label(name, draft.outline.label(node))]
        if number and int(number[1]) in draft.nodes:
            nodes.append(int(number[1]))
        elif len(labelled) == 1:
            nodes += labelled
        else:
            raise Unreadable(f'"{shortened(name, 60)}" is not the number of a node in the outline.')
    return nodes
