"""The agent's own settings."""

from pydantic import Field

from htp_core.runs import Options


class HypertreeOptions(Options):
    break_off: bool = Field(default=True, description="Stop a plan as soon as an observation contradicts it.")
