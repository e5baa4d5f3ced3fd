"""A node of LATS, and the trajectory of thoughts, steps and observations that leads to it."""

from dataclasses import dataclass
from typing import NamedTuple

from htp_core.methods.feedback import Observation
from htp_core.methods.htp.excerpts import WORK_CHARACTERS, latest
from htp_core.methods.mcts.tree import Node
from htp_core.methods.method import Plan


@dataclass(eq=False, kw_only=True)
class LatsNode(Node):
    thought: str = ""
    observation: Observation | None = None
    grade: int = 0
    """From 1 to 10, once the model has given one."""
    value: float = 0
    reward: float = 0
    """Of a finished plan."""
    failure: str = ""
    """How the trajectory failed here, if it did."""
    out_of_depth: bool = False
    """Whether a rollout was cut off here."""
    checked_plan: Plan | None = None

    @property
    def refused(self) -> bool:
        return self.observation is not None and self.observation.refused

    @property
    def is_final(self) -> bool:
        return self.finished or self.refused

    @property
    def succeeded(self) -> bool:
        return self.finished and self.reward == 1

    def trajectory(self, most: int = WORK_CHARACTERS) -> str:
        lines = []
        for number, node in enumerate(self.path[1:], 1):
            parts = {
                "Thought": node.thought,
                "Step": node.step,
                "Observation": node.observation and node.observation.text,
            }
            lines += [f"{name} {number}: {text}" for name, text in parts.items() if text]
        return "\n".join(latest(lines, most)) or "None yet."


class Reflection(NamedTuple):
    failed: LatsNode
    text: str
    """Empty if no reply could be read."""
