"""Why the coin game refused an action, as far as its observations can tell."""

from htp_core.commitment import Action, Diagnosis, Knowledge, Refusal
from htp_core.phrases import shortened
from htp_core.worlds.textworld_coin.commands import way_of
from htp_core.worlds.textworld_coin.house import Walk, coin_in, has_door


def explain(refusal: Refusal) -> Diagnosis:
    action, sent = refusal.step.action, refusal.sent.strip()
    before, now = refusal.when_planned, refusal.when_refused
    if action.verb is None:
        return "PDDL", f"“{shortened(sent, 120)}” is not one of the game's commands."
    if sent != action.text:
        return "PDDL", f"“{shortened(sent, 120)}” is worded wrongly: the game takes only “{action.text}”."
    if not (why := _obstacle(action, now)):
        return None, f"“{sent}” was refused, and the observations do not show why."
    way = way_of(action)
    had_seen = before.has_seen(now.room) or bool(way and has_door(before, now.room, way))
    if had_seen and refusal.step.before == now.room:
        return "Known", f"“{sent}” was refused: {why}, as the agent had seen."
    return "Assumed", f"“{sent}” was a wrong guess about a room that the agent could not see when it planned: {why}."


def _obstacle(action: Action, now: Knowledge) -> str | None:
    walk, way = Walk(now), way_of(action)
    if action.verb == "take" and not now.holds(coin_in(now.room)):
        return f"the coin is not in the {now.room}"
    if way is None:
        return None
    if not walk.is_exit(way):
        return f"the {now.room} has a wall to the {way}"
    if action.verb == "move":
        return f"the door to the {way} was closed" if walk.is_shut(way) else None
    if not walk.is_door(way):
        return f"the way {way} has no door"
    if walk.is_shut(way) == (action.verb == "close"):
        return f"the door to the {way} was already {'closed' if walk.is_shut(way) else 'open'}"
    return None
