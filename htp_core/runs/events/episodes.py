"""The settings and events of an episode in a world that the agent cannot fully see."""

from typing import Literal

from pydantic import Field

from htp_core.runs.events.base import Frozen


class PlaySettings(Frozen):
    kind: Literal["play"] = "play"
    strategy: str
    priors: Literal["accurate", "none"] = "accurate"
    prior_noise: float = Field(default=0.0, ge=0, le=1)
    observability: Literal["partial", "full"] = "partial"
    switch_after: int = Field(default=2, ge=0)
    threshold: float = Field(default=0.5, ge=0, le=1)

    @property
    def label(self) -> str:
        return self.strategy


class Began(Frozen):
    type: Literal["began"] = "began"


EpisodeEvent = Began
