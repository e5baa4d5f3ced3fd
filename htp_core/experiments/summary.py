"""How far a run got, in a form that is small enough to keep for thousands and to send between processes."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import cast

from pydantic import JsonValue

from htp_core.domains.verdicts import verdict_of
from htp_core.errors import InputError
from htp_core.models.prices import PriceList, in_dollars
from htp_core.runs import KINDS, Run, Settings
from htp_core.runs.events.common import RULES
from htp_core.runs.events.planning import Verdict
from htp_core.runs.replay import Outcome
from htp_core.runs.usage import Usage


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
    usage: list[Usage] = field(default_factory=list)
    led_by: str = ""

    @property
    def finished(self) -> bool:
        return self.fields["status"] in ("solved", "failed", "unchecked")


def summarize(outcome: Outcome) -> Summary:
    run, paused = outcome.run, outcome.paused
    summary = Summary(run.path, run.header.settings, _fields(run), verdict_of(run), usage=run.usage, led_by=run.led_by)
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


def cost_fields(usage: Sequence[Usage], prices: PriceList | None = None) -> dict[str, JsonValue]:
    """The key `usage`, and with prices the `dollars` of each answerer and of all."""

    def dollars(parts: Sequence[Usage]) -> dict[str, JsonValue]:
        return {"dollars": prices.cost(parts)} if prices else {}

    return {"usage": [cast(dict[str, JsonValue], each) | dollars([each]) for each in usage], **dollars(usage)}


def usage_cells(usage: Usage, prices: PriceList | None) -> dict[str, str]:
    """One answerer's row in a table."""
    unknown = "none" if usage["answered_by"] == RULES.label else "unknown"
    counts = {"Calls": usage["api_calls"], "Tokens in": usage["input_tokens"], "Tokens out": usage["output_tokens"]}
    cells = {heading: unknown if count is None else f"{count:,}" for heading, count in counts.items()}
    dollars = {"Dollars": in_dollars(prices.cost([usage])) if usage["is_model"] else "none"} if prices else {}
    return {"Answered by": usage["answered_by"], **cells, **dollars}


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
        **cost_fields(run.usage),
    }
    if header.imported:
        fields |= {"imported": header.imported.format, "notes": " ".join(run.import_notes)}
    if run.truncated:
        fields["truncated"] = True
    if run.unknown_events:
        fields["unknown_events"] = run.unknown_events
    return {**fields, **KINDS[header.settings.kind].summary(run)}
