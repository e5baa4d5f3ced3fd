"""What every world provides."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from htp_core.commitment import Environment, WorldBriefing
from htp_core.errors import InputError
from htp_core.files import Unusable
from htp_core.runs import Task
from htp_core.runs.events.episodes import Prior
from htp_core.worlds.engines.engine import Engine

UNREADABLE = "That is not one of this world's actions, or it uses a name that does not exist here."


@dataclass(frozen=True)
class Sizes:
    allowed: range
    """The last is the usual one."""
    generate: Callable[[int, int], Sequence[Task]]
    """The problems of a seed, in one size."""


@dataclass(frozen=True)
class World:
    title: str
    generate: Callable[[int], Sequence[Task]] | None
    """The problems of a seed, numbered from 1. None if they come only from files."""
    environment: Callable[[Task], Environment]
    """Only this sees the task's hidden part."""
    briefing: Callable[[Task], WorldBriefing]
    load: Callable[[Path], Sequence[Task | Unusable]] | None = None
    usual_folder: Callable[[], Path] | None = None
    """Set if `load` takes a folder too. It gives the place where users tend to have one."""
    rooms: Sizes | None = None
    engine: Engine | None = None
    """Someone else's program, which playing needs and viewing does not."""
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
    about: str = ""

    def check_engine(self) -> None:
        if problem := self.engine and self.engine.why_absent():
            raise InputError(problem)
