"""Why ALFWorld said "Nothing happens", as far as its observations can tell."""

import re

from htp_core.commitment import Action, Diagnosis, Knowledge, Refusal
from htp_core.phrases import shortened
from htp_core.worlds.alfworld.commands import APPLIANCES, Placing, Told, command, kind_of
from htp_core.worlds.alfworld.room import Room, lying, spot_of

_UNTOLD = "which no observation tells"
_SIGNS: tuple[tuple[Placing, re.Pattern[str]], ...] = (
    ("put", re.compile("You put the ")),
    ("move", re.compile("You move the ")),
    ("put", re.compile(r"You arrive at loc \d")),
    ("move", re.compile(r"You arrive at [a-z]+ \d")),
)


def explain(told: Told, refusal: Refusal) -> Diagnosis:
    action, sent = refusal.step.action, refusal.sent.strip()
    if action.verb is None:
        return "PDDL", f"“{shortened(sent, 120)}” is not one of ALFWorld's commands."
    placing = (told.placing or _placing_shown(refusal.when_refused)) if action.verb == "move" else "move"
    wordings: list[Placing] = [placing] if placing else ["put", "move"]
    exact = [command(action.verb, *action.names, placing=each).text for each in wordings]
    if sent not in exact:
        return "PDDL", f"“{shortened(sent, 120)}” is worded wrongly: the game takes only “{'” or “'.join(exact)}”."
    cause, why = _obstacle(told, action, refusal.when_planned, refusal.when_refused)
    if cause is None and placing is None:
        why += ", or this game words placing in the other way"
    return cause, f"“{sent}” was refused: {why}."


def _placing_shown(known: Knowledge) -> Placing | None:
    return next((placing for placing, sign in _SIGNS if any(map(sign.match, known.observations))), None)


def _obstacle(told: Told, action: Action, before: Knowledge, now: Knowledge) -> Diagnosis:
    if not action.names or action.verb == "slice":
        return None, "the observations do not show why"
    verb, item, name = action.verb, action.names[0], action.names[-1]
    is_receptacle = name in told.receptacles or now.place_of.get(name) == now.room
    if verb == "use" or (verb == "examine" and not is_receptacle):
        return _at_object(name, is_receptacle, before, now)
    if told.receptacles and not is_receptacle:
        is_object = name in now.place_of or name == now.holding
        return "Known", f"{name} is an object, and no receptacle" if is_object else f"the room has no {name}"
    if verb == "go":
        return _at_going(name, before, now)
    if verb in APPLIANCES and kind_of(name) != APPLIANCES[verb]:
        return "Known", f"only a {APPLIANCES[verb]} can {verb} things"
    if name not in spot_of(now, now.at):
        return "Location", f"the agent stood {_where(now)}, and not at {name}"
    if verb in ("open", "close"):
        return _at_door(verb == "open", name, before, now)
    if verb == "take" and now.holding:
        return "Known", f"the agent was already holding {now.holding}, and can hold only one thing"
    if verb not in ("take", "examine") and now.holding != item:
        return "Known", f"the agent was holding {now.holding or 'nothing'}, and not {item}"
    if verb in APPLIANCES:
        return None, f"the game does not let a {kind_of(item)} be {verb}ed, {_UNTOLD}"
    return _at_contents(verb == "take", item, name, before, now)


def _where(now: Knowledge) -> str:
    return f"at {now.at}" if now.at else "in the middle of the room"


def _at_going(name: str, before: Knowledge, now: Knowledge) -> Diagnosis:
    if name == now.at:
        return "Location", "the agent was already there"
    if name in spot_of(before, now.at):
        return "Location", f"the agent was already there, since {name} had been shown to share a spot with {now.at}"
    if now.at and name in now.place_of:
        return None, f"it seems that {name} shares a spot with {now.at}, where the agent stood; nothing had shown that"
    return None, "the observations do not show why"


def _at_door(opening: bool, name: str, before: Knowledge, now: Knowledge) -> Diagnosis:
    if name in now.openable:
        could_know = name in before.openable or name in now.open
        return "Known" if could_know else "Assumed", f"it was already {'open' if opening else 'closed'}"
    if before.has_seen(name):
        return "Known", f"{name} does not open, as the agent had seen"
    return "Assumed", f"the agent guessed that the unseen {name} {'opens' if opening else 'stood open'}"


def _at_contents(taking: bool, item: str, name: str, before: Knowledge, now: Knowledge) -> Diagnosis:
    room = Room(now)
    if room.is_shut(name):
        if name in before.openable:
            return "Known", f"{name} was closed, as the agent had seen"
        return "Assumed", f"the agent guessed that the unseen {name} needs no opening, and it was closed"
    if not taking:
        if not room.has_met(name):
            return "Assumed", f"the agent guessed that the unseen {name} was ready to take {item}"
        return None, f"the game lets no {kind_of(item)} go in or on a {kind_of(name)}, {_UNTOLD}"
    if (item, name) in room.lying:
        return None, f"the game does not let a {kind_of(item)} be picked up, {_UNTOLD}"
    if before.holds(lying(item, name)) is None:
        if not room.has_met(name):
            return "Assumed", f"the agent guessed that the unseen {name} was not closed, and held {item}"
        return "Assumed", f"the agent guessed that {item} was there"
    elsewhere = now.place_of.get(item)
    return "Known", f"the agent had seen that {item} was {f'at {elsewhere}' if elsewhere else 'not there'}"


def _at_object(name: str, is_receptacle: bool, before: Knowledge, now: Knowledge) -> Diagnosis:
    room, place = Room(now), now.place_of.get(name)
    if is_receptacle:
        return "Known", f"{name} is a receptacle, and only an object such as a lamp can be used"
    if name == now.holding or any((name, each) in room.lying for each in room.in_reach):
        return None, f"the game does not allow that with this {kind_of(name)}, {_UNTOLD}"
    if place and name in before.place_of:
        return "Location", f"the agent stood {_where(now)}, and {name} was at {place}"
    if now.at is None or before.has_seen(now.at):
        return "Known", f"the agent had seen no {name} where it stood, {_where(now)}"
    return "Assumed", f"the agent guessed that {name} was at {now.at}"
