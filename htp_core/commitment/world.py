"""What the episode loop needs of a world: a simulator that holds the truth, and a scene that holds none of it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Protocol

from htp_core.commitment.knowledge import Knowledge
from htp_core.runs.events.episodes import Acted, Began, Fact, Prior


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
    before: str
    after: str
    """The rooms that the plan expects to be in."""
    needs: Fact | None = None
    lost: str | None = None
    """A sentence, if the action starts from somewhere that the plan has not led to."""
    blind: bool = False
    """It handles a receptacle that has not been seen, so whether that one opens is a guess."""
    wins: bool = False


Route = list[tuple[Action, float]]
"""Actions that would reach the goal, each with its chance of working if those before it did. Known ones have 1."""

Baseline = Callable[[Knowledge, Random], list[Action]]


class Simulator(Protocol):
    @property
    def solved(self) -> bool: ...

    def begin(self, reveal: bool) -> Began:
        """The world and the first observation, which with `reveal` tells everything."""

    def act(self, action: Action) -> Acted: ...


class Scene(Protocol):
    """A world's rules and the public part of one problem. Agents get this, and never the simulator."""

    @property
    def rules(self) -> str: ...

    @property
    def example(self) -> str:
        """How a planner writes actions."""

    @property
    def action_heads(self) -> str:
        """The actions that a formalizer's domain must have."""

    @property
    def places(self) -> int:
        """How many rooms and receptacles there are to explore."""

    def read(self, text: str, from_solver: bool = False) -> Action:
        """A solver's actions may carry parameters of the formalizer's own, which are passed over."""

    def trace(self, knowledge: Knowledge, actions: Sequence[Action]) -> list[Step]: ...

    def choices(self, knowledge: Knowledge, steps: Sequence[Step]) -> list[Action]:
        """What someone who clicks out a plan might do next."""

    def route(self, knowledge: Knowledge, priors: Sequence[Prior], informed: bool) -> Route:
        """The rule-based way to the goal. Unless `informed`, it draws on neither priors nor common sense."""

    def pddl(self, knowledge: Knowledge, steps: Sequence[Step]) -> tuple[str, str]:
        """A domain and a problem: what is known, what the steps assume, and what they achieve as the goal."""

    def baseline(self, name: str) -> Baseline | None: ...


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
