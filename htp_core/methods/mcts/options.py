"""The budget of a tree search."""

from pydantic import Field

from htp_core import limits
from htp_core.methods.briefing import Briefing
from htp_core.runs import Options


class TreeSearchOptions(Options):
    iterations: int = Field(
        default=5, ge=1, le=100, description="How often a tree search selects, expands and backs up."
    )
    samples: int = Field(default=3, ge=1, le=10, description="The most next steps that a node of the search tree gets.")
    tree_depth: int = Field(
        default=0,
        ge=0,
        le=limits.NESTING,
        description="The most steps on a path of the search tree. With 0, the task's size sets it.",
    )

    def depth_limit(self, briefing: Briefing) -> int:
        return self.tree_depth or min(briefing.stepping.most or briefing.most_steps, limits.NESTING)
