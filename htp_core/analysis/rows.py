"""Runs as the rows of a table. Importing this loads no pandas."""

import json
import re
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, cast

from htp_core.analysis.cards import CARDS_ORIGIN, card_cells
from htp_core.analysis.failures import failure, failure_cells
from htp_core.analysis.measures import CHECKS
from htp_core.analysis.prompts import AS_WHOLE, KINDS_ASKED, PROMPTS, prompt_cells
from htp_core.analysis.verdicts import DISPUTED, as_shown_by_its_steps
from htp_core.runs import KINDS, Cell, Row, Run, Settings, Task, fingerprint
from htp_core.runs.events.common import BY_HAND, RULES, Answered
from htp_core.runs.format1 import shortcoming
from htp_core.runs.settings import SHARED
from htp_core.runs.usage import Usage

if TYPE_CHECKING:
    import pandas as pd

LED_BY, USAGE = "led_by", "usage"
"""Only for a run that is split, or that several answered: `Run.led_by`, and `Run.usage` as JSON."""
LATER_COLUMNS = {
    **dict.fromkeys(("key", "wording", "options"), "str"),
    "aids": "boolean",
    KINDS_ASKED: "str",
    AS_WHOLE: "boolean",
    PROMPTS: "str",
    **dict.fromkeys(("shortcoming", "reason", "imported", "calls_from", "credit", "log_notes"), "str"),
    **dict.fromkeys(failure.COLUMNS, "str"),
    CHECKS: "Int64",
    CARDS_ORIGIN: "str",
    "feedback": "str",
    **dict.fromkeys(SHARED, "str"),
    **dict.fromkeys(("repairs", "repairs_made"), "Int64"),
    **dict.fromkeys((LED_BY, USAGE, "checker"), "str"),
}
"""They stand after all others, so that the columns of the first release keep their places."""
_TYPES = {
    **dict.fromkeys(("kind", "id", "path", "created", "domain", "task", "task_key", "difficulty", "source"), "str"),
    **dict.fromkeys(("seed", "repeat"), "object"),
    **dict.fromkeys(("label", "answered_by", "server", "status"), "str"),
    "success": "boolean",
    "fork": "bool",
    "parent": "str",
    "truncated": "bool",
    **dict.fromkeys(("api_calls", "input_tokens", "output_tokens", "max_tokens"), "Int64"),
    **dict.fromkeys(("seconds", "temperature"), "float64"),
}
"""The columns that even an empty table has. A seed may be too large for a machine integer."""
_FORMULA = re.compile(r"^(?=[\t\r\n]|\s*[=+\-@])")


def row_of(run: Run) -> Row:
    """What is unknown is None, never 0. `output_tokens` is what was billed, hidden reasoning included."""
    run, dispute = as_shown_by_its_steps(run)
    header, task, settings = run.header, run.header.task, run.header.settings
    times = [answer.seconds for answer in run.all(Answered)]
    dropped = any(answer.sent and "temperature" not in answer.sent for answer in run.all(Answered))  # by the server
    row: Row = {
        "kind": settings.kind,
        "id": header.id,
        "path": str(run.path) if run.path else None,
        "created": header.created.isoformat(),
        "domain": task.domain,
        "task": task.id,
        "task_key": task_key(task),
        "difficulty": task.difficulty,
        "source": task.source,
        "seed": header.seed,
        "repeat": header.repeat,
        "label": settings.label,
        **header.setting_cells(),
        "answered_by": run.answered_by,
        "server": header.answerer.server if header.answerer.kind == "model" else None,
        "temperature": None if dropped else header.temperature,
        "max_tokens": header.max_tokens,
        "status": run.status,
        "success": run.success,
        "fork": header.parent is not None,
        "parent": header.parent.id if header.parent else None,
        "truncated": run.truncated,
        "api_calls": run.api_calls,
        "input_tokens": run.input_tokens,
        "output_tokens": run.output_tokens,
        "seconds": sum(filter(None, times)) if times and None not in times else None,
    }
    row |= {name: value for name, value in KINDS[settings.kind].figures(run).items() if name not in row}
    options = json.dumps(settings.chosen_options, sort_keys=True) if settings.chosen_options else None
    row |= {"key": header.key, "wording": run.wording, "options": options} | prompt_cells(run)
    row |= {"shortcoming": shortcoming(header), "reason": run.finished.reason if run.finished else None}
    log = header.imported
    origin = (log.format, log.calls_from, log.credit, "\n".join(log.notes)) if log else ("",) * 4
    row |= {
        name: said or None for name, said in zip(("imported", "calls_from", "credit", "log_notes"), origin, strict=True)
    }
    row |= failure_cells(run) | card_cells(run) | ({DISPUTED: dispute} if dispute else {})
    usage = run.usage
    row |= {LED_BY: run.led_by, USAGE: json.dumps(usage)} if settings.model_for or len(usage) > 1 else {}
    row |= {"amendment": header.parent.wish} if header.parent and header.parent.wish else {}
    return row | ({"unknown_events": run.unknown_events} if run.unknown_events else {})


def settings_of(row: Mapping[Any, Any]) -> Settings:
    """The settings of the run behind a row that has no missing values, but None in their place."""
    shape: type[Settings] = KINDS[row["kind"]].settings
    fields = {name: row[name] for name in shape.model_fields if row.get(name) is not None}
    return shape.as_stored(fields | json.loads(row.get("options") or "{}"))


def usage_in(row: Mapping[Any, Any]) -> list[Usage]:
    """`Run.usage`, from a row that has None for what is unknown."""
    if row.get(USAGE):
        return list(json.loads(row[USAGE]))
    name, tokens = row["answered_by"], {name: row[name] for name in ("input_tokens", "output_tokens")}
    is_model = tokens["input_tokens"] is not None or not (name == RULES.label or name.endswith(BY_HAND))
    return [cast(Usage, {"answered_by": name, "is_model": is_model, "api_calls": row["api_calls"] or 0, **tokens})]


def task_key(task: Task) -> str:
    """A fingerprint of the task itself. Ids cannot pair runs: every file and every seed has a task 1."""
    return fingerprint([task.domain, task.query, task.data, task.hidden])


def frame_of(rows: Iterable[Mapping[str, Cell]]) -> "pd.DataFrame":
    import pandas as pd

    return typed(pd.DataFrame(list(rows)))


def typed(frame: "pd.DataFrame") -> "pd.DataFrame":
    """The table with the columns that all results have, each of its own type."""
    columns = [name for name in dict.fromkeys([*frame.columns, *_TYPES]) if name not in LATER_COLUMNS]
    return frame.reindex(columns=[*columns, *LATER_COLUMNS]).astype(_TYPES | LATER_COLUMNS)


def to_csv(frame: "pd.DataFrame") -> str:
    """Text that a spreadsheet would run as a formula gets an apostrophe in front."""
    cells = frame.convert_dtypes().astype(object).map(_as_text).rename(columns=_as_text)
    return cells.to_csv(index=False, lineterminator="\r\n")


def _as_text(cell: object) -> object:
    return _FORMULA.sub("'", cell) if isinstance(cell, str) else cell
