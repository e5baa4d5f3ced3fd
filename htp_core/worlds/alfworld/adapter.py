"""ALFWorld inside the child process, which runs in ALFWorld's own environment and imports nothing of ours."""

import os
from importlib.metadata import version
from typing import Any

_HIDDEN = ("inreceptacle", "receptacleatlocation", "openable")


class Adapter:
    def __init__(self) -> None:
        installed = version("textworld")
        if [int(part) for part in installed.split(".")[:2]] < [1, 8]:
            raise RuntimeError(f"TextWorld {installed} runs code from game files. Version 1.8 or later is needed")
        os.environ["ALFWORLD_DATA"] = os.environ["TMPDIR"]  # or importing it makes a folder in the user's home
        from alfworld.agents.environment.alfred_tw_env import AlfredDemangler
        from textworld import EnvInfos
        from textworld.envs import PddlEnv

        self._wanted = EnvInfos(won=True)
        self._engine = AlfredDemangler(PddlEnv(self._wanted))

    def load(self, game: dict[str, str]) -> dict[str, Any]:
        self._wanted.facts = True
        self._engine.load(game)
        state = self._engine.reset()
        self._wanted.facts = False  # they slow each step
        truth = [[fact.name, *(name.strip() for name in fact.names)] for fact in state.facts if fact.name in _HIDDEN]
        return {"observation": state.feedback, "truth": sorted(truth)}

    def step(self, action: str) -> dict[str, Any]:
        state, _, _ = self._engine.step(action)
        return {"observation": state.feedback, "won": bool(state.won)}
