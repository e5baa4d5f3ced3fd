"""What `--repairs` adds to a method that grows a tree."""

from typing import Self

from pydantic import Field, model_validator

from htp_core.methods.feedback import FeedbackOptions
from htp_core.methods.method import LAST_LINES, Method, Pseudocode
from htp_core.methods.settings import PlanSettings
from htp_core.runs import Calls


class RepairOptions(FeedbackOptions):
    repairs: int = Field(
        default=0,
        ge=0,
        le=100,
        description="How often a run may go back after a dead end, or redo the part of its plan that is at fault. "
        "This goes beyond the paper, whose method has none.",
    )

    @model_validator(mode="after")
    def _judge_nothing_without_repairs(self) -> Self:
        return self if self.repairs or self.feedback == "self" else self.model_copy(update={"feedback": "self"})


class RepairingMethod(Method):
    options = RepairOptions
    reopens = True
    prompts: tuple[str, ...] = ("htp_core.methods.htp",)

    def __init__(self, settings: PlanSettings) -> None:
        super().__init__(settings)
        if (settings.model_extra or {}).get("repairs"):
            self.prompts = (*self.prompts, __package__)
            self.about = "goes back, unlike the paper's"
            self.caveat = "Repairs go beyond the paper, and may ask a node for more branches. Their calls are counted."

    def with_repairs(self, calls: dict[str, Calls]) -> dict[str, Calls]:
        """These calls and the plan's. Each repair may make them all again."""
        repairs, calls = self.settings.options(RepairOptions).repairs, calls | {"plan": Calls(1, 1, True, quotes=2)}
        calls = {kind: each._replace(most=each.most * (repairs + 1)) for kind, each in calls.items()}
        return calls | ({"review": Calls(0, repairs, quotes=2)} if repairs else {})

    def last_lines(self) -> Pseudocode:
        """The pseudocode from the plan on."""
        options, (plan, check) = self.settings.options(RepairOptions), LAST_LINES
        judge = "The checker" if options.feedback == "checker" else "A review"
        repairs = [
            ("repairs", f"Beyond the paper, up to {options.repairs} time{'s' * (options.repairs != 1)}:"),
            *[("backtrack", "  If all die, go back to the best pruned")] * self.searches,
            ("review", f"  {judge} finds the node at fault"),
            ("reopen", "  Redo it, and keep the rest"),
        ]
        return [plan, *(repairs if options.repairs else ()), check]
