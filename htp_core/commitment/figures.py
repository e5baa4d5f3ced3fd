"""The paper's counting, from a run's events alone. docs/strategies.md says what each figure means."""

from typing import get_args

from htp_core.runs import Run
from htp_core.runs.events.common import Answered
from htp_core.runs.events.episodes import Acted, AttemptFailed, Began, Cause, Formalized, Planned

_UNLOGGED = ("attempts", "path_length", "plans_on_unseen", "plans_on_priors", "mismatches")
"""They rest on our episode loop or on a true map, and an imported episode had neither."""


def episode_figures(run: Run) -> dict[str, int | None]:
    """What it takes a map to count is None in a world that has none."""
    began, plans, acted = run.last(Began), run.all(Planned), run.all(Acted)
    causes = [failure.cause for failure in run.all(AttemptFailed)]
    progress = [event for event in run.events if isinstance(event, Answered | Planned | AttemptFailed)]
    last_attempt_has_not_failed = bool(progress) and not isinstance(progress[-1], AttemptFailed)
    tokens, hidden = run.output_tokens, sum(answer.reasoning_tokens or 0 for answer in run.all(Answered))

    def on_a_map(count: int) -> int | None:
        return count if began is None or began.start else None

    figures = {
        "attempts": len(causes) + last_attempt_has_not_failed,
        "failed_attempts": len(causes),
        "steps": sum(action.accepted for action in acted),
        "path_length": began.path_length if began else 0,
        "plans": len(plans),
        "plans_on_unseen": on_a_map(sum(any(a.fact.kind == "connection" for a in plan.assumes) for plan in plans)),
        "plans_on_priors": on_a_map(sum(any(a.chance is not None for a in plan.assumes) for plan in plans)),
        "mismatches": on_a_map(sum(action.expected is not None for action in acted)),
        "revisions": sum(version.revision > 0 for version in run.all(Formalized)),
        **{f"failed_{cause.lower()}": on_a_map(causes.count(cause)) for cause in get_args(Cause)},
        "answer_tokens": None if tokens is None else max(tokens - hidden, 0),  # without hidden reasoning
    }
    return figures | dict.fromkeys(_UNLOGGED) | {"plans": len(plans) or None} if run.header.imported else figures
