"""Why runs failed, from their events alone. docs/failures.md has the rules. Importing this loads no pandas."""

from collections.abc import Callable

from htp_core.analysis.failures.episodes import episode_failure
from htp_core.analysis.failures.failure import COLUMNS, Failure
from htp_core.analysis.failures.plans import plan_failure
from htp_core.runs import Row, Run

_BY_KIND: dict[str, Callable[[Run], Failure]] = {"plan": plan_failure, "play": episode_failure}


def failure_of(run: Run) -> Failure | None:
    """None unless the run ended as a failure. One that was stopped, as by a fault of a server, has not ended."""
    if run.success is not False:
        return None
    classify = _BY_KIND.get(run.header.settings.kind)
    return classify(run) if classify else Failure("Failed")


def failure_cells(run: Run) -> Row:
    failure = failure_of(run)
    return failure.cells() if failure else dict.fromkeys(COLUMNS)
