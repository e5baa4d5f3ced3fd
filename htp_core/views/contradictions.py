"""A run whose events are each well formed can still contradict itself, if it was edited."""

from collections.abc import Iterator
from contextlib import contextmanager

from htp_core.errors import InputError
from htp_core.runs.run import Run


@contextmanager
def reporting_contradictions(run: Run) -> Iterator[None]:
    name = run.path.name if run.path else "This run"
    try:
        yield
    except LookupError as error:
        raise InputError(f"{name} is damaged: an event refers to something that the run does not hold.") from error
    except InputError as error:
        raise InputError(f"{name} cannot be shown: {error}.") from error
