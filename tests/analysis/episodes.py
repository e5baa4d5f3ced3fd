"""Real rule-based episodes, and made-up rows where a test needs exact figures."""

from dataclasses import replace

from htp_core.analysis.rows import frame_of, row_of
from htp_core.analysis.sets import result_sets
from htp_core.commitment.settings import PlaySettings
from htp_core.runs.events.common import Answered, Who
from htp_core.runs.writing import save_run
from htp_core.ui import references

MAIN = ("conservative-planner", "aggressive-planner")


def episode(problem=1, strategy="aggressive-planner", world="coin", seed=0, **settings):
    return references.load(
        references.of_generated(world, seed, str(problem), None, PlaySettings(strategy=strategy, **settings))
    )


def answered_by(run, name, kind="manual", **usage):
    """The run as if someone else had given the same replies."""
    who = Who(kind=kind, name=name)
    events = [e.model_copy(update={"by": who, **usage}) if isinstance(e, Answered) else e for e in run.events]
    return replace(run, header=run.header.model_copy(update={"answerer": who}), events=tuple(events))


def save(runs, folder):
    for run in runs:
        save_run(run, folder / run.header.file_name)
    return [folder / run.header.file_name for run in runs]


def rows(strategy, paid, **more):
    """A row for each (calls, failed attempts), on problems 0, 1, and so on."""
    base = row_of(episode()) | {"strategy": strategy, "priors": "none"}
    return [
        base | {"task": str(n), "task_key": f"key {n}", "api_calls": calls, "failed_attempts": failed} | more
        for n, (calls, failed) in enumerate(paid)
    ]


def only_set(*groups):
    (results,) = result_sets(frame_of(row for group in groups for row in group), "play", "Your runs")
    return results


def variants(*groups):
    return only_set(*groups).variants
