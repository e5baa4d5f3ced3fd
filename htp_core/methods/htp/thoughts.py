"""A search over undivided steps, for tree of thoughts and for HTP without division."""

from collections.abc import Sequence
from itertools import islice

from htp_core import limits
from htp_core.methods.htp.branches import Alternative, Expansion, as_branches
from htp_core.methods.htp.construction import construct
from htp_core.methods.htp.context import SearchContext
from htp_core.methods.htp.excerpts import WORK_CHARACTERS, latest
from htp_core.methods.htp.expansion import carry_out
from htp_core.methods.htp.structure import Hyperchain, bracketed
from htp_core.runs import Blank, Confidence, Form, Question, Reply, Unreadable, holds_whole_json, read_json, to_json


class _Thought(Reply):
    step: str
    confidence: Confidence = 1.0
    last: bool = False


class _Thoughts(Reply):
    branches: list[_Thought]
    why: str | None = None


def grow_thoughts(context: SearchContext, start: Hyperchain) -> Hyperchain:
    """Algorithm 1 where every branch is a single child, so that the hypertree is a plain tree."""
    depth = min(context.settings.depth or context.briefing.most_steps, limits.NESTING)

    def select(context: SearchContext, round: int, chains: Sequence[Hyperchain]) -> dict[Hyperchain, int]:
        return {chain: chain.open[0] for chain in chains}

    def expand(
        context: SearchContext, round: int, chains: Sequence[Hyperchain], leaves: Sequence[int]
    ) -> list[list[Hyperchain]]:
        return carry_out(context, round, chains, leaves, [_next_step(context, round, depth, chain) for chain in chains])

    return construct(select, expand, depth, context, start)


def _loosely(found: object) -> object:
    """Also a step as bare text."""
    fields = as_branches(found)
    if not isinstance(listed := fields["branches"], list):
        return fields
    return fields | {"branches": [{"step": each} if isinstance(each, str) else each for each in listed]}


def _next_step(context: SearchContext, round: int, depth: int, chain: Hyperchain) -> Question[Expansion]:
    steps = [chain.label(node) for node, _ in islice(chain.walk(), 1, None)]

    def parse(reply: str) -> Expansion:
        read = read_json(reply, _Thoughts, _loosely)
        thoughts = [thought for thought in read.branches if thought.step.strip()]
        if read.branches and not thoughts:
            raise Unreadable('A "step" is empty.')
        alternatives = (Alternative((" ".join(t.step.split()),), (not t.last,), t.confidence) for t in thoughts)
        return Expansion(tuple(alternatives), read.why or "")

    return Question(
        id=f"round {round}/chain {chain.id}/expand",
        kind="expand",
        title="What could the next step be?",
        facts=[steps, context.branches],
        prompt=context.search_prompt(
            "next_step",
            before="\n".join(map(bracketed, context.back_at(chain).branches)),
            steps=latest([f"{number}. {step}" for number, step in enumerate(steps, 1)], WORK_CHARACTERS),
            most=context.branches,
            left=depth - round + 1,
            outlining=context.settings.without == "division",
        ),
        parse=parse,
        is_whole=holds_whole_json,
        form=lambda: _form(context),
        focus={"node": chain.open[0], "chain": chain.id},
        wants_logprobs=context.settings.pruning == "probability",
    )


def _form(context: SearchContext) -> Form:
    def reply(texts: Sequence[str]) -> str:
        *written, dead_end = texts
        steps = [(step, bool(last)) for step, last in zip(written[::2], written[1::2], strict=True) if step]
        if bool(steps) == bool(dead_end):
            raise Unreadable("Either write a next step, or tick that this is a dead end.")
        ranked = enumerate(steps, 1)
        return to_json(branches=[{"step": step, "confidence": 1 / rank, "last": last} for rank, (step, last) in ranked])

    names = ["The next step", *(f"Or else (alternative {number})" for number in range(2, context.branches + 1))]
    return Form(
        hint="Write the next step in one short sentence." + " Alternatives are optional." * (context.branches > 1),
        blanks=[
            *(blank for name in names for blank in (Blank(name, "line"), Blank("It completes the task", "tick"))),
            Blank("This is a dead end: no step can lead to a correct plan", "tick"),
        ],
        reply=reply,
        background=context.knowledge,
    )
