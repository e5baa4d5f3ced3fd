"""What the steps of Algorithm 1 share while it runs."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from htp_core.errors import InputError
from htp_core.methods.htp.guidance import Guidance, Menus, RuleBased
from htp_core.methods.htp.shelf import Shelved
from htp_core.methods.htp.structure import Hyperchain
from htp_core.methods.method import Context
from htp_core.methods.settings import PlanSettings
from htp_core.runs import render

T = TypeVar("T")


@dataclass(frozen=True)
class SearchContext(Context):
    settings: PlanSettings
    divides: bool
    """Whether the outline is built from the rule library."""
    knows_all: bool
    """With no self-guided planning to bring the knowledge in later, every prompt has all of it."""
    told: Callable[[str], str] | None = None
    """In a repair, what every prompt says after the task: which node is reopened, and why."""
    shelf: list[Shelved] | None = None
    """Only a search that may go back has one."""
    resumed: Shelved | None = None
    """What it went back to."""

    @property
    def branches(self) -> int:
        """P, the most alternatives that one expansion makes."""
        return 1 if self.settings.without == "decision" else self.settings.branches

    @property
    def guidance(self) -> Guidance:
        if guidance := Guidance.among(self.supports):
            return guidance
        raise InputError("This domain has no rule library, which HTP needs.")

    @property
    def rule_based(self) -> RuleBased | None:
        return RuleBased.among(self.supports) if self.divides else None

    @property
    def menus(self) -> Menus | None:
        return Menus.among(self.supports) if self.divides else None

    @property
    def knowledge(self) -> str:
        """What every prompt has of the knowledge base."""
        return self.briefing.knowledge() if self.knows_all else ""

    def back_at(self, chain: Hyperchain) -> Shelved:
        """It has a leaf only if the search came back to this hyperchain for more branches."""
        return self.resumed if self.resumed and self.resumed.chain is chain else Shelved(chain)

    def search_prompt(self, template: str, before: str = "", **values: object) -> str:
        """`before` is how the question was answered before a repair."""
        told = self.told(before) if self.told else ""
        query = f"{self.briefing.query}\n\n{told}" if told else self.briefing.query
        common = {"query": query, "knowledge": self.knowledge}
        return render(__package__, template, **(common | values))

    def by_rules(self, answer: Callable[[RuleBased], T]) -> Callable[[], T] | None:
        rules = self.rule_based
        return (lambda: answer(rules)) if rules else None
