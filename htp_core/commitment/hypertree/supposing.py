"""What the agent would know if a plan had gone a certain way. Rules and the menu write later alternatives from it."""

from collections.abc import Sequence
from dataclasses import replace

from htp_core.commitment.knowledge import Knowledge
from htp_core.commitment.world import Step
from htp_core.runs.events.episodes import Acted, Fact


def is_guess(step: Step, known: Knowledge) -> bool:
    return step.needs is not None and known.holds(step.needs) is None


def if_it_held(known: Knowledge, fact: Fact) -> Knowledge:
    return known if known.holds(fact) else replace(known, facts=(*known.facts, fact))


def if_done(known: Knowledge, steps: Sequence[Step]) -> Knowledge:
    """All that the steps need has held, and they have shown nothing else."""
    for step in steps:
        known = if_it_held(known, step.needs) if step.needs else known
        verb, names = step.action.verb, step.action.names
        receptacles = {fact.subject for fact in known.facts if fact.kind == "receptacle"}
        stays_at = known.at if step.after == known.room else None
        at = names[-1] if names and names[-1] in receptacles else stays_at
        holding = names[0] if verb == "take" and names else None if verb == "move" else known.holding
        opened = (*known.open, at) if verb == "open" and at else known.open
        acted = Acted(action="", accepted=True, observation="", room=step.after, at=at, holding=holding, open=opened)
        known = replace(known.after(acted), states=known.states)
    return known


def if_wrong(known: Knowledge, steps: Sequence[Step], index: int) -> Knowledge | None:
    """The steps went well up to a guess, whose place then showed nothing new. None if that place has no name yet."""
    fact = steps[index].needs
    if not fact or not all(step.before for step in steps[: index + 1]):
        return None
    known = if_done(known, steps[:index])
    if fact.kind == "item" and fact.place != known.room:
        return replace(known, inspected=(*known.inspected, fact.place))
    return replace(known, visited=(*known.visited, fact.place))
