"""EvoAgent as a spine of the plan's versions, with the specialists that feed into them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from htp_core.methods.evoagent.differences import Change, differences
from htp_core.methods.evoagent.events import (
    FirstPlanWritten,
    PlansMerged,
    SpecialistInvented,
    SpecialistPlanned,
    SpecialistScreened,
)
from htp_core.runs import Run
from htp_core.runs.events.base import MethodStep
from htp_core.views.diagrams.diagram import Diagram

SpineState = Literal["version", "invented", "kept", "kept regardless", "discarded", "wrote a plan", "unreadable"]


@dataclass(frozen=True)
class SpineMoment:
    """What one event makes of a version or a specialist, and what is written beside the spine then."""

    part: int
    """Its place on the spine. A specialist has several moments."""
    name: str
    state: SpineState
    question: str | None
    heading: str
    notes: list[str] = field(default_factory=list)
    lines: list[tuple[Change, str]] = field(default_factory=list)


@dataclass(frozen=True)
class VersionsData:
    moments: list[SpineMoment]
    """One for each event."""


class _Spine:
    def __init__(self) -> None:
        self._parts = self._version = 0
        self._plan = self._description = ""

    def moment(self, event: MethodStep) -> SpineMoment:
        match event:
            case FirstPlanWritten(plan=plan) | PlansMerged(plan=str(plan)):
                return self._new_version(plan, event.question)
            case SpecialistInvented(specialist=specialist) if specialist:
                self._parts, self._description = self._parts + 1, specialist.description
                name, heading = specialist.name, f"Round {event.round}: {specialist.name}"
                return SpineMoment(self._parts, name, "invented", event.question, heading, [self._description])
            case SpecialistScreened():
                return self._screened(event)
            case SpecialistPlanned(plan=str(plan)):
                heading = f"Its own plan, against version {self._version}, which it did not see"
                lines = list(differences(self._plan, plan))
                return SpineMoment(self._parts, event.name, "wrote a plan", event.question, heading, lines=lines)
        self._parts += 1
        name = {"invent": "No specialist", "propose": "No plan"}.get(event.line, "No merge")
        return SpineMoment(self._parts, name, "unreadable", event.question, name, [event.caption()])

    def _new_version(self, plan: str, question: str | None) -> SpineMoment:
        lines = list(differences(self._plan or plan, plan))
        self._parts, self._version, self._plan = self._parts + 1, self._version + 1, plan
        name = f"Version {self._version}"
        how = "the same as" if all(change == "same" for change, _ in lines) else "against"
        heading = f"{name}, {how} version {self._version - 1}" if self._version > 1 else f"{name}, from one call"
        return SpineMoment(self._parts, name, "version", question, heading, lines=lines)

    def _screened(self, event: SpecialistScreened) -> SpineMoment:
        state: SpineState = "kept" if event.keep else "kept regardless" if event.kept else "discarded"
        said = {True: "says keep", False: "says discard", None: "could not be read"}[event.keep]
        notes = [self._description, f"The screen {said}. {event.why}".rstrip()]
        return SpineMoment(self._parts, event.name, state, event.question, f"{event.name}: {state}", notes)


def _draw(run: Run, events: Sequence[MethodStep]) -> VersionsData:
    return VersionsData(list(map(_Spine().moment, events)))


VERSIONS = Diagram(_draw, VersionsData)
