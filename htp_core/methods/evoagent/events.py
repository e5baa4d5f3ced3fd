"""The steps of EvoAgent. A value is None where its question got no readable reply."""

from collections import Counter
from typing import ClassVar, Literal, Self

from htp_core.methods.evoagent.differences import differences, lines_of
from htp_core.phrases import counted, shortened
from htp_core.runs.events.base import Frozen, MethodStep


class Specialist(Frozen):
    name: str
    description: str
    """It addresses the specialist as "you"."""


class FirstPlanWritten(MethodStep):
    type: Literal["evoagent.drafted"] = "evoagent.drafted"
    line: ClassVar[str] = "draft"
    plan: str

    @property
    def phase(self) -> str:
        return "Draft"

    def caption(self) -> str:
        return f"One call writes version 1 of the plan, in {counted(len(lines_of(self.plan)), 'line')}."


class SpecialistInvented(MethodStep):
    type: Literal["evoagent.invented"] = "evoagent.invented"
    line: ClassVar[str] = "invent"
    round: int
    specialist: Specialist | None = None

    @property
    def phase(self) -> str:
        return "Specialists"

    def caption(self) -> str:
        if self.specialist is None:
            return f"Round {self.round} is passed over, since no specialist could be read from the reply."
        name, description = _quoted(self.specialist.name), shortened(self.specialist.description, 110)
        return f"Round {self.round} invents the specialist {name}: {description}"


class SpecialistScreened(MethodStep):
    type: Literal["evoagent.screened"] = "evoagent.screened"
    line: ClassVar[str] = "screen"
    name: str
    keep: bool | None = None
    """What the screen said."""
    kept: bool
    why: str = ""

    def caption(self) -> str:
        name, why = _quoted(self.name), f": {shortened(self.why, 120)}" if self.why else "."
        if self.keep is None:
            return f"{name} is kept, since the screen's verdict could not be read."
        if self.kept and not self.keep:
            return f"The screen would discard {name} too, but the fifth try is kept regardless."
        return f"The screen {'keeps' if self.kept else 'discards'} {name}{why}"


class SpecialistPlanned(MethodStep):
    type: Literal["evoagent.proposed"] = "evoagent.proposed"
    line: ClassVar[str] = "propose"
    name: str
    plan: str | None = None

    def caption(self) -> str:
        if self.plan is None:
            return f"{_quoted(self.name)} writes no plan that can be read, so there is nothing to merge."
        lines = counted(len(lines_of(self.plan)), "line")
        return f"{_quoted(self.name)} writes a whole plan of {lines}, without seeing the current one."


class PlansMerged(MethodStep):
    type: Literal["evoagent.merged"] = "evoagent.merged"
    line: ClassVar[str] = "merge"
    name: str
    plan: str | None = None
    added: int = 0
    removed: int = 0

    @classmethod
    def of(cls, name: str, before: str, plan: str | None, question: str) -> Self:
        lines = Counter(change for change, _ in differences(before, plan or before))
        return cls(name=name, plan=plan, added=lines["added"], removed=lines["removed"], question=question)

    def caption(self) -> str:
        merging = f"Merging in the plan of {_quoted(self.name)}"
        if self.plan is None:
            return f"{merging} gives nothing that can be read, so the current version stays."
        changes = [(self.removed, "removes"), (self.added, "adds")]
        said = " and ".join(f"{verb} {counted(lines, 'line')}" for lines, verb in changes if lines)
        return f"{merging} {said or 'changes nothing'}."


def _quoted(name: str) -> str:
    return f"“{shortened(name, 40)}”"
