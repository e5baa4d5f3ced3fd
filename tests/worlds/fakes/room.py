"""One room that answers in ALFWorld's forms. The actions "crash" and "hang" do what they say."""

import json
import os
import re
import time


def listed(names):
    return ", ".join(f"a {name}" for name in names) or "nothing"


class Adapter:
    def load(self, game):
        print("Engines print.")
        told = json.loads(game["pddl_domain"])
        self.room, self.goal, self.is_old = told["room"], told["goal"], "in/on" in game["grammar"]
        self.spots = {name: each.get("spot", name) for name, each in self.room.items()}
        self.spot, self.held, self.open, self.done = None, None, set(), set()
        truth = [["receptacleatlocation", name, spot] for name, spot in self.spots.items()]
        truth += [["openable", name] for name, each in self.room.items() if each.get("opens")]
        truth += [["inreceptacle", item, name] for name, each in self.room.items() for item in each["holds"]]
        task = re.search(r'Your task[^"]*', game["grammar"])[0]
        return {"observation": f"Looking quickly around you, you see {listed(self.room)}.\n\n{task}", "truth": truth}

    def step(self, action):
        if action == "crash":
            os._exit(3)
        if action == "hang":
            time.sleep(600)
        return {"observation": self.answer(action) or "Nothing happens.", "won": self.won()}

    def here(self):
        return [name for name, spot in self.spots.items() if spot == self.spot]

    def shut(self, name):
        return self.room[name].get("opens") and name not in self.open

    def view(self, name):
        if self.shut(name):
            return f"The {name} is closed."
        lead = f"The {name} is open. In it," if name in self.open else f"On the {name},"
        return f"{lead} you see {listed(self.room[name]['holds'])}."

    def answer(self, action):
        name, held = action.removeprefix("go to "), self.held
        if action.startswith("go to ") and name in self.room and name not in self.here():
            self.spot = self.spots[name]
            return f"You arrive at {'loc 7' if self.is_old else name}. {self.view(name)}"
        if action == "look" and self.spot:
            return f"You are facing the {', and '.join(self.here())}. Next to it, you see nothing."
        for name in self.here():
            holds = self.room[name]["holds"]
            if action == f"examine {name}":
                return self.view(name)
            if action == f"open {name}" and self.shut(name):
                self.open.add(name)
                return f"You open the {name}. {self.view(name)}"
            for verb, kind in ("heat", "microwave"), ("cool", "fridge"), ("clean", "sinkbasin"):
                if action == f"{verb} {held} with {name}" and name.startswith(kind):
                    self.done.add((verb, held))
                    return f"You {verb} the {held} using the {name}."
            verb, word = ("put", "in/on") if self.is_old else ("move", "to")
            if action == f"{verb} {held} {word} {name}" and not self.shut(name):
                holds.append(held)
                self.held = None
                return f"You {verb} the {held} {word} the {name}."
            for item in () if self.shut(name) else holds:
                if action == f"take {item} from {name}" and not held and "lamp" not in item:
                    self.held = holds.pop(holds.index(item))
                    return f"You pick up the {item} from the {name}."
                if action == f"use {item}" and "lamp" in item:
                    self.done.add(("use", item))
                    return f"You turn on the {item}."
        return None

    def won(self):
        goal = self.goal

        def fits(item):
            return item.startswith(goal["item"]) and ("state" not in goal or (goal["state"], item) in self.done)

        if lamp := goal.get("lamp"):
            near = any(lamp in self.room[name]["holds"] for name in self.here())
            return near and ("use", lamp) in self.done and fits(self.held or "")
        targets = [each["holds"] for name, each in self.room.items() if name.startswith(goal["target"])]
        return any(sum(map(fits, holds)) >= goal.get("count", 1) for holds in targets)
