"""The events of an episode in a world that the agent cannot fully see.

An episode is `Began`, then rounds, then `Finished`. A round is:

    Asked, Answered         one call (none for the non-LLM baselines)
    Formalized              formalizers only; with a further call before each revision
    Planned                 left out if no plan came of the round
    Acted, Acted, ...       until the plan ends, an action is rejected or the goal is reached
    AttemptFailed           after a rejected action, a round with no plan, or an aggressive plan that fell short

An imported episode has what its log tells: it may have no `Planned`, and it may have `Thought`, `Restarted`, and a
hypertree of sub-tasks in `Rooted`, `Expanded` and `Tried`.

What the agent knows at any point is what `Began` and each `Acted` so far have shown it. A world with no map leaves out
every field that has a default.
"""

from typing import Literal

from htp_core.phrases import shortened
from htp_core.runs.events.base import Event, Frozen, MethodStep

Direction = Literal["north", "east", "south", "west"]
Stance = Literal["conservative", "aggressive"]
Cause = Literal["PDDL", "Location", "Known", "Assumed"]
"""Nothing solvable or readable; a wrong idea of where it is; against what was given or seen; a guess that was wrong."""


class Fact(Frozen):
    """Where something is.

    connection: the room `subject` is directly `direction` of the room `place`, and so the other way round too.
                The household has no directions: there the two rooms are just adjacent.
    receptacle: the receptacle `subject` stands in the room `place`.
    item:       the object `subject` lies in or on the receptacle `place`, or in the room `place`.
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


class Door(Frozen):
    """One side of a door. What lies behind it is a connection, which is seen once the door is open."""

    room: str
    direction: Direction
    name: str

    @property
    def side(self) -> str:
        """What it is called among the things that stand open."""
        return f"{self.room} {self.direction}"


class Spot(Frozen):
    """Receptacles that the agent reaches from one place. ALFWorld refuses to go from one of them to another."""

    receptacles: tuple[str, ...]
    complete: bool = False
    """No other receptacle is there."""


class Seen(Frozen):
    """What one observation added to the agent's knowledge. Only an object that has moved is listed twice."""

    visited: str | None = None
    """A room entered for the first time. All its exits and receptacles are known from now on: it has no others."""
    inspected: str | None = None
    """A receptacle whose contents showed for the first time. They are all known from now on, even if there are none."""
    facts: tuple[Fact, ...] = ()
    walls: tuple[Wall, ...] = ()
    """Coin Collector: the sides of a room that have no exit."""
    closed: tuple[str, ...] = ()
    """The receptacles that are now seen to be of the kind that opens."""
    doors: tuple[Door, ...] = ()
    spots: tuple[Spot, ...] = ()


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


class Began(Event):
    """What the agent starts with; and, if the world has a map, the true one, which only viewers get."""

    type: Literal["began"] = "began"
    goal: str
    """In words, such as "take the coin in room_7"."""
    observation: str
    attempt_limit: int | None = None
    """None for an imported episode."""
    rooms: tuple[Room, ...] = ()
    connections: tuple[Fact, ...] = ()
    """Each once. Connected rooms are neighbours on the grid, except in a household that no grid fits."""
    receptacles: tuple[Receptacle, ...] = ()
    start: str = ""
    item: str = ""
    """The object that the goal is about."""
    item_room: str = ""
    target: str | None = None
    """The household: the receptacle that the item must go to."""
    path_length: int | None = None
    """The fewest moves from room to room that solve the problem."""
    priors: tuple[Prior, ...] = ()
    """Those that the agent was given."""
    seen: Seen = Seen()
    """With full observability, this holds every fact of the world."""


class Formalized(Event):
    """One version of a formalizer's PDDL, and what the solver made of it."""

    type: Literal["formalized"] = "formalized"
    question: str
    revision: int
    """0 for a round's first version, then 1 to 3."""
    domain: str
    problem: str
    solved: bool
    message: str


class Planned(Event):
    type: Literal["planned"] = "planned"
    question: str | None
    """The id of the question that produced it. None if it took no call."""
    actions: tuple[str, ...]
    path: tuple[str, ...] = ()
    """The rooms that it expects to pass, from the one where it takes itself to be."""
    aim: Literal["goal", "subgoal"] | None = None
    stance: Stance | None = None
    """What the strategy asked for. Where it leaves the choice open: aggressive if the plan assumes anything.

    An imported plan has neither an aim nor a stance.
    """
    assumes: tuple[Assumption, ...] = ()
    unsure: int | None = None
    """How many of its actions guess at something that is no fact of the map, such as whether a receptacle opens."""


class Acted(Event):
    """One action, and how things stand after it. A rejected action changes nothing."""

    type: Literal["acted"] = "acted"
    action: str
    accepted: bool
    observation: str
    """For a rejected action, why it was."""
    solved: bool | None = None
    """Whether the goal is reached. Format 1 did not record it."""
    room: str = ""
    at: str | None = None
    """The receptacle that the agent stands at."""
    holding: str | None = None
    """When this becomes None, the object was put into the receptacle `at`."""
    open: tuple[str, ...] = ()
    """The receptacles that stand open, and the `side` of each door that does."""
    states: dict[str, tuple[str, ...]] | None = None
    """What has been done to objects: each is clean, hot, cool, sliced or on."""
    expected: str | None = None
    """Set on a direction mismatch: the move named this room, but its direction led to `room`."""
    seen: Seen = Seen()


class Restarted(Event):
    """The game was reset and some earlier actions were played again, unlogged. Its fields are as in `Acted`."""

    type: Literal["restarted"] = "restarted"
    replayed: int
    undone: int
    """How many accepted actions were taken back."""
    room: str = ""
    at: str | None = None
    holding: str | None = None
    open: tuple[str, ...] = ()
    states: dict[str, tuple[str, ...]] | None = None
    seen: Seen = Seen()
    """The objects that are back where they were."""


class Thought(MethodStep):
    """Something that the agent wrote to itself, which is no action."""

    type: Literal["thought"] = "thought"
    text: str

    def caption(self) -> str:
        return f"It thinks: “{shortened(self.text, 220)}”"


class Tried(MethodStep):
    """The agent worked on one node of its hypertree. The actions that it took for it stand before this."""

    type: Literal["tried"] = "tried"
    node: int
    label: str
    success: bool

    def caption(self) -> str:
        label = shortened(self.label, 120)
        return f"It takes “{label}” as done." if self.success else f"It fails at “{label}”."


class AttemptFailed(Event):
    type: Literal["attempt-failed"] = "attempt-failed"
    attempt: int
    """From 1."""
    cause: Cause | None = None
    """None where it takes a map to tell the cause, and the world has none."""
    reason: str
    """One plain sentence."""
