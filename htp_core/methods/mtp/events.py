"""What a run of MTP records: the manager's graph, and then what each of the other agents did."""

from typing import ClassVar, Literal

from htp_core.phrases import counted, listed, shortened
from htp_core.runs.events.base import Frozen, MethodStep


class MtpSubtask(Frozen):
    number: int
    """From 1, in the manager's order."""
    name: str
    task: str
    after: tuple[int, ...] = ()
    """Its direct predecessors."""
    constraints: tuple[str, ...] = ()


class MtpDivided(MethodStep):
    type: Literal["mtp.divided"] = "mtp.divided"
    line: ClassVar[str] = "manage"
    subtasks: tuple[MtpSubtask, ...]
    constraints: tuple[str, ...]
    """The global ones."""

    @property
    def phase(self) -> str:
        return "Divide"

    def caption(self) -> str:
        links = counted(sum(len(each.after) for each in self.subtasks), "dependency", "dependencies")
        local = sum(len(each.constraints) for each in self.subtasks)
        return (
            f"The manager divides the task into {counted(len(self.subtasks), 'sub-task')} with {links}, "
            f"and lists {local} local and {counted(len(self.constraints), 'global constraint')}."
        )


class MtpSubtaskStep(MethodStep):
    number: int
    name: str

    @property
    def phase(self) -> str:
        return "Execute"

    @property
    def subject(self) -> str:
        return f"sub-task {self.number}, “{shortened(self.name, 40)}”"


class MtpRewritten(MtpSubtaskStep):
    type: Literal["mtp.rewritten"] = "mtp.rewritten"
    line: ClassVar[str] = "supervise"
    after: tuple[int, ...]
    task: str | None = None
    """None if the supervisor's reply could not be read."""

    def caption(self) -> str:
        if self.task is None:
            return f"The supervisor gives no readable reply, so {self.subject}, stays as the manager wrote it."
        several = "s" * (len(self.after) > 1)
        sources = listed([str(number) for number in self.after])
        return f"The supervisor rewrites {self.subject}, with the result{several} of sub-task{several} {sources}."


class MtpExecuted(MtpSubtaskStep):
    type: Literal["mtp.executed"] = "mtp.executed"
    line: ClassVar[str] = "execute"
    result: str | None = None
    """None if the executor's reply could not be read."""

    def caption(self) -> str:
        if self.result is None:
            return f"The executor of {self.subject}, gives no readable reply, so it has no result."
        return f"An executor solves {self.subject}: “{shortened(self.result, 90)}”"


class MtpDelivered(MethodStep):
    type: Literal["mtp.delivered"] = "mtp.delivered"
    line: ClassVar[str] = "deliver"
    results: int
    constraints: int

    @property
    def phase(self) -> str:
        return "Deliver"

    def caption(self) -> str:
        under = f", under {counted(self.constraints, 'global constraint')}" if self.constraints else ""
        return f"The deliverer makes one plan of {counted(self.results, 'result')}{under}."
