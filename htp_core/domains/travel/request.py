"""What the travellers ask for."""

from collections.abc import Iterable
from typing import Literal, Self

from pydantic import Field, model_validator

from htp_core.files import folded
from htp_core.runs.events.base import Frozen

RoomType = Literal["entire room", "private room", "shared room", "not shared room"]
Restriction = Literal["no flight", "no self-driving"]


class Request(Frozen):
    org: str = Field(min_length=1)
    dest: str = Field(min_length=1)
    """A city for a trip of up to three days, and a state for a longer one."""
    days: int = Field(ge=2, le=14)
    visiting_city_number: int = Field(ge=1, le=3)
    date: tuple[str, ...] = ()
    people_number: int = Field(ge=1, le=1_000)
    budget: float = Field(ge=0)
    house_rule: str | None = None
    """What every stay must allow, such as "pets"."""
    cuisine: tuple[str, ...] = Field(default=(), max_length=8)
    room_type: RoomType | None = None
    transportation: Restriction | None = None
    inferred: bool = False
    """The file left out the party, the budget or the constraints, so they were read from the query's words."""

    @model_validator(mode="after")
    def _has_a_night_for_each_city(self) -> Self:
        if self.visiting_city_number >= self.days:
            raise ValueError(f"{self.days} days are too few for {self.visiting_city_number} cities")
        return self

    @property
    def tours_a_state(self) -> bool:
        return self.days > 3

    def spelled_as(self, places: Iterable[str]) -> Self:
        """With its origin and destination in the letter case and accents that these names have."""
        known = {folded(place): place for place in places}
        org, dest = (known.get(folded(place), place) for place in (self.org, self.dest))
        return self.model_copy(update={"org": org, "dest": dest})

    def date_of(self, day: int) -> str | None:
        return self.date[day - 1] if day <= len(self.date) else None


def dollars(amount: float) -> str:
    return f"{'-' if amount < 0 else ''}${abs(amount):,.2f}".removesuffix(".00")


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
