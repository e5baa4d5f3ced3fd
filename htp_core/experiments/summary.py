"""How far a run got, in a form that is small enough to keep for thousands and to send between processes."""

from dataclasses import dataclass, replace
from pathlib import Path

from pydantic import JsonValue

from htp_core.domains.verdicts import verdict_of
from htp_core.errors import InputError
from htp_core.runs import KINDS, Run, Settings
from htp_core.runs.events.planning import Verdict
from htp_core.runs.replay import Outcome


@dataclass(frozen=True)
class Summary:
    path: Path | None
    settings: Settings
    fields: dict[str, JsonValue]
    """What `--json` prints. It tells nothing of a world that the agent has not seen."""
    verdict: Verdict | None = None
    waiting: tuple[int, str, str | None] | None = None
    """The number and the prompt of the question that waits, and what was wrong with the last reply."""
    stopped: str | None = None
    unavailable: bool = False
    error: str | None = None
    """Why the run cannot go on at all."""
    bad_input: bool = False

    @property
    def finished(self) -> bool:
        return self.fields["status"] in ("solved", "failed", "unchecked")


def summarize(outcome: Outcome) -> Summary:
    run, paused = outcome.run, outcome.paused
    summary = Summary(run.path, run.header.settings, _fields(run), verdict_of(run))
    if paused:
        fields = dict(summary.fields, status="waiting", question=paused.number, prompt=paused.prompt)
        return replace(summary, fields=fields, waiting=(paused.number, paused.prompt, paused.problem))
    if outcome.stopped:
        fields = dict(summary.fields, status="stopped", reason=outcome.stopped)
        return replace(summary, fields=fields, stopped=outcome.stopped, unavailable=outcome.unavailable)
    return summary


def shown_fields(outcome: Outcome) -> dict[str, JsonValue]:
    """The keys of `htp show --json`."""
    return summarize(outcome).fields | {"questions": len(outcome.run.questions)}


def summarize_error(run: Run, error: Exception) -> Summary:
    summary, bad_input = summarize(Outcome(run)), isinstance(error, InputError)
    message = str(error) if bad_input else f"Unexpected {type(error).__name__}: {error}"
    fields = dict(summary.fields, status="error", reason=message)
    return replace(summary, fields=fields, error=message, bad_input=bad_input)


def _fields(run: Run) -> dict[str, JsonValue]:
    header = run.header
    fields: dict[str, JsonValue] = {
        "task": header.task.id,
        "run": str(run.path) if run.path else None,
        "success": run.success,
        "status": run.status,
        "reason": run.finished.reason if run.finished else None,
        "answered_by": run.answered_by,
        **header.setting_cells(),
        "repeat": header.repeat,
        "api_calls": run.api_calls,
        "input_tokens": run.input_tokens,
        "output_tokens": run.output_tokens,
    }
    if header.imported:
        fields |= {"imported": header.imported.format, "notes": " ".join(run.import_notes)}
    if run.truncated:
        fields["truncated"] = True
    if run.unknown_events:
        fields["unknown_events"] = run.unknown_events
    return {**fields, **KINDS[header.settings.kind].summary(run)}
