"""The paper's counting, from a run's events alone."""

from dataclasses import dataclass
from typing import get_args

from htp_core.runs.events.common import Answered
from htp_core.runs.events.episodes import Acted, AttemptFailed, Began, Cause, Formalized, Planned
from htp_core.runs.run import Run


@dataclass(frozen=True)
class EpisodeFigures:
    success: bool
    attempts: int
    failed_attempts: int
    api_calls: int
    output_tokens: int | None
    """Without hidden reasoning. None if unknown."""
    steps: int
    """Accepted actions."""
    path_length: int | None
    """None, like each figure that takes a map to count, in a world that has none."""
    failures: dict[Cause, int | None]
    """By cause. All four are present."""
    plans: int
    plans_on_unseen: int | None
    """Plans that rely on a connection that the agent had not seen."""
    plans_on_priors: int | None
    """Plans that rely on an unseen connection that one of the priors states."""
    mismatches: int | None
    revisions: int


def episode_figures(run: Run) -> EpisodeFigures:
    began, plans, acted = run.last(Began), run.all(Planned), run.all(Acted)
    causes = [failure.cause for failure in run.all(AttemptFailed)]
    progress = [event for event in run.events if isinstance(event, Answered | Planned | AttemptFailed)]
    last_attempt_has_not_failed = bool(progress) and not isinstance(progress[-1], AttemptFailed)
    tokens = run.output_tokens
    hidden = sum(answer.reasoning_tokens or 0 for answer in run.all(Answered))

    def on_a_map(count: int) -> int | None:
        return count if began is None or began.rooms else None

    return EpisodeFigures(
        success=bool(run.success),
        attempts=len(causes) + last_attempt_has_not_failed,
        failed_attempts=len(causes),
        api_calls=run.api_calls,
        output_tokens=None if tokens is None else max(tokens - hidden, 0),
        steps=sum(action.accepted for action in acted),
        path_length=began.path_length if began else 0,
        failures={cause: on_a_map(causes.count(cause)) for cause in get_args(Cause)},
        plans=len(plans),
        plans_on_unseen=on_a_map(sum(any(a.fact.kind == "connection" for a in plan.assumes) for plan in plans)),
        plans_on_priors=on_a_map(sum(any(a.chance is not None for a in plan.assumes) for plan in plans)),
        mismatches=on_a_map(sum(action.expected is not None for action in acted)),
        revisions=sum(version.revision > 0 for version in run.all(Formalized)),
    )
