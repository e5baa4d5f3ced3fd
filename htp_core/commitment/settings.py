"""The settings of an episode."""

from collections.abc import Collection, Mapping
from typing import ClassVar, Literal, Self

from pydantic import Field

from htp_core.commitment.other_agents import OTHER_AGENTS
from htp_core.commitment.strategies import STRATEGIES, UNKNOWN, YARDSTICKS, Strategy
from htp_core.runs import Options, Settings


class PlaySettings(Settings):
    method_field: ClassVar[str] = "strategy"

    kind: Literal["play"] = "play"
    strategy: str
    priors: Literal["accurate", "none"] = "accurate"
    prior_noise: float = Field(default=0.0, ge=0, le=1)
    observability: Literal["partial", "full"] = "partial"
    switch_after: int = Field(default=2, ge=0)
    threshold: float = Field(default=0.5, ge=0, le=1)

    @classmethod
    def options_by_method(cls) -> Mapping[str, type[Options]]:
        return {name: strategy.options for name, strategy in STRATEGIES.items()}

    @classmethod
    def in_one_batch(cls, combinations: list[Self]) -> list[Self]:
        return [each for each in combinations if STRATEGIES.named(each.strategy)]

    @property
    def traits(self) -> Strategy:
        other = OTHER_AGENTS.get(self.strategy)
        strategy = STRATEGIES.get(self.strategy, other.traits if other else UNKNOWN)
        return strategy.varied(self) if strategy.varied else strategy

    @property
    def has_priors(self) -> bool:
        return self.priors == "accurate"

    @property
    def is_told_all(self) -> bool:
        return self.traits.sees_all or self.observability == "full"

    @property
    def label(self) -> str:
        """Such as "hybrid-fixed-planner (switch after 2, priors)"."""
        priors = f"priors with {self.prior_noise * 100:g}% noise" if self.prior_noise else "priors"
        details = [
            f"switch after {self.switch_after}" if self.traits.switches else "",
            f"threshold {self.threshold:g}" if self.traits.has_threshold else "",
            priors if self.has_priors else "",
            "full map" if self.observability == "full" else "",
        ]
        name = self.strategy + self.options_text
        return f"{name} ({', '.join(filter(None, details))})" if any(details) else name

    @property
    def variant_name(self) -> str:
        """Such as "Hybrid-fixed planner + priors". Within one observability, other settings give another name."""
        if self.strategy in OTHER_AGENTS:
            return OTHER_AGENTS[self.strategy].title
        family, _, method = self.strategy.rpartition("-")
        threshold = f"{self.threshold:g}" if self.traits.has_threshold else ""
        name = " ".join(filter(None, [family, threshold, method.replace("bfs", "BFS")])) + self.options_text
        if self.traits.switches and "switch_after" in self.chosen():
            name += f", switch after {self.switch_after}"
        if self.has_priors:
            name += " + priors" + (f", {self.prior_noise * 100:g}% noise" if self.prior_noise else "")
        return name[:1].upper() + name[1:]

    @property
    def order(self) -> tuple[int, ...]:
        return [*STRATEGIES, self.strategy].index(self.strategy), self.has_priors

    @property
    def question_kinds(self) -> Collection[str]:
        return list(self.traits.calls_a_round)

    def yardsticks(self) -> list["PlaySettings"]:
        return [self.model_validate(self.model_dump() | {"strategy": name}) for name in YARDSTICKS]
