"""Other people's agents, which we cannot play but know from their logs."""

from typing import NamedTuple

from htp_core.commitment.strategies import Strategy


class OtherAgent(NamedTuple):
    title: str
    traits: Strategy


def _planner(title: str, description: str) -> OtherAgent:
    return OtherAgent(title, Strategy("planner", "free", description))


OTHER_AGENTS = {
    "react": _planner("ReAct", "Writes one thought or one action a call."),
    "act": _planner("Act", "Writes one action a call, with no thoughts."),
    "adapt": _planner("ADaPT", "Tries a task, and divides it into sub-tasks if that fails."),
    "knowagent": _planner(
        "KnowAgent", "Writes a thought or an action in each call, and is told which actions may follow which."
    ),
    "chat": _planner("Chat agent", "Writes a thought and an action in each message."),
    "plangen": _planner("PlanGen", "Writes its next actions itself, and tries again after a refusal."),
    "pddlego+": OtherAgent(
        "PDDLego+", Strategy("formalizer", "free", "Writes PDDL for a solver, and revises it after an error.")
    ),
}
"""By the name that an importer gives as the strategy."""
