"""Why an episode failed: a loop, the commonest cause of its failed attempts, or a limit."""

from collections import Counter
from collections.abc import Sequence

from htp_core.analysis.failures.failure import Failure
from htp_core.commitment.diagnosis import UNUSABLE
from htp_core.commitment.loops import Loop, loops_in
from htp_core.runs import Run
from htp_core.runs.events.episodes import Acted, AttemptFailed, Began, Cause, Formalized, Tried

LOOP, OUT_OF_STEPS = "Went round in a loop", "Ran out of steps"
ATTEMPT_LIMIT, STEP_LIMIT = "The limit on attempts", "The limit on steps"
SUBTASK, TOOK_AS_DONE, SHORT = "Failed at a sub-task", "Took the task as done", "Ended short of the goal"
BY_CAUSE: dict[Cause | None, str] = {
    "Assumed": "Assumed: a wrong guess",
    "Known": "Known: against what it knew",
    "Location": "Location: wrong about where it was",
    "PDDL": "PDDL: unreadable or unsolvable",
    None: "Refused actions, cause unknown",
}
_WITHOUT_PDDL: dict[Cause | None, str] = BY_CAUSE | {"PDDL": f"{UNUSABLE}: a misworded action, or no plan"}

_MOSTLY_LOOPS, _MANY_FAILED = 1 / 2, 1 / 3
"""Shares of an episode's actions. With less, a loop or a refusal that the agent got over is only a further kind."""


def episode_failure(run: Run) -> Failure:
    acted, causes = run.all(Acted), [each.cause for each in run.all(AttemptFailed)]
    loops, limit = loops_in(acted), _limit_reached(run, len(causes))
    commonest = [cause for cause, _ in Counter(reversed(causes)).most_common()]  # in a tie, the latest
    kinds = BY_CAUSE if run.last(Formalized) else _WITHOUT_PDDL
    also = (*(kinds[cause] for cause in commonest), *[LOOP] * bool(loops))
    last = next((e for e in reversed(run.events) if isinstance(e, Acted | AttemptFailed | Formalized | Tried)), None)

    if isinstance(last, Formalized) and not last.solved:
        return Failure(BY_CAUSE["PDDL"], limit, also)
    if _is_stuck(loops, acted):
        return Failure(LOOP, limit, also, "loop")
    ended_on_one = limit == ATTEMPT_LIMIT or (limit is None and isinstance(last, AttemptFailed))
    if causes and (ended_on_one or len(causes) >= _MANY_FAILED * len(acted)):
        return Failure(kinds[commonest[0]], limit, also, commonest[0] or "refused")
    if isinstance(last, Tried):
        return Failure(TOOK_AS_DONE if last.success else SUBTASK, limit, also, "last try")
    return Failure(OUT_OF_STEPS if limit == STEP_LIMIT else SHORT, limit, also)


def _limit_reached(run: Run, failed_attempts: int) -> str | None:
    """Our own loop fails an episode only at one of its two limits. Of another's, its importer may tell."""
    began, ending = run.last(Began), run.finished
    if ending and ending.ran_out_of:
        return STEP_LIMIT if ending.ran_out_of == "steps" else ATTEMPT_LIMIT
    if run.header.imported or not began:
        return None
    return ATTEMPT_LIMIT if failed_attempts >= (began.attempt_limit or 1) else STEP_LIMIT


def _is_stuck(loops: Sequence[Loop], acted: Sequence[Acted]) -> bool:
    looping = sum(loop.end - loop.start for loop in loops)
    return bool(loops) and (loops[-1].end == len(acted) or looping >= _MOSTLY_LOOPS * len(acted))
