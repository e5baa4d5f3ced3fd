"""The difference between two pieces of JSON data. `ui/player_feed.js` applies it.

[VALUE]                     the new value
{"in": {KEY: PATCH}}        a list or an object with these parts changed or added
{"length": N, "out": KEYS}  beside it: a list's new length, or the keys that an object has lost
"""

from typing import Any


def patch_between(old: Any, new: Any) -> Any:
    if isinstance(old, dict) and isinstance(new, dict):
        changed = {key: value for key, value in new.items() if key not in old or old[key] != value}
        if len(changed) < len(new) or any(isinstance(value, dict | list) for value in changed.values()):
            lost = [key for key in old if key not in new]
            parts = {key: patch_between(old.get(key), value) for key, value in changed.items()}
            # The order of keys is part of the data: the player draws in it.
            if [*(key for key in old if key in new), *(key for key in new if key not in old)] == list(new):
                return {"in": parts} | ({"out": lost} if lost else {})
    if isinstance(old, list) and isinstance(new, list) and old and new:
        places = [at for at, value in enumerate(new) if at >= len(old) or old[at] != value]
        if len(places) <= len(new) // 2 or isinstance(new[0], dict | list):
            parts = {str(at): patch_between(old[at] if at < len(old) else None, new[at]) for at in places}
            return {"in": parts, "length": len(new)}
    return [new]
