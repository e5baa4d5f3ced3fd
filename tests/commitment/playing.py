"""Small problems, and episodes played in memory."""

import json
from types import SimpleNamespace

from htp_core.analysis.rows import row_of
from htp_core.commitment.settings import PlaySettings
from htp_core.models.rules import Rules
from htp_core.runs.events.common import RULES, Answered, Who
from htp_core.runs.kinds import engine, new_header
from htp_core.runs.replay import drive
from htp_core.runs.run import Run
from htp_core.worlds import WORLDS

# a - b - c
#     |
#     d - e
SIMULATED = ["coin", "household"]
MAP = {
    "rooms": ["a", "b", "c", "d", "e"],
    "start": "a",
    "coin": "e",
    "connections": [["a", "east", "b"], ["b", "east", "c"], ["b", "south", "d"], ["d", "east", "e"]],
    "priors": [["b", "south", "d", 0.87]],
}
HOUSE = {
    "rooms": ["hallway", "kitchen", "living room"],
    "connections": [["hallway", "kitchen"], ["hallway", "living room"]],
    "receptacles": [
        {"name": "shoe rack", "room": "hallway", "contents": ["boots"]},
        {"name": "fridge", "room": "kitchen", "opens": True, "contents": ["apple", "egg"]},
        {"name": "coffee table", "room": "living room"},
    ],
    "start": "hallway",
    "item": "apple",
    "target": "coffee table",
}


class Script:
    """Gives the replies in turn, and then pauses."""

    who = Who(kind="model", name="scripted")
    concurrency = 1

    def __init__(self, *replies):
        self._replies = iter(replies)

    def answer(self, question, prompt):
        reply = next(self._replies, None)
        if reply is None:
            return None
        return Answered(question=question.id, by=self.who, reply=reply, output_tokens=30, reasoning_tokens=20)


def load(folder, world, problem):
    path = folder / "problems.json"
    path.write_text(json.dumps(problem))
    return WORLDS[world].load(path)[0]


def start(task, strategy, answerer=None, **settings):
    header = new_header(task, PlaySettings(strategy=strategy, **settings), answerer.who if answerer else RULES)
    return drive(Run(header, ()), engine, answerer or Rules())


def play(task, strategy, answerer=None, **settings):
    return start(task, strategy, answerer, **settings).run


def figures_of(run):
    return SimpleNamespace(**row_of(run))
