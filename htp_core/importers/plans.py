"""The events and the run of a plan that was made elsewhere, for every importer of plans."""

from collections.abc import Sequence
from dataclasses import dataclass

from htp_core.importers.importer import Log
from htp_core.methods.settings import PlanSettings
from htp_core.runs import Run, Task
from htp_core.runs.events import Event
from htp_core.runs.events.common import Answered, Asked, Finished
from htp_core.runs.events.planning import Checked, PlanWritten

QUESTION = "plan"
NO_REPLY = "The file has no reply for this task, which the benchmark counts as a failure."
_NO_PROMPT = "The file does not hold the prompt."


@dataclass(frozen=True)
class Reply:
    text: str
    prompt: str = ""
    title: str = "What is the plan?"
    seconds: float | None = None
    input_tokens: int | None = None
    output_tokens: int | None = None


@dataclass(frozen=True)
class ImportedPlan:
    task: Task
    method: str
    model: str
    plan: str
    checked: Checked
    reply: Reply | None = None
    """None where the file holds only the plan."""
    calls: int | None = None
    outline: Sequence[Event] = ()
    notes: Sequence[str] = ()

    def run(self, log: Log, record: object) -> Run:
        who, reply, verdict = log.who(self.model), self.reply, self.checked.verdict
        call: list[Event] = []
        if reply:
            usage = {name: getattr(reply, name) for name in ("seconds", "input_tokens", "output_tokens")}
            call = [
                Asked(
                    question=QUESTION, fingerprint="", kind="plan", title=reply.title, prompt=reply.prompt or _NO_PROMPT
                ),
                Answered(question=QUESTION, by=who, reply=reply.text, **usage),
            ]
        events = [
            *call,
            *self.outline,
            PlanWritten(text=self.plan, question=QUESTION if reply else None),
            self.checked,
            Finished(success=verdict.success, reason=verdict.summary),
        ]
        settings, notes = PlanSettings(method=self.method), list(filter(None, self.notes))
        return log.run(record, self.task, settings, who, events, self.calls, notes=notes)


def name_in(*cells: object) -> str:
    """The first of these cells that is text, as a model's name."""
    return next((" ".join(cell.split())[:100] for cell in cells if isinstance(cell, str) and cell.strip()), "")


def amount(cell: object) -> float | None:
    """A time or a count, if the cell holds one."""
    return cell if isinstance(cell, int | float) and not isinstance(cell, bool) and 0 <= cell < 1e12 else None
