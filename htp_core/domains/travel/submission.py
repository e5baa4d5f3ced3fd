"""Plans in the benchmark's submission format."""

from typing import Any

from htp_core.domains.travel.itinerary import parse_plan
from htp_core.runs.run import Run


def submission_line(run: Run) -> dict[str, Any]:
    """One line of a submission. Its `plan` is None if the run wrote none."""
    task = run.header.task
    days = [day | {"days": number} for number, day in enumerate(parse_plan(run.plan or ""), 1)]
    return {"idx": int(task.id) if task.id.isdecimal() else task.id, "query": task.query, "plan": days or None}
