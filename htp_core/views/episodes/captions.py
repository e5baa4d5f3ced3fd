"""One plain sentence for each step of an episode."""

from htp_core.commitment import Knowledge
from htp_core.commitment.diagnosis import UNUSABLE, cause_name
from htp_core.phrases import counted, listed, shortened
from htp_core.runs import Run
from htp_core.runs.events.common import Finished
from htp_core.runs.events.episodes import Acted, AttemptFailed, Began, Formalized, Planned, Restarted
from htp_core.runs.events.planning import Expanded
from htp_core.views.payload import calls_of

CAUSES: dict[str | None, str] = {
    "Assumed": "a wrong guess",
    "Known": "it could have known better",
    "Location": "it lost track of where it is",
    "PDDL": "no usable plan",
    UNUSABLE: "a misworded action, or no plan to carry out",
}
_TREATS = {"hot": "heats", "cool": "cools", "clean": "cleans", "sliced": "slices", "on": "turns on"}


def began(event: Began, complete: bool) -> str:
    sight = "it is told the whole map" if complete else "it sees only the room that it is in"
    return f"The agent starts in {event.start} and must {event.goal}; {sight}."


def began_unbriefed(event: Began, complete: bool) -> str:
    """For an agent that is told of no place before it sees it."""
    goal = shortened(event.goal, 160).rstrip(".")
    if places := sum(fact.kind == "receptacle" for fact in event.seen.facts):
        sight = "it is told what lies in each" if complete else "it sees what lies in one only by going there"
        return f"The agent must {goal}. The room has {counted(places, 'receptacle')}; {sight}."
    return began(event.model_copy(update={"goal": goal, "start": f"the {event.start}"}), complete)


def formalized(event: Formalized, source: str) -> str:
    writes = "revises the PDDL" if event.revision else "describes the world in PDDL, a solver's language"
    if event.solved:
        return f"{source} {writes}, and the solver finds a plan in it."
    why = shortened(event.message.partition(". ")[0].rstrip("."), 80)
    return f"{source} {writes}, and the solver finds no plan in it{f': “{why}”' * bool(why)}."


def planned(event: Planned, source: str, names_rooms: bool = True) -> str:
    """`source` is who plans, such as "Call 2". A log does not tell what a plan aims at, or what it assumes."""
    plan = f"{source} plans {counted(len(event.actions), 'action')}"
    if event.aim is None and not event.assumes:
        return (
            f"{plan}: {listed([f'“{shortened(each, 40)}”' for each in event.actions], 3)}."
            if event.actions
            else f"{plan}."
        )
    subgoal = f"as far as {event.path[-1]}" if len(event.path) > 1 else "within this room"
    plan += " to the goal" if event.aim == "goal" else f" {subgoal if names_rooms else 'to a subgoal'}"
    if not (guesses := len(event.assumes) + (event.unsure or 0)):
        return f"{plan}, using only what is known."
    priors = sum(assumption.chance is not None for assumption in event.assumes)
    backing = f"; {priors} of them {'is a prior' if priors == 1 else 'are priors'}, with a stated chance"
    if priors == guesses:
        backing = f", {'a prior' if priors == 1 else 'all priors'} with a stated chance"
    return f"{plan}, resting on {counted(guesses, 'guess', 'guesses')}{backing if priors else ''}."


def acted(event: Acted, before: Knowledge, observed: bool = False, wanted: str = "") -> str:
    """`wanted` is the kind of object that the goal is about, which is named first among the finds."""
    action = f"“{shortened(event.action, 50)}”"
    if not event.accepted:
        return f"{action} is rejected: {_continued(event.observation)}"
    if event.room != before.room:
        return _entered(event, before) if observed and not event.expected else _moved(event, before)
    if event.holding != before.holding:
        source = f" from the {event.at}" if event.at else ""
        return (
            f"It takes the {event.holding}{source}."
            if event.holding
            else f"It puts the {before.holding} down{f' at the {event.at}' if event.at else ''}."
        )
    for thing, states in (event.states or {}).items():
        if new := [state for state in states if state not in before.states.get(thing, ()) and state in _TREATS]:
            return f"It {_TREATS[new[0]]} the {thing}."
    if door := _handled_door(event, before):
        return door
    items = [fact.subject for fact in event.seen.facts if fact.kind == "item"]
    items.sort(key=lambda item: item.rpartition(" ")[0] != wanted if wanted else False)
    finds = f" and finds {listed(items) or 'nothing'}" if event.seen.inspected else ""
    if event.at and event.at != before.at and not event.action.startswith(("open", "close", "examine")):
        shut = event.at in before.openable + event.seen.closed and event.at not in event.open
        again = ", where it has looked before" if observed and event.at in before.inspected else ""
        return f"It goes to the {event.at}{', which is closed' if shut else finds or again}."
    if event.at and event.open != before.open:
        return f"It {'opens' if event.at in event.open else 'closes'} the {event.at}{finds}."
    if finds:
        return f"It looks at the {event.seen.inspected}{finds}."
    if spot := next((spot for spot in event.seen.spots if spot.complete), None):
        only = "only " * (len(spot.receptacles) == 1)
        return f"It looks around, and learns that from here it reaches {only}{listed(list(spot.receptacles))}."
    if not event.observation:
        return f"It tries {action}, and no answer of the world is recorded."
    return f"{action} is accepted, and {'changes nothing in the picture' if observed else 'shows nothing new'}."


