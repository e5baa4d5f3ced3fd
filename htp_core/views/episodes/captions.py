"""One plain sentence for each step of an episode."""

from htp_core.commitment import Knowledge
from htp_core.phrases import counted, listed, shortened
from htp_core.runs.events.common import Finished
from htp_core.runs.events.episodes import Acted, AttemptFailed, Began, Cause, Formalized, Planned

CAUSES: dict[Cause | None, str] = {
    "Assumed": "a wrong guess",
    "Known": "it could have known better",
    "Location": "it lost track of where it is",
    "PDDL": "no usable plan",
}


def began(event: Began, complete: bool) -> str:
    sight = "it is told the whole map" if complete else "it sees only the room that it is in"
    return f"The agent starts in {event.start} and must {event.goal}; {sight}."


def formalized(event: Formalized, call: int) -> str:
    writes = "revises the PDDL" if event.revision else "describes the world in PDDL, a solver's language"
    return f"Call {call} {writes}, and the solver finds {'a' if event.solved else 'no'} plan in it."


def planned(event: Planned, source: str) -> str:
    """`source` is who plans, such as "Call 2"."""
    subgoal = f"as far as {event.path[-1]}" if len(event.path) > 1 else "within this room"
    plan = f"{source} plans {counted(len(event.actions), 'action')} {'to the goal' if event.aim == 'goal' else subgoal}"
    if not event.assumes:
        return f"{plan}, using only what is known."
    priors = sum(assumption.chance is not None for assumption in event.assumes)
    backing = f"; {priors} of them {'is a prior' if priors == 1 else 'are priors'}, with a stated chance"
    if priors == len(event.assumes):
        backing = f", {'a prior' if priors == 1 else 'all priors'} with a stated chance"
    return f"{plan}, resting on {counted(len(event.assumes), 'guess', 'guesses')}{backing if priors else ''}."


def acted(event: Acted, before: Knowledge) -> str:
    if not event.accepted:
        return f"“{shortened(event.action, 50)}” is rejected: {_continued(event.observation)}"
    if event.room != before.room:
        return _moved(event, before)
    if event.holding != before.holding:
        source = f" from the {event.at}" if event.at else ""
        return (
            f"It takes the {event.holding}{source}."
            if event.holding
            else f"It puts the {before.holding} down at the {event.at}."
        )
    items = listed([fact.subject for fact in event.seen.facts if fact.kind == "item"]) or "nothing"
    finds = f" and finds {items}" if event.seen.inspected else ""
    if event.open != before.open:
        return f"It {'opens' if event.at in event.open else 'closes'} the {event.at}{finds}."
    if event.at and event.at != before.at:
        shut = event.at in before.openable and event.at not in event.open
        return f"It goes to the {event.at}{', which is closed' if shut else finds}."
    return f"“{shortened(event.action, 50)}” is accepted, and shows nothing new."


def failed(event: AttemptFailed) -> str:
    return f"Attempt {event.attempt} fails as “{event.cause}” ({CAUSES[event.cause]}): {_continued(event.reason)}"


def finished(event: Finished, calls: int, failures: int) -> str:
    cost = f"{counted(calls, 'call')} and {counted(failures, 'failed attempt')}"
    return (
        f"The goal is reached, for {cost}."
        if event.success
        else f"It ends unsolved after {cost}: {_continued(event.reason)}"
    )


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
