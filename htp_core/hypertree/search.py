"""What the steps of a method share while it runs."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from pydantic import BaseModel, ConfigDict, model_validator

from htp_core.hypertree.planner import Planner, RuleBased
from htp_core.runs.events.planning import PlanSettings
from htp_core.runs.prompts import render
from htp_core.runs.session import Session

T = TypeVar("T")


class Reply(BaseModel):
    """The base of the shapes that replies must have."""

    model_config = ConfigDict(coerce_numbers_to_str=True, allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _keys_in_any_case(cls, data: object) -> object:
        """Or a "Confidence" would be passed over, and its default taken."""
        return {str(key).strip().lower(): value for key, value in data.items()} if isinstance(data, dict) else data


@dataclass(frozen=True)
class Search:
    planner: Planner
    settings: PlanSettings
    session: Session

    @property
    def branches(self) -> int:
        """P, the most alternatives that one expansion makes."""
        return 1 if self.settings.without == "decision" else self.settings.branches

    @property
    def divides(self) -> bool:
        """Whether the method builds its outline from the rule library."""
        return self.settings.method == "htp" and self.settings.without not in ("division", "outline")

    def prompt(self, template: str, **values: object) -> str:
        """A method with no self-guided planning to bring the knowledge in later gets all of it in every prompt."""
        upfront = self.settings.method != "htp" or self.settings.without == "self-guided"
        common = {"query": self.planner.query, "knowledge": self.planner.knowledge() if upfront else ""}
        return render(__package__, template, **(common | values))

    def by_rules(self, answer: Callable[[RuleBased], T]) -> Callable[[], T] | None:
        rules = self.planner.rule_based
        return (lambda: answer(rules)) if rules and self.divides else None


def as_fraction(value: object) -> object:
    """A confidence or score from 0 to 1, also where a model wrote 80 or "80%"."""
    try:
        number = float(str(value).strip().removesuffix("%"))
    except ValueError:
        return value
    return number / 100 if 1 < number <= 100 or str(value).strip().endswith("%") else number
