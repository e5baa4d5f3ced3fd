"""The settings and events of an episode in a world that the agent cannot fully see.

An episode is `Began`, then rounds, then `Finished`. A round is:

    Asked, Answered         one call (none for the non-LLM baselines)
    Formalized              formalizers only; with a further call before each revision
    Planned                 left out if no plan came of the round
    Acted, Acted, ...       until the plan ends, an action is rejected or the goal is reached
    AttemptFailed           after a rejected action, a round with no plan, or an aggressive plan that fell short

What the agent knows at any point is `Began.seen` plus the `seen` of each `Acted` so far.
"""

from typing import Literal

from pydantic import Field

from htp_core.runs.events.base import Frozen

Direction = Literal["north", "east", "south", "west"]
Stance = Literal["conservative", "aggressive"]
Cause = Literal["PDDL", "Location", "Known", "Assumed"]
"""Nothing solvable or readable; a wrong idea of where it is; against what was given or seen; a guess that was wrong."""


class PlaySettings(Frozen):
    kind: Literal["play"] = "play"
    strategy: str
    priors: Literal["accurate", "none"] = "accurate"
    prior_noise: float = Field(default=0.0, ge=0, le=1)
    observability: Literal["partial", "full"] = "partial"
    switch_after: int = Field(default=2, ge=0)
    threshold: float = Field(default=0.5, ge=0, le=1)

    @property
    def label(self) -> str:
        """Such as "hybrid-fixed-planner (switch after 2, priors)"."""
        priors = f"priors with {self.prior_noise * 100:g}% noise" if self.prior_noise else "priors"
        details = [
            f"switch after {self.switch_after}" if self.strategy.startswith("hybrid-fixed") else "",
            f"threshold {self.threshold:g}" if self.strategy.startswith("threshold") else "",
            priors if self.priors == "accurate" else "",
            "full map" if self.observability == "full" else "",
        ]
        return f"{self.strategy} ({', '.join(filter(None, details))})" if any(details) else self.strategy


class Fact(Frozen):
    """Where something is.

    connection: the room `subject` is directly `direction` of the room `place`, and so the other way round too.
                The household has no directions: there the two rooms are just adjacent.
    receptacle: the receptacle `subject` stands in the room `place`.
    item:       the object `subject` lies in or on the receptacle `place`.
    """

    kind: Literal["connection", "receptacle", "item"]
    subject: str
    place: str
    direction: Direction | None = None

    @property
    def text(self) -> str:
        if self.kind != "connection":
            return f"{self.subject} is in {self.place}"
        return f"{self.subject} is {f'directly {self.direction} of' if self.direction else 'next to'} {self.place}"


class Prior(Frozen):
    fact: Fact
    chance: float
    """As stated to the agent, noise included."""


class Assumption(Frozen):
    """Something that a plan needs, and that the agent had neither seen nor been told."""

    fact: Fact
    chance: float | None = None
    """The stated chance, if the fact is one of the agent's priors."""


class Wall(Frozen):
    room: str
    direction: Direction


class Seen(Frozen):
    """What one observation added to the agent's knowledge. Nothing is listed twice in an episode."""

    visited: str | None = None
    """A room entered for the first time. All its exits and receptacles are known from now on: it has no others."""
    inspected: str | None = None
    """A receptacle whose contents showed for the first time. They are all known from now on, even if there are none."""
    facts: tuple[Fact, ...] = ()
    walls: tuple[Wall, ...] = ()
    """Coin Collector: the sides of a room that have no exit."""
    closed: tuple[str, ...] = ()
    """Those of the receptacles just seen that can be opened."""


class Room(Frozen):
    name: str
    x: int
    """Grows to the east, from 0."""
    y: int
    """Grows to the south, from 0."""


class Receptacle(Frozen):
    name: str
    room: str
    opens: bool
    """It starts closed. The others are surfaces."""
    contents: tuple[str, ...]
    """At the start."""


class Began(Frozen):
    """The true world, which only viewers get, and what the agent starts with."""

    type: Literal["began"] = "began"
    rooms: tuple[Room, ...]
    connections: tuple[Fact, ...]
    """Each once. Connected rooms are neighbours on the grid, except in a household that no grid fits."""
    receptacles: tuple[Receptacle, ...] = ()
    start: str
    goal: str
    """In words, such as "take the coin in room_7"."""
    item: str
    """The object that the goal is about."""
    item_room: str
    target: str | None = None
    """The household: the receptacle that the item must go to."""
    path_length: int
    """The fewest moves from room to room that solve the problem."""
    attempt_limit: int
    priors: tuple[Prior, ...] = ()
    """Those that the agent was given."""
    observation: str
    seen: Seen
    """With full observability, this holds every fact of the world."""


class Formalized(Frozen):
    """One version of a formalizer's PDDL, and what the solver made of it."""

    type: Literal["formalized"] = "formalized"
    question: str
    revision: int
    """0 for a round's first version, then 1 to 3."""
    domain: str
    problem: str
    solved: bool
    message: str


class Planned(Frozen):
    type: Literal["planned"] = "planned"
    question: str | None
    """The id of the question that produced it. None for the non-LLM baselines."""
    actions: tuple[str, ...]
    path: tuple[str, ...]
    """The rooms that it expects to pass, from the one where it takes itself to be."""
    aim: Literal["goal", "subgoal"]
    stance: Stance
    """What the strategy asked for. Where it leaves the choice open: aggressive if the plan assumes anything."""
    assumes: tuple[Assumption, ...] = ()


class Acted(Frozen):
    """One action, and how things stand after it. A rejected action changes nothing."""

    type: Literal["acted"] = "acted"
    action: str
    accepted: bool
    observation: str
    """For a rejected action, why it was."""
    room: str
    at: str | None = None
    """The receptacle that the agent stands at."""
    holding: str | None = None
    """When this becomes None, the object was put into the receptacle `at`."""
    open: tuple[str, ...] = ()
    """The receptacles that stand open."""
    expected: str | None = None
    """Set on a direction mismatch: the move named this room, but its direction led to `room`."""
    seen: Seen = Seen()


class AttemptFailed(Frozen):
    type: Literal["attempt-failed"] = "attempt-failed"
    attempt: int
    """From 1."""
    cause: Cause
    reason: str
    """One plain sentence."""


EpisodeEvent = Began | Formalized | Planned | Acted | AttemptFailed
