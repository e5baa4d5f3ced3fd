"""TextWorldExpress inside the child process. It starts a Java process, which ends when this one does."""

import os
import sys
from typing import Any


class Adapter:
    def __init__(self) -> None:
        os.environ.pop("TWX_DEBUG", None)  # it would open a debugger's port
        from textworld_express import TextWorldExpressEnv

        try:
            self._engine = TextWorldExpressEnv(envStepLimit=sys.maxsize)
        except ValueError as error:  # it found no port in Java's output
            raise RuntimeError("Java does not run. Check that `java -version` works") from error

    def load(self, game: dict[str, int]) -> dict[str, Any]:
        settings = f"numLocations={game['rooms']},includeDoors=1,numDistractorItems=0"
        observation, _ = self._engine.reset(seed=game["seed"], gameFold="train", gameName="coin", gameParams=settings)
        return {"observation": observation}

    def step(self, action: str) -> dict[str, Any]:
        observation, _, _, state = self._engine.step(action)
        return {"observation": observation, "won": bool(state["tasksuccess"])}
