"""The step of the player at which a failed run went wrong."""

from htp_core.analysis.failures import failure_of
from htp_core.runs import Run
from htp_core.views.payload import story_of


def failure_step(run: Run) -> tuple[int, str]:
    """Its number and its caption. A failure that no one step shows, such as running out of steps, has the last."""
    story, failure = story_of(run), failure_of(run)
    step = story.faults.get(failure.fault if failure else "", len(story.steps) - 1)
    return step, story.steps[step].caption
