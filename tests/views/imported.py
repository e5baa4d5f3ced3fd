"""Small imported episodes, of our own writing, for the tests of what is drawn."""

import json
import tempfile
from pathlib import Path

from htp_core.importers.importer import Given
from htp_core.importers.importing import read_log
from tests.importers import logs

MUG_TO_THE_SHELF = [
    *logs.TURNS,
    ("go to microwave 1", "The microwave 1 is closed."),
    ("heat mug 1 with microwave 1", "You heat the mug 1 using the microwave 1."),
    ("go to shelf 1", "On the shelf 1, you see nothing."),
    ("put mug 1 in/on shelf 1", "You put the mug 1 in/on the shelf 1."),
]
REFUSED = ("open shelf 1", "Nothing happens.")
TO_THE_COIN = [
    ("move south", "You can't move there, the door is closed."),
    ("open door to south", "You open the wood door, revealing the living room."),
    (
        "move south",
        "You are in the living room. There is a coin. \n"
        "Through an open wood door, to the North you see the kitchen. To the East you see a closed glass door.",
    ),
    ("take coin", "You take the coin."),
]
DIVISIONS = [
    "put a hot mug in shelf. at depth 1, success: False",
    "['Get a mug', 'Heat it', 'Shelve it'] at depth 2 and logic AND",
    "Get a mug at depth 2, success: False",
    "['From a shelf', 'From a drawer'] at depth 3 and logic OR",
    "From a shelf at depth 3, success: False",
    "From a drawer at depth 3, success: True",
    "Heat it at depth 2, success: False",
]


def imported(text):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "log.txt")
        path.write_text(text, encoding="utf-8")
        (run,) = read_log(path, Given(answered_by="a model", credit="The data is by A. Author."))
    return run


def episode(turns, opening=logs.ROOM, **more):
    """A turn is an action, its observation, and optionally a thought and whether it was refused."""
    steps = [dict(zip(("action", "observation", "thought", "refused"), turn, strict=False)) for turn in turns]
    return imported(json.dumps({"opening": opening, "steps": steps, **more}))


def divided():
    return imported(logs.adapt(DIVISIONS, logs.TRACE[1:]))


def large_room():
    """54 receptacles, as many as the largest of ALFWorld's kitchens."""
    counts = {"cabinet": 26, "drawer": 12, "stoveburner": 4, "countertop": 3, "shelf": 3}
    counts |= dict.fromkeys(("coffeemachine", "fridge", "garbagecan", "microwave", "sinkbasin", "toaster"), 1)
    names = ", ".join(f"a {kind} {number + 1}" for kind, count in counts.items() for number in range(count))
    return f"Looking quickly around you, you see {names}.\nYour task is to: put a hot mug in shelf."


def long_episode(actions):
    def turn(number):
        place = f"cabinet {number % 26 + 1}"
        return REFUSED if number % 7 == 6 else (f"go to {place}", f"On the {place}, you see a cup {number % 26 + 1}.")

    return episode(map(turn, range(actions)), large_room())
