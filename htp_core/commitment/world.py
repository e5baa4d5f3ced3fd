"""What the episode loop needs of a world: an environment that holds the truth, and a briefing that holds none of it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Protocol

from htp_core.commitment.knowledge import Knowledge
from htp_core.runs.events.episodes import Acted, Began, Cause, Fact, Prior


@dataclass(frozen=True)
class Action:
    text: str
    verb: str | None = None
    """None if the text could not be read as an action."""
    names: tuple[str, ...] = ()


@dataclass(frozen=True)
class Step:
    """An action as its plan sees it, supposing that all the actions before it worked."""

    action: Action
    before: str = ""
    after: str = ""
    """The rooms that the plan expects to be in."""
    needs: Fact | None = None
    lost: str | None = None
    """A sentence, if the action starts from somewhere that the plan has not led to."""
    blind: bool = False
    """It guesses whether an unseen receptacle opens, or that two receptacles stand apart."""
    wins: bool = False
    places: Sequence[str] | None = None
    """What to click on the map for it, where that is not the place that the action names."""


@dataclass(frozen=True)
class Refusal:
    """An action that an engine refused without saying why."""

    sent: str
    step: Step
    when_planned: Knowledge
    when_refused: Knowledge


Diagnosis = tuple[Cause | None, str]
"""The cause, or None if the agent could not have known; and one plain sentence."""

Route = list[tuple[Action, float]]
"""Actions that would reach the goal, each with its chance of working if those before it did. Known ones have 1."""

Baseline = Callable[[Knowledge, Random], list[Action]]
Choices = Callable[[Knowledge, Sequence[Step]], list[Action]]


class Environment(Protocol):
    """Text in and text out. A world with a map also says, in each event, what its text shows of the rooms."""

    @property
    def solved(self) -> bool: ...

    def reset(self) -> Began: ...

    def step(self, action: str, /) -> Acted: ...


class Observer(Protocol):
    """Reads what an outside engine's text shows, for a game that is being played and for a log of one alike."""

    def begin(self, opening: str, /) -> Began: ...

    def after(self, action: str, observation: str, /) -> Acted: ...


@dataclass(frozen=True)
class Pddl:
    action_heads: str
    """The actions that a formalizer's domain must have."""
    read: Callable[[str], Action]
    """A solver's actions may carry parameters of the formalizer's own, which are passed over."""
    write: Callable[[Knowledge, Sequence[Step]], tuple[str, str]] | None = None
    """For rules and menus, a domain and a problem: what is known, what the steps assume, and what they achieve."""


@dataclass(frozen=True)
class WorldBriefing:
    """A world's rules and the public part of one problem. Agents get this, and never the environment."""

    rules: str
    """All else is optional."""
    action_format: str = "Write each action as in the rules."
    read: Callable[[str], Action] = lambda text: Action(text.strip(), next(iter(text.split()), None))
    places: int = 10
    """How many places there are to explore, which bounds the number of plans."""
    trace: Callable[[Knowledge, Sequence[Action]], list[Step]] | None = None
    """The map: where a plan expects to be, and what it needs to be true."""
    explain: Callable[[Refusal], Diagnosis] | None = None
    """For an outside engine, whose refusals the trace alone does not explain."""
    route: Callable[[Knowledge, Sequence[Prior], bool], Route] | None = None
    """The rule-based way to the goal. Unless the last argument is true, it draws on no priors and no common sense.

    It may raise `ValueError` for supposed knowledge that fits no problem of the world.
    """
    why_no_rules: str = ""
    """A sentence, for a problem that has no route though others of its world do."""
    baselines: Mapping[str, Baseline] = field(default_factory=dict)
    pddl: Pddl | None = None
    choices: Choices | None = None
    """The menu: what someone who clicks out a plan might do next."""
    choices_hint: str = ""


def certain(route: Route) -> list[Action]:
    return as_far_as(route, 1.0)


def as_far_as(route: Route, threshold: float) -> list[Action]:
    """The start of a route whose chance of holding is at least the threshold."""
    actions, chance = [], 1.0
    for action, step_chance in route:
        chance *= step_chance
        if chance < threshold:
            break
        actions.append(action)
    return actions
