"""A search over undivided steps, for tree of thoughts and for HTP without division."""

from collections.abc import Sequence
from itertools import islice

from htp_core import limits
from htp_core.methods.htp.construction import construct, plant
from htp_core.methods.htp.context import SearchContext
from htp_core.methods.htp.expansion import Alternative, Expansion, carry_out
from htp_core.methods.htp.structure import Hyperchain
from htp_core.runs import Confidence, Question, Reply, Unreadable, read_json

DEFAULT_DEPTH = 8


class _Thought(Reply):
    step: str
    confidence: Confidence = 1.0
    last: bool = False


class _Thoughts(Reply):
    branches: list[_Thought]
    why: str | None = None


def grow_thoughts(context: SearchContext) -> Hyperchain:
    """Algorithm 1 where every branch is a single child, so that the hypertree is a plain tree."""
    depth = min(context.settings.depth or DEFAULT_DEPTH, limits.NESTING)

    def select(round: int, chains: Sequence[Hyperchain]) -> list[int]:
        return [chain.open[0] for chain in chains]

    def expand(round: int, chains: Sequence[Hyperchain], leaves: Sequence[int]) -> list[list[Hyperchain]]:
        return carry_out(context, round, chains, leaves, [_next_step(context, round, depth, chain) for chain in chains])

    return construct(context, plant(context, "Plan"), select, expand, depth)


def _next_step(context: SearchContext, round: int, depth: int, chain: Hyperchain) -> Question[Expansion]:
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
        facts=[steps, context.branches],
        prompt=context.search_prompt(
            "next_step",
            steps=steps,
            most=context.branches,
            left=depth - round + 1,
            outlining=context.settings.without == "division",
        ),
        parse=parse,
        focus={"node": chain.open[0], "chain": chain.id},
        wants_logprobs=context.settings.pruning == "probability",
    )
