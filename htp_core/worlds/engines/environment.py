"""An engine's game as an `Environment`. All that the agent learns is read from the text, as it is for a log."""

from abc import ABC, abstractmethod

from htp_core.commitment import Observer
from htp_core.runs.events.episodes import Acted, Began, Seen
from htp_core.worlds.engines.engine import Game


class EngineEnvironment(ABC):
    def __init__(self, game: Game, observer: Observer, reveal: bool) -> None:
        self._game, self._observer, self._reveal = game, observer, reveal
        self.solved = False

    def reset(self) -> Began:
        began = self._with_truth(self._observer.begin(self._game.reset().observation.strip()))
        self._game.reset()
        return began

    def step(self, action: str) -> Acted:
        reply = self._game.step(action)
        self.solved = reply.won
        acted = self._observer.after(action, reply.observation.strip())
        if not self._reveal:
            return acted
        seen = Seen(visited=acted.seen.visited, inspected=acted.seen.inspected, walls=acted.seen.walls)
        return acted.model_copy(update={"seen": seen})  # the rest was told at the start

    def close(self) -> None:
        self._game.close()

    @abstractmethod
    def _with_truth(self, began: Began) -> Began:
        """Adds the true map and the limit on attempts. If all is revealed, the agent is told that map too."""
