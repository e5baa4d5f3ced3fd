"""The commands that a reader is given, to make the runs that a table lacks."""

from collections.abc import Sequence

SOME_TASKS = "--count 20"


def plan_command(domain: str, tasks: str = SOME_TASKS, **flags: Sequence[object]) -> str:
    """One line, since shells differ in how they go on to the next."""
    repeated = "".join(f" --{flag} {value}" for flag, values in flags.items() for value in values)
    return f"htp plan {domain} {tasks} --model MODEL{repeated}"
