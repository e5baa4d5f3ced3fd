"""Small logs of our own writing, in each format of episodes."""

import json

ROOM = (
    "You are in the middle of a room. Looking quickly around you, you see a drawer 1, a microwave 1, and a shelf 1.\n"
    "Your task is to: put a hot mug in shelf."
)
TURNS = [
    ("go to drawer 1", "The drawer 1 is closed."),
    ("take mug 1 from drawer 1", "Nothing happens."),
    ("open drawer 1", "You open the drawer 1. The drawer 1 is open. In it, you see a mug 1, and a pen 2."),
    ("take mug 1 from drawer 1", "You pick up the mug 1 from the drawer 1."),
]
TRACE = "> think: I need a mug.\nOK.\n" + "".join(f"> {action}\n{seen}\n" for action, seen in TURNS)

KITCHEN = "You are in the kitchen. \nTo the South you see a closed wood door. To the West you see the hall. "
PDDL = "(define (domain d)) \n (define (problem p))"
FORMALIZER = f"""Observations: {KITCHEN}
taskDescription: Your task is to find the coin.
====Step 0====
----Larger Loop No. 0----
successful_actions: []
--Small Loop--: 0
Prompt: Action: move west
You are in the hall.
Generated df and pf:
 {PDDL}
Actions from solver(df, pf): None
--Small Loop--: 1
Prompt: Here is the error message: None; no goal
        Now modify the files.
Generated df and pf:
 {PDDL}
Actions from solver(df, pf): ['move west', 'move north']
Current action_queue: ['move west', 'move north']
> move west
 You are in the hall. \nTo the East you see the kitchen.
Current action_queue: ['move north']
> move north
 Unknown action: I'm not sure what you mean.
----Larger Loop No. 1----
successful_actions: []
--Small Loop--: 0
Prompt: Again.
Generated df and pf:
 {PDDL}
Actions from solver(df, pf): ['open door to south', 'move south']
Current action_queue: ['open door to south', 'move south']
> open door to south
 You open the wood door, revealing the cellar.
Current action_queue: ['move south']
Coin found!"""


def adapt(plans, trace="", **more):
    game = {"problem": ROOM, "trace": trace, "plans": plans, "reward": 0, **more}
    return json.dumps({"heat": {"game/1": game}, "overall": {"rate": 0}})


def line(**changes):
    steps = [{"action": action, "observation": seen} for action, seen in TURNS]
    return json.dumps({"opening": ROOM, "steps": steps} | changes)


def knowagent(name="game"):
    return json.dumps({"name": name, "result": False, "traj": f"{ROOM}\n" + TRACE.replace("think", "Think")})


def chat():
    messages = [{"role": "system", "content": "Act."}, {"role": "user", "content": ROOM}]
    for number, (action, seen) in enumerate(TURNS):
        thought = "Thought: I need a mug.\n" * (number == 0)
        messages += [
            {"role": "assistant", "content": f"{thought}Action: {action}"},
            {"role": "user", "content": f"Observation: {seen}"},
        ]
    return json.dumps(messages)
