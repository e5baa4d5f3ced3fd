"""Write the rule-based runs in sample_runs/plans anew: `python scripts/rule_based_samples.py`."""

from htp_core.experiments.tasks import generator_of
from htp_core.locations import SAMPLES
from htp_core.methods.settings import PlanSettings
from htp_core.models.manual import manual_answer
from htp_core.models.rules import Rules
from htp_core.runs import replay
from htp_core.runs.events.common import RULES
from htp_core.runs.kinds import engine, new_header
from htp_core.runs.run import Run
from htp_core.runs.writing import save_run

SEED = 0


def planned(domain: str, number: int, size: int, settings: PlanSettings) -> Run:
    header = new_header(generator_of(domain)(SEED, number, size), settings, RULES, SEED)
    return replay.drive(Run(header, ()), engine, Rules()).run


def first_losing_fork(parent: Run) -> Run:
    """The parent with its first question answered by the first click that loses the task."""
    menu = replay.question_at(parent, engine, 1).question.menu
    assert menu is not None
    answers = (manual_answer("", menu().reply([option]), "a scripted click") for option in menu().options([]))
    forks = (replay.drive(replay.fork(parent, engine, 1, a, RULES), engine, Rules()).run for a in answers)
    return next(fork for fork in forks if not fork.success)


def main() -> None:
    blocks = planned("blocksworld", 2, 5, PlanSettings())
    samples = {
        "rules-trip-width-1": planned("trip", 38, 5, PlanSettings(width=1)),
        "rules-trip-width-2": planned("trip", 38, 5, PlanSettings(width=2)),
        "rules-blocks": blocks,
        "rules-blocks-fork": first_losing_fork(blocks),
    }
    for name, run in samples.items():
        save_run(run, SAMPLES / "plans" / f"{name}.jsonl.gz")


if __name__ == "__main__":
    main()
