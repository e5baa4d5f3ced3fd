"""Five rooms that answer in the forms of TextWorldExpress. Four lie in a ring. The seed chooses the coin's room."""

CELLS = {"kitchen": 0, "pantry": -1j, "garden": 1 - 1j, "hall": 1, "box room": 2}
DOORS = [{"kitchen", "pantry"}, {"kitchen", "hall"}, {"hall", "box room"}]
WAYS = {"north": -1j, "east": 1, "south": 1j, "west": -1}


class Adapter:
    def load(self, game):
        self.room, self.closed, self.coin = "kitchen", list(DOORS), list(CELLS)[-1 - game["seed"] % len(CELLS)]
        return {"observation": self.view()}

    def exits(self):
        return {way: room for way in WAYS for room in CELLS if CELLS[room] == CELLS[self.room] + WAYS[way]}

    def view(self):
        text = f"You are in the {self.room}. {'There is also a coin. ' * (self.room == self.coin)}\n"
        for way, room in self.exits().items():
            lead = "Through an open oak door, to" if {self.room, room} in DOORS else "To"
            closed = f"To the {way.title()} you see a closed oak door. "
            text += closed if {self.room, room} in self.closed else f"{lead} the {way.title()} you see the {room}. "
        return text

    def step(self, action):
        if action == "take coin" and self.room == self.coin:
            return {"observation": "You take the coin.", "won": True}
        for way, room in self.exits().items():
            if action == f"move {way}":
                if {self.room, room} in self.closed:
                    return {"observation": "You can't move there, the door is closed."}
                self.room = room
                return {"observation": self.view()}
            if action == f"open door to {way}" and {self.room, room} in self.closed:
                self.closed.remove({self.room, room})
                return {"observation": f"You open the oak door, revealing the {room}."}
        return {"observation": "Unknown action: I'm not sure what you mean."}
