"""The bases of everything that a run file stores."""

from typing import Any, ClassVar

from pydantic import BaseModel, ConfigDict

EVENT_TYPES: dict[str, type["Event"]] = {}


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)


class Event(Frozen):
    """One line of a run file. A subclass that gives `type` a value can be read from then on."""

    type: str
    scope: str | None = None
    """The scope of the session that emitted it, where one method runs inside another."""

    @classmethod
    def __pydantic_init_subclass__(cls, **options: Any) -> None:
        if isinstance(name := cls.model_fields["type"].default, str) and EVENT_TYPES.setdefault(name, cls) is not cls:
            raise TypeError(f"Two events have the type '{name}'.")


class Step(Event):
    question: str | None = None
    """The id of the question that it comes from. None where only one answer was possible, so that nobody was asked."""


class MethodStep(Step):
    """The base of a method's own events. The player and `htp show` tell each as one step."""

    line: ClassVar[str] = ""
    """The key of the line of pseudocode that it lights."""

    @property
    def phase(self) -> str:
        """A word or two for the player's timeline. With none, it stays in the phase of the step before."""
        return ""

    def caption(self) -> str:
        raise NotImplementedError


class UnknownEvent(Event):
    """An event from a later version. It is kept as it is, and nothing reads it."""

    model_config = ConfigDict(extra="allow")
