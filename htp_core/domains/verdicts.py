"""The verdict that a planning run counts with."""

from contextlib import suppress

from htp_core.domains import DOMAINS
from htp_core.errors import InputError
from htp_core.runs import Header, Run
from htp_core.runs.events.common import JudgedBy
from htp_core.runs.events.planning import Checked, Verdict

OWN_DOMAIN = "custom"


def verdict_of(run: Run) -> Verdict | None:
    """Where a benchmark's rates count constraints, a run that gave up is judged as an empty plan, which misses all."""
    if checked := run.last(Checked):
        return checked.verdict
    domain = DOMAINS.get(run.header.task.domain)
    if run.success is False and domain and domain.benchmark and domain.benchmark.rates([]):
        with suppress(InputError, ValueError, LookupError):  # a task that this version cannot read
            return domain.check(run.header.task, "").verdict
    return None


def takes_checker(header: Header) -> bool:
    """Whether the run's verdict is for a checker of the user's own to give."""
    return header.task.domain == OWN_DOMAIN and not header.imported


def judged_by(run: Run) -> JudgedBy | None:
    return run.finished.judged_by if run.finished and takes_checker(run.header) else None
