"""The base of everything that a run file stores."""

from pydantic import BaseModel, ConfigDict


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)
