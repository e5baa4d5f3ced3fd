"""The settings of a planning run."""

from collections.abc import Collection, Mapping
from typing import ClassVar, Literal, NamedTuple, Self

from pydantic import Field

from htp_core.errors import InputError
from htp_core.methods import METHODS
from htp_core.methods.briefing import Briefing
from htp_core.methods.method import Method
from htp_core.runs import Options, Settings
from htp_core.runs.events.planning import Pruning

Module = Literal["selection", "division", "decision", "outline", "self-guided"]

_YARDSTICKS = ((1, 1), (2, 3), (8, 8))


class Beam(NamedTuple):
    """The settings of a search."""

    width: int
    branches: int
    pruning: str
    depth: int | None

    def __str__(self) -> str:
        return f"width {self.width}, {self.reach}, {self.pruning} pruning"

    @property
    def reach(self) -> str:
        """The settings other than the width and the pruning."""
        return f"{self.branches} branch{'es' * (self.branches != 1)}" + (f", depth {self.depth}" if self.depth else "")


class PlanSettings(Settings):
    method_field: ClassVar[str] = "method"
    assumed: ClassVar[Mapping[str, object]] = {"aids": True}

    kind: Literal["plan"] = "plan"
    method: str = "htp"
    width: int = Field(default=2, ge=1, le=256)
    branches: int = Field(default=3, ge=1, le=256)
    depth: int | None = Field(default=None, ge=1)
    pruning: Pruning = "llm"
    without: Module | None = None
    aids: bool = False
    """Whether code filters, sorts and prices the knowledge, and advises on procedure. Every method gets the same."""

    @classmethod
    def options_by_method(cls) -> Mapping[str, type[Options]]:
        return {name: method.options for name, method in METHODS.items()}

    @classmethod
    def in_one_batch(cls, combinations: list[Self]) -> list[Self]:
        """Where one method has modules to leave out, the others run whole."""
        names = [each.method for each in whole_methods()]
        if strange := [each.method for each in combinations if each.method not in names]:
            raise InputError(f"There is no method '{strange[0]}'. Choose from {', '.join(names)}.")
        if not any(each.make_method().ablations for each in combinations):
            return combinations
        return [
            each if each.make_method().ablations else each.model_copy(update={"without": None}) for each in combinations
        ]

    def make_method(self) -> Method:
        return METHODS.get(self.method, Method)(self)

    @property
    def beam(self) -> Beam | None:
        """None for a method that does not search."""
        return Beam(self.width, self.branches, self.pruning, self.depth) if self.make_method().searches else None

    @property
    def method_label(self) -> str:
        return (self.make_method().label or self.method) + (f" without {self.without}" if self.without else "")

    @property
    def label(self) -> str:
        return self.method_label + self.options_text

    @property
    def pane_title(self) -> str:
        return f"{self.label}, width {self.width}" if self.beam else self.label

    @property
    def description(self) -> str:
        search = f"W {self.width}, P {self.branches}{f', K {self.depth}' if self.depth else ''}, {self.pruning} pruning"
        return (f"{self.label} ({search})" if self.beam else self.label) + ", with aids" * self.aids

    @property
    def variant_name(self) -> str:
        return f"{self.label} ({self.beam})" if self.beam else self.label

    @property
    def order(self) -> tuple[int, ...]:
        labels = [each.method_label for each in every_variant()]
        return ([*labels, self.method_label].index(self.method_label),)

    @property
    def question_kinds(self) -> Collection[str]:
        return list(self.make_method().calls(Briefing(query="", plan_format="", example="", read_plan=str)))

    def yardsticks(self) -> list["PlanSettings"]:
        return [PlanSettings(width=width, branches=branches, aids=self.aids) for width, branches in _YARDSTICKS]


def whole_methods() -> list[PlanSettings]:
    """Each method that can be run, at its defaults. The first is HTP."""
    return [PlanSettings(method=name) for name, method in METHODS.items() if method.runnable]


def ablations() -> list[PlanSettings]:
    return [
        PlanSettings(method=name, without=module) for name, method in METHODS.items() for module in method.ablations
    ]


def every_variant() -> list[PlanSettings]:
    return [*whole_methods(), *ablations()]
