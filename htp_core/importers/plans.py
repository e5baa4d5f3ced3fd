"""The events and the run of a plan that was made elsewhere, for every importer of plans."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from htp_core.importers.importer import Log
from htp_core.methods.settings import PlanSettings
from htp_core.runs import Run, Task
from htp_core.runs.events import Event
from htp_core.runs.events.common import Answered, Asked, Finished
from htp_core.runs.events.planning import Checked, PlanWritten

QUESTION = "plan"
NO_REPLY = "The file has no reply for this task, which the benchmark counts as a failure."
OF_THE_REPLY = "The reply itself"
"""The name of a check that warns where the plan that failed is not the reply's own."""
_NO_PROMPT = "The file does not hold the prompt."
_USAGE = {
    "seconds": ((int, float), ("time_taken",)),
    "input_tokens": ((int,), ("input_tokens", "prompt_tokens")),
    "output_tokens": ((int,), ("output_tokens", "completion_tokens")),
}


@dataclass(frozen=True)
class Reply:
    text: str
    prompt: str = ""
    title: str = "What is the plan?"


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

    def run(self, log: Log, record: Mapping[str, object]) -> Run:
        who, reply, verdict = log.who(self.model), self.reply, self.checked.verdict
        call: list[Event] = []
        if reply:
            call = [
                Asked(
                    question=QUESTION, fingerprint="", kind="plan", title=reply.title, prompt=reply.prompt or _NO_PROMPT
                ),
                Answered.model_validate({"question": QUESTION, "by": who, "reply": reply.text, **_usage(record)}),
            ]
        events = [
            *call,
            *self.outline,
            PlanWritten(text=self.plan, question=QUESTION if reply else None),
            self.checked,
            Finished(success=verdict.success, reason=verdict.summary),
        ]
        settings, notes = PlanSettings(method=self.method), list(filter(None, self.notes))
        return log.run([record, self.method], self.task, settings, who, events, self.calls, notes=notes)


def name_in(*cells: object) -> str:
    """The first of these cells that is text, as a model's name."""
    return next((" ".join(cell.split())[:100] for cell in cells if isinstance(cell, str) and cell.strip()), "")


def _usage(record: Mapping[str, object]) -> dict[str, float]:
    """The time and the tokens that a record has, itself or in a server's `usage`, under their usual names."""
    holders = [record, *(each for each in record.values() if isinstance(each, dict))]
    holders += [usage for each in holders if isinstance(usage := each.get("usage"), dict)]
    return {
        field: amount
        for field, (kinds, names) in _USAGE.items()
        for holder in holders
        for amount in map(holder.get, names)
        if isinstance(amount, int | float) and type(amount) in kinds and 0 <= amount < 1e12
    }
