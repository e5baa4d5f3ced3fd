"""The events of repair, which goes beyond the paper: a node is reopened and told why, and the rest is kept."""

from typing import Literal

from htp_core.runs.events.base import Step


class Backtracked(Step):
    """Every live hyperchain has died, so an earlier one comes back as the hyperchain `chain`."""

    type: Literal["backtracked"] = "backtracked"
    repair: int
    earlier: int
    chain: int
    score: float | None = None
    """What it was pruned with."""
    among: int
    """How many pruned hyperchains were left."""
    node: int | None = None
    """If it was not pruned but expanded: the leaf that is asked for more branches."""


class Drafted(Step):
    """A finished plan that may yet be repaired."""

    type: Literal["drafted"] = "drafted"
    text: str


class Reviewed(Step):
    type: Literal["reviewed"] = "reviewed"
    node: int | None
    """The node at fault. None if the outline is sound."""
    why: str = ""
    writing: bool = False
    """The plan departs from a sound outline, and is only written again."""
    unreadable: bool = False
    """The review got no readable reply, so the plan stands unreviewed."""


class Amended(Step):
    """The user's wish. Like an answer it comes from outside, so the engine reads it from the run.

    `question` is the one that `plan` answered.
    """

    type: Literal["amended"] = "amended"
    node: int
    say: str
    plan: str
    """The plan as it stood."""


class Reopened(Step):
    """The outline gives way to the hyperchain `chain`. The work at, under and around `nodes` no longer counts."""

    type: Literal["reopened"] = "reopened"
    nodes: tuple[int, ...]
    """The node to blame, then any that must change with it. With none, only the plan is written again."""
    why: str
    chain: int
    undivided: tuple[int, ...] = ()
    """The nodes that are to be divided anew. The hyperchain lacks all that stood under them."""


class Restored(Step):
    """A repair came to nothing, so the outline before it comes back as `chain`, and its plan stands."""

    type: Literal["restored"] = "restored"
    chain: int
    why: str
