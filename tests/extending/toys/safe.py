"""A safe with a hidden code. It has no rooms, no map, no PDDL, no menus and no rule-based answers."""

from htp_core.commitment import WorldBriefing
from htp_core.runs import Task
from htp_core.runs.events.episodes import Acted, Began
from htp_core.worlds.world import World


class Safe:
    solved = False

    def __init__(self, task):
        self.code = task.hidden["code"]

    def reset(self):
        return Began(goal="open the safe", observation="The safe is shut. A note lies on it.", attempt_limit=3)

    def step(self, action):
        self.solved = action == f"dial {self.code}"
        if action == "read note":
            return Acted(action=action, accepted=True, observation=f"The note says {self.code}.")
        return Acted(action=action, accepted=self.solved, observation="It opens." if self.solved else "It stays shut.")


def generate(seed):
    return [
        Task(domain="safe", id=str(n), query="Open the safe.", hidden={"code": 40 + seed + n}, source=f"seed {seed}")
        for n in (1, 2, 3)
    ]


SAFE = World("The safe", generate, Safe, lambda task: WorldBriefing("You can: read note; dial NUMBER."))
