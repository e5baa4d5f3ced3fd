"""The benchmark's rules for ending a run with no plan. Each gives its reason, or None."""

from htp_core.methods.react.actions import Action
from htp_core.methods.react.memory import Memory

REPEATS = 3
FAILURES = 3
HISTORY_TOKENS = 30_000
PLANNING_TOKENS = 12_000
CHARACTERS_A_TOKEN = 4
"""An estimate, so that a run stops at the same place whoever answers."""


def stuck(memory: Memory, action: Action) -> str | None:
    if sum(action.is_same(turn.move.action) for turn in memory.turns[1 - REPEATS :]) == REPEATS - 1:
        return f"The agent chose the same action {REPEATS} times in a row."
    if memory.failures[action.name] >= FAILURES:
        kind = action.name or "an action that does not exist"
        return f"The agent tried {kind} again after {FAILURES} such failures."
    return None


def history_too_long(prompt: str) -> str | None:
    return _too_long("The agent's history", prompt, HISTORY_TOKENS)


def notebook_too_long(prompt: str) -> str | None:
    return _too_long("The planner's prompt", prompt, PLANNING_TOKENS)


def _too_long(what: str, prompt: str, most: int) -> str | None:
    tokens = -(-len(prompt) // CHARACTERS_A_TOKEN)
    return f"{what} has about {tokens:,} tokens, over the limit of {most:,}." if tokens > most else None
