"""What every world provides."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from htp_core.commitment import Environment, WorldBriefing
from htp_core.errors import InputError
from htp_core.files import Unusable
from htp_core.runs import Task
from htp_core.runs.events.episodes import Prior

UNREADABLE = "That is not one of this world's actions, or it uses a name that does not exist here."


@dataclass(frozen=True)
class World:
    title: str
    generate: Callable[[int], Sequence[Task]]
    """The problems of a seed, numbered from 1."""
    environment: Callable[[Task], Environment]
    """Only this sees the task's hidden part."""
    briefing: Callable[[Task], WorldBriefing]
    load: Callable[[Path], Sequence[Task | Unusable]] | None = None
    check: Callable[[Task], None] = lambda task: None
    """Raises ValueError for a task that cannot be played, as one from an edited run file may be."""
    revealed: Callable[[Task], Environment] | None = None
    """The environment whose first observation tells everything."""
    priors: Callable[[Task, float, int], tuple[Prior, ...]] | None = None
    """What an agent is told, given the noise and the seed."""
    has_compass: bool = False
    """Whether a move names a direction, and so can lead to another room than it names."""
    prompts: tuple[str, ...] = ()
    board: str = "transcript"


def only_imported(task: Task) -> Environment:
    raise InputError(f"Episodes of {task.domain} can be imported and viewed, but not played.")
