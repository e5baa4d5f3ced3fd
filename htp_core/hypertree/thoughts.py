"""The baselines that reason in undivided steps: chain of thought, one-shot, and tree of thoughts."""

import re
from collections.abc import Sequence
from itertools import islice

from htp_core import limits
from htp_core.hypertree.construction import construct
from htp_core.hypertree.expansion import Alternative, Confidence, Expansion, attach, carry_out
from htp_core.hypertree.search import Reply, Search
from htp_core.hypertree.structure import Hyperchain, Hypertree
from htp_core.runs.events.planning import Decided, PlanWritten
from htp_core.runs.questions import Question, Unreadable
from htp_core.runs.replies import read_json

DEFAULT_DEPTH = 8

_PLAN_MARKER = re.compile(r"^[#*_ ]*final plan[*_ ]*(?::[*_]*|$)", re.IGNORECASE | re.MULTILINE)
_STEP_START = re.compile(r"^[#*_ ]*(?:step )?\d+[.):][*_]*\s", re.IGNORECASE | re.MULTILINE)


class _Thought(Reply):
    step: str
    confidence: Confidence = 1.0
    last: bool = False


class _Thoughts(Reply):
    branches: list[_Thought]
    why: str | None = None


def answer_at_once(search: Search, tree: Hypertree) -> str:
    """One call gives the plan. The reasoning before it is recorded as a chain of nodes."""
    planner = search.planner

    def parse(reply: str) -> tuple[list[str], str]:
        *reasoning, plan = _PLAN_MARKER.split(reply)
        return _steps("\n".join(reasoning)), planner.read_plan(plan)

    one_shot = search.settings.method == "one-shot"
    question = Question(
        id="plan",
        kind="plan",
        title="What is the plan, given one example?" if one_shot else "What is the plan, thinking step by step?",
        facts=search.settings.method,
        prompt=search.prompt("at_once", example=planner.example if one_shot else "", format=planner.plan_format),
        parse=parse,
    )
    steps, plan = search.session.ask(question)
    chain = tree.first_chain()
    for number, step in enumerate(steps, 1):
        thought = Alternative((step,), (number < len(steps),))
        [chain] = attach(search, number, chain, chain.open[0], Expansion((thought,)), question)
    search.session.emit(Decided(chain=chain.id, among=1))
    search.session.emit(PlanWritten(text=plan, question=question.id))
    return plan


def grow_thoughts(search: Search, tree: Hypertree) -> Hyperchain:
    """Algorithm 1 where every branch is a single child, so that the hypertree is a plain tree."""
    depth = min(search.settings.depth or DEFAULT_DEPTH, limits.NESTING)

    def select(round: int, chains: Sequence[Hyperchain]) -> list[int]:
        return [chain.open[0] for chain in chains]

    def expand(round: int, chains: Sequence[Hyperchain], leaves: Sequence[int]) -> list[list[Hyperchain]]:
        return carry_out(search, round, chains, leaves, [_next_step(search, round, depth, chain) for chain in chains])

    return construct(search, tree, select, expand, depth)


def _next_step(search: Search, round: int, depth: int, chain: Hyperchain) -> Question[Expansion]:
    steps = [chain.label(node) for node, _ in islice(chain.walk(), 1, None)]

    def parse(reply: str) -> Expansion:
        read = read_json(reply, _Thoughts)
        if not all(thought.step.strip() for thought in read.branches):
            raise Unreadable('A "step" is empty.')
        alternatives = (Alternative((" ".join(t.step.split()),), (not t.last,), t.confidence) for t in read.branches)
        return Expansion(tuple(alternatives), read.why or "")

    return Question(
        id=f"round {round}/chain {chain.id}/expand",
        kind="expand",
        title="What could the next step be?",
        facts=[steps, search.branches],
        prompt=search.prompt(
            "next_step",
            steps=steps,
            most=search.branches,
            left=depth - round + 1,
            outlining=search.settings.without == "division",
        ),
        parse=parse,
        focus={"node": chain.open[0], "chain": chain.id},
        wants_logprobs=search.settings.pruning == "probability",
    )


def _steps(reasoning: str) -> list[str]:
    """Numbered steps if there are any, else paragraphs. Those past the limit on depth join the last."""
    pieces = _STEP_START.split(reasoning) if _STEP_START.search(reasoning) else reasoning.split("\n\n")
    steps = [" ".join(piece.split()) for piece in pieces if piece.strip()]
    rest = " ".join(steps[limits.NESTING - 1 :])
    return steps[: limits.NESTING - 1] + ([rest] if rest else [])
