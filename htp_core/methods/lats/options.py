"""The options of LATS."""

from pydantic import Field

from htp_core import limits
from htp_core.methods.feedback import FeedbackOptions
from htp_core.methods.mcts.options import TreeSearchOptions


class LatsOptions(FeedbackOptions, TreeSearchOptions):
    rollout_depth: int = Field(
        default=0,
        ge=0,
        le=limits.NESTING,
        description="The most steps that a rollout adds. With 0, it may go on to the depth of the tree.",
    )