def refused(event: Acted, failure: AttemptFailed | None, run: Run) -> str:
    """In a log each refused action is a failed attempt, and one step tells both."""
    action = f"“{shortened(event.action, 70)}” is refused"
    if not failure:
        return f"{action}: “{shortened(event.observation, 120)}”" if event.observation else f"{action}."
    reason = shortened(failure.reason, 220)
    told = reason if reason.startswith("“") else f"{action}. {reason}"
    cause = cause_name(failure.cause, run)
    return f"{told} Cause: “{cause}” ({CAUSES[cause]})." if cause else told


def failed(event: AttemptFailed, run: Run) -> str:
    cause = f" as “{name}” ({CAUSES[name]})" if (name := cause_name(event.cause, run)) else ""
    return f"Attempt {event.attempt} fails{cause}: {_continued(event.reason)}"


def restarted(event: Restarted) -> str:
    again = f", and {counted(event.replayed, 'earlier action is', 'earlier actions are')} played again unseen"
    undone = f" That takes back {counted(event.undone, 'action')}." if event.undone else ""
    return f"The game is reset{again if event.replayed else ' to its start'}.{undone}"


def divided(event: Expanded, label: str) -> str:
    task = f"“{shortened(label, 100)}”"
    if len(event.branches) > 1:
        return f"{task} is divided into {len(event.branches)} alternatives, of which one is enough."
    if not event.branches:
        return f"It finds no way to divide {task}."
    parts = len(event.branches[0].children)
    return f"{task} is divided into {counted(parts, 'sub-task')}{', which must all be done' * (parts > 1)}."


def finished(event: Finished, run: Run) -> str:
    failures = counted(len(run.all(AttemptFailed)), "failed attempt")
    if run.header.imported:
        calls = "its calls are unknown" if run.api_calls is None else ""
        return f"{event.reason} In all: {f'{failures}; {calls}' if calls else f'{calls_of(run)} and {failures}'}."
    cost = f"{calls_of(run)} and {failures}"
    return (
        f"The goal is reached, for {cost}."
        if event.success
        else f"It ends unsolved after {cost}: {_continued(event.reason)}"
    )


def _entered(event: Acted, before: Knowledge) -> str:
    way = before.exits.get(before.room, {}).get(event.room)
    move = f"It goes {f'{way} ' if way else ''}to the {event.room}"
    if not event.seen.visited:
        return f"{move}, where it has been before."
    return f"{move} and sees {listed(_sights(event)) or 'no new way on'}."


def _sights(event: Acted) -> list[str]:
    seen = event.seen
    shut = sum(door.room == event.room and door.side not in event.open for door in seen.doors)
    return [
        *(f"the {fact.subject}" for fact in seen.facts if fact.kind == "item"),
        *(f"the {fact.subject} to the {fact.direction}" for fact in seen.facts if fact.direction),
        *[counted(shut, "closed door") if shut > 1 else "a closed door"] * (shut > 0),
    ]


def _handled_door(event: Acted, before: Knowledge) -> str:
    changed = set(event.open) ^ set(before.open)
    for door in before.doors + event.seen.doors:
        if door.room == event.room and door.side in changed:
            behind = "".join(f", and sees the {fact.subject}" for fact in event.seen.facts[:1] if fact.direction)
            verb = "opens" if door.side in event.open else "closes"
            return f"It {verb} the {door.name} to the {door.direction}{behind}."
    return ""


def _moved(event: Acted, before: Knowledge) -> str:
    way = before.exits.get(before.room, {}).get(event.room)
    if event.expected:
        return f"Direction mismatch: it goes {way} for {event.expected}, but that way leads to {event.room}."
    move = f"It goes {f'{way} ' if way else ''}to {event.room}"
    onward = [fact.subject for fact in event.seen.facts if fact.kind == "connection"]
    if onward:
        return f"{move} and sees {'a way' if len(onward) == 1 else 'ways'} on to {listed(onward)}."
    if not event.seen.visited:
        return f"{move}, where it has been before."
    return f"{move}." if before.complete else f"{move} and sees no new way on."


def _continued(sentence: str) -> str:
    """A sentence as the second half of another. Only the engine's own openings lose their capital: a name keeps it."""
    opening = sentence.partition(" ")[0]
    return sentence[0].lower() + sentence[1:] if opening in ("The", "There", "That", "You") else sentence
