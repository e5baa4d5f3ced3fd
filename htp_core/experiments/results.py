"""Runs as the rows of a table. Importing this loads no pandas."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import asdict
from typing import TYPE_CHECKING

from htp_core.commitment.figures import episode_figures
from htp_core.runs.events.common import Answered
from htp_core.runs.events.episodes import PlaySettings
from htp_core.runs.events.planning import Checked
from htp_core.runs.header import Task
from htp_core.runs.questions import fingerprint
from htp_core.runs.run import Run

if TYPE_CHECKING:
    import pandas as pd

Cell = str | bool | int | float | None
Row = dict[str, Cell]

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
    header, task = run.header, run.header.task
    times = [answer.seconds for answer in run.all(Answered)]
    row: Row = {
        "kind": header.settings.kind,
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
        "label": header.settings.label,
        **header.settings.model_dump(mode="json", exclude={"kind"}),
        "answered_by": run.answered_by,
        "server": header.answerer.server,
        "temperature": header.temperature,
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
    return row | {name: value for name, value in _figures(run).items() if name not in row}


def task_key(task: Task) -> str:
    """A fingerprint of the task itself. Ids cannot pair runs: every file and every seed has a task 1."""
    return fingerprint([task.domain, task.query, task.data, task.hidden])


def results_frame(runs: Iterable[Run]) -> "pd.DataFrame":
    """One row for each run."""
    return frame_of(map(row_of, runs))


def frame_of(rows: Iterable[Mapping[str, Cell]]) -> "pd.DataFrame":
    import pandas as pd

    return typed(pd.DataFrame(list(rows)))


def typed(frame: "pd.DataFrame") -> "pd.DataFrame":
    """The table with the columns that all results have, each of its own type."""
    return frame.reindex(columns=list(dict.fromkeys([*frame.columns, *_TYPES]))).astype(_TYPES)


def to_csv(frame: "pd.DataFrame") -> str:
    """Text that a spreadsheet would run as a formula gets an apostrophe in front."""
    cells = frame.convert_dtypes().astype(object).map(_as_text).rename(columns=_as_text)
    return cells.to_csv(index=False, lineterminator="\r\n")


def _as_text(cell: object) -> object:
    return _FORMULA.sub("'", cell) if isinstance(cell, str) else cell


def _figures(run: Run) -> Row:
    if not isinstance(run.header.settings, PlaySettings):
        checked = run.last(Checked)
        return dict(checked.verdict.figures) if checked else {}
    figures = asdict(episode_figures(run))
    causes = {f"failed_{cause.lower()}": count for cause, count in figures.pop("failures").items()}
    # The second paper counts the tokens of the answers, without hidden reasoning.
    return figures | causes | {"answer_tokens": figures["output_tokens"]}
