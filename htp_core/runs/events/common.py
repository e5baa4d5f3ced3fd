"""The events of every run: questions, answers, and how it ended."""

from typing import Literal

from pydantic import JsonValue

from htp_core.runs.events.base import Event, Frozen

Limit = Literal["steps", "attempts"]
BY_HAND = " (manual route)"


class Who(Frozen):
    """Who gives answers."""

    kind: Literal["rules", "model", "manual", "log"]
    """`log` is whoever made a run that was imported."""
    name: str = ""
    """The model's name, or who is behind `manual`."""
    server: str | None = None
    """A model's address, with no credentials in it."""

    @property
    def label(self) -> str:
        if self.kind == "rules":
            return "rule-based"
        if self.kind == "log":
            return self.name or "unknown"
        return self.name if self.kind == "model" else f"{self.name or 'a person'}{BY_HAND}"


RULES = Who(kind="rules")


class Asked(Event):
    type: Literal["asked"] = "asked"
    question: str
    """The question's id, from its place in the algorithm."""
    fingerprint: str
    kind: str
    title: str
    prompt: str
    focus: dict[str, int] | None = None
    """What the player points at while the question waits: a `node`, a `chain`, or both."""


class Answered(Event):
    """One call. A question has several of these if its first replies were unreadable."""

    type: Literal["answered"] = "answered"
    question: str
    by: Who
    reply: str
    reasoning: str | None = None
    problem: str | None = None
    """Why the reply could not be used."""
    excused: bool | None = None
    """The problem was the server's doing, so this is not one of the three tries."""
    prompt: str | None = None
    """What was sent, where that is not the prompt of the `Asked` event."""
    wording: str | None = None
    """The wording of the prompts at the time, if it has changed since the run began."""
    input_tokens: int | None = None
    output_tokens: int | None = None
    reasoning_tokens: int | None = None
    """The hidden part of `output_tokens`, where the server says."""
    logprobs: tuple[tuple[str, float], ...] | None = None
    seconds: float | None = None
    retries: int = 0
    """Requests that the server turned away before this call went through."""
    sent: dict[str, JsonValue] | None = None
    """The request's parameters as they were really sent."""


class Computed(Event):
    """A solver's result. It is recorded like an answer, since a time-out is not repeatable."""

    type: Literal["computed"] = "computed"
    id: str
    fingerprint: str
    result: dict[str, JsonValue]


class Stopped(Event):
    """The run was interrupted here. It may have been resumed since."""

    type: Literal["stopped"] = "stopped"
    reason: str


class JudgedBy(Frozen):
    """A user's own checker. The run holds nothing by which it could be found or run."""

    name: str
    fingerprint: str

    @property
    def label(self) -> str:
        return f"{self.name} {self.fingerprint}"


class Finished(Event):
    type: Literal["finished"] = "finished"
    success: bool | None
    """None where there is no checker."""
    reason: str
    ran_out_of: Limit | None = None
    """For an imported episode that failed: the limit of its agent's loop that it is known to have reached."""
    judged_by: JudgedBy | None = None
