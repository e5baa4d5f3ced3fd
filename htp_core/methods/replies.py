"""The shapes that replies must have."""

from typing import Annotated

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator


class Reply(BaseModel):
    """The base of the shapes that replies must have."""

    model_config = ConfigDict(coerce_numbers_to_str=True, allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _keys_in_any_case(cls, data: object) -> object:
        """Or a "Confidence" would be passed over, and its default taken."""
        return {str(key).strip().lower(): value for key, value in data.items()} if isinstance(data, dict) else data


def _as_fraction(value: object) -> object:
    """A confidence or score from 0 to 1, also where a model wrote 80 or "80%"."""
    try:
        number = float(str(value).strip().removesuffix("%"))
    except ValueError:
        return value
    return number / 100 if 1 < number <= 100 or str(value).strip().endswith("%") else number


Confidence = Annotated[float, BeforeValidator(_as_fraction), Field(ge=0, le=1)]
