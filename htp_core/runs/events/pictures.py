"""A finished plan as data to draw, so that viewing a run needs no domain code."""

from typing import Annotated, Literal

from pydantic import Field

from htp_core.runs.events.base import Frozen


class BlocksFrame(Frozen):
    action: str
    """What led here; empty in the first frame."""
    towers: tuple[tuple[str, ...], ...]
    """Each from the bottom up. A tower keeps its index from frame to frame, and may be empty."""
    held: str | None = None
    fault: str | None = None
    """Why the action was impossible. Such a frame is the last, and repeats the state before it."""


class BlocksPicture(Frozen):
    kind: Literal["blocks"] = "blocks"
    frames: tuple[BlocksFrame, ...]
    goal: tuple[str, ...]


class FactsFrame(Frozen):
    """One action of a PDDL plan. It holds what changes, and never a whole state."""

    action: str
    """Empty in the first frame, which is the start."""
    needs: tuple[str, ...] = ()
    adds: tuple[str, ...] = ()
    deletes: tuple[str, ...] = ()
    missing: tuple[str, ...] = ()
    """Those of `needs` that are not true."""
    fault: str | None = None
    """Why the action was impossible. Such a frame is the last, and changes nothing."""
    fault_kind: str | None = None


class FactsPicture(Frozen):
    kind: Literal["facts"] = "facts"
    frames: tuple[FactsFrame, ...]
    goal: tuple[str, ...]
    unmet: tuple[str, ...]
    """The parts of the goal that are not true at the start."""
    facts: int
    """How many are true at the start."""
    actions: int
    """How many the plan has, with those after a fault."""


class TripStay(Frozen):
    city: str
    first: int
    last: int
    window: tuple[int, int] | None = None
    """The days of the appointment in this city, if there is one."""
    fault: str | None = None


class TripPicture(Frozen):
    kind: Literal["trip"] = "trip"
    days: int
    stays: tuple[TripStay, ...]


class ItineraryItem(Frozen):
    slot: str
    text: str
    cost: float | None = None


class ItineraryDay(Frozen):
    place: str
    items: tuple[ItineraryItem, ...]


class ItineraryPicture(Frozen):
    kind: Literal["itinerary"] = "itinerary"
    days: tuple[ItineraryDay, ...]
    cost: float | None
    budget: float | None
    """None for a plan that was imported without its task."""


Picture = Annotated[BlocksPicture | FactsPicture | TripPicture | ItineraryPicture, Field(discriminator="kind")]
