"""The events of an agent that holds its guesses in a hypertree. They stand among those of any episode.

Rooted                  once, with the goal as node 0
Divided                 after each call: a node gets alternatives (none after a reply that cannot be read)
Pursued, then Planned   the hyperchain that the agent acts on, and its actions
RuledOut                after the `Acted` that showed it, or after its `AttemptFailed`

A `RuledOut` also follows a `Divided` that has no ways, or one whose ways go against what was already known.
"""

from typing import Literal

from htp_core.runs.events.base import Event, Frozen, Step
from htp_core.runs.events.episodes import Fact


class Part(Frozen):
    """A node. With actions it is a leaf, and with none it is divided, now or when its turn comes."""

    id: int
    label: str
    actions: tuple[str, ...] = ()


class Way(Frozen):
    """A hyperedge: children that must all be done, in order. A node's ways are alternatives, the likeliest first."""

    edge: int
    node: int
    children: tuple[Part, ...]
    guess: str = ""
    """A few words that tell it from its alternatives, such as "in cabinet 1". Empty where it guesses nothing."""
    assumes: tuple[Fact, ...] = ()
    """What its own leaves need that the agent had not seen."""


class Divided(Step):
    """One reply. It gives `node` its ways, and perhaps those of nodes below. A parent's come before its children's."""

    type: Literal["divided"] = "divided"
    node: int
    ways: tuple[Way, ...]
    why: str = ""
    """What the agent was told, if the node had run out of alternatives."""


class Pursued(Event):
    type: Literal["pursued"] = "pursued"
    edges: tuple[int, ...]
    """The hyperchain, with its parts that are done."""
    leaves: tuple[int, ...]
    """For each action of the next `Planned`, the leaf that it belongs to."""


class RuledOut(Event):
    """One alternative is pruned."""

    type: Literal["ruled-out"] = "ruled-out"
    edge: int
    by: Literal["observation", "rejection"]
    leaf: int | None = None
    """Where it came to light: the leaf that was being carried out."""
    why: str
    """One plain sentence."""
    given_up: int | None = None
    """The part that got no way when asked, and so passed its failure up. `by` is then that of the part's last way."""
