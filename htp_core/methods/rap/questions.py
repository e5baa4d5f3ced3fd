"""RAP's two questions: which steps could come next, and what state a step leads to."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import AfterValidator

from htp_core.methods.mcts.events import quoted
from htp_core.methods.mcts.questions import (
    Proposal,
    as_steps,
    background,
    distinct,
    numbered,
    proposal_form,
    written_number,
)
from htp_core.methods.mcts.tree import Node
from htp_core.methods.method import Context
from htp_core.phrases import shortened
from htp_core.runs import Blank, Confidence, Form, Question, Reply, Unreadable, holds_whole_json, read_json, to_json

_LONGEST_STATE = 4_000
_AT_THE_START = "As the task describes it. No step has been taken."


class RatedStep(Proposal):
    likelihood: Confidence = 0.5
    usefulness: Confidence = 0.5


class _RatedSteps(Reply):
    steps: list[RatedStep]


class Prediction(Reply):
    state: Annotated[str, AfterValidator(lambda state: shortened(state, _LONGEST_STATE))]
    progress: Confidence = 0.0
    finished: bool = False
    confidence: Confidence = 0.8


def propose(context: Context, node: Node, state: str, most: int, left: int) -> Question[list[RatedStep]]:
    stepping, steps, state = context.briefing.stepping, numbered(node.steps), state or _AT_THE_START
    ratings = {"usefulness": "Useful, 0 to 1"}
    hint = "Rate how surely a step helps to reach the goal. "
    if not stepping.free_text:
        ratings = {"likelihood": "Likely, 0 to 1"} | ratings
        hint = "Rate how likely you are to take a step, and how surely it helps to reach the goal. "

    def form() -> Form:
        return proposal_form(
            context,
            most,
            [Blank(label, "number", beside=True) for label in ratings.values()],
            lambda *texts: {name: written_number(text, 0, 1) for name, text in zip(ratings, texts, strict=True)},
            {"The steps so far": steps, "The state now": state},
            hint,
        )

    return Question(
        id=f"node {node.id}/propose",
        kind="propose",
        title="What could the next step be, and how good is it?",
        facts=[node.steps, most],
        prompt=context.prompt(
            __package__, "propose", stepping=stepping, steps=steps, state=state, most=most, left=left
        ),
        parse=lambda reply: distinct(read_json(reply, _RatedSteps, as_steps).steps, most),
        is_whole=holds_whole_json,
        temperature=0.8,
        form=form,
    )


def predict(context: Context, node: Node, before: str) -> Question[Prediction]:
    stepping, steps, before = context.briefing.stepping, numbered(node.steps[:-1]), before or _AT_THE_START

    def parse(reply: str) -> Prediction:
        prediction = read_json(reply, Prediction, _state_as_text)
        if not prediction.state:
            raise Unreadable("The state is empty.")
        return prediction

    def reply(texts: Sequence[str]) -> str:
        state, progress, finished, *confidence = texts
        sure = {"confidence": written_number(confidence[0], 0, 1)} if confidence else {}
        return to_json(state=state, progress=written_number(progress, 0, 1), finished=bool(finished), **sure)

    blanks = [
        Blank("The state after the step"),
        Blank("How much of the goal is then met, from 0 to 1", "line"),
        Blank("The whole goal is met", "tick"),
        *[Blank("How sure you are that it breaks no rule, from 0 to 1", "line")] * stepping.free_text,
    ]
    told = {"The steps before": steps, "The state before": before, "The step": node.step}
    return Question(
        id=f"node {node.id}/predict",
        kind="predict",
        title=f"What is the state after {quoted(node.step)}?",
        facts=node.steps,
        prompt=context.prompt(__package__, "predict", stepping=stepping, steps=steps, state=before, step=node.step),
        parse=parse,
        is_whole=holds_whole_json,
        temperature=0,
        form=lambda: Form(f"The state is {stepping.state}", blanks, reply, background(context, told)),
    )


def _state_as_text(found: object) -> object:
    """Also a state as a list of facts, or as an object."""
    if not isinstance(found, dict):
        return found
    fields = {str(key).lower(): value for key, value in found.items()}
    if isinstance(state := fields.get("state"), dict):
        state = [f"{name}: {value}" for name, value in state.items()]
    return fields | {"state": ", ".join(map(str, state))} if isinstance(state, list) else fields
