"""How a run is made: what the settings of every kind of run have in common, and the registry of kinds."""

from collections.abc import Collection, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeVar

from pydantic import ConfigDict, Field, model_validator
from pydantic.fields import FieldInfo

from htp_core.registry import Registry
from htp_core.runs.events.base import Frozen
from htp_core.runs.split import SPELLING, split_in_words

if TYPE_CHECKING:
    from htp_core.runs.kinds import Kind

KINDS: Registry["Kind[Any]"] = Registry(
    "kind of run",
    {
        "plan": "htp_core.domains.planning:PLANNING",
        "play": "htp_core.worlds.playing:PLAYING",
        "cards": "htp_core.experiments.card_search:CARD_SEARCH",
        "library": "htp_core.experiments.drafting:LIBRARY_DRAFT",
    },
)

VARIANT_CHARACTERS = 60
SHARED = ("variant", "model_for")
"""The settings of every kind of run. Labels and results treat them as they do a method's own options."""


class Options(Frozen):
    """The base of a method's or a strategy's own settings. Each field has a default and a description."""

    def short_names(self) -> dict[str, str]:
        """For an option that holds a whole text: a name that changes with it, for labels, columns and keys."""
        return {}


def bounds_of(option: FieldInfo) -> dict[str, Any]:
    """A number's least value under "ge" and its greatest under "le", as far as it has them."""
    return {end: getattr(rule, end) for end in ("ge", "le") for rule in option.metadata if hasattr(rule, end)}


OwnOptions = TypeVar("OwnOptions", bound=Options)


class Settings(Frozen):
    """The fields are those of a whole kind of run. A method's own options stand beside them as extra keys."""

    model_config = ConfigDict(extra="allow")

    kind: str
    variant: str | None = Field(default=None, min_length=1, max_length=VARIANT_CHARACTERS, pattern=r"^[^\x00-\x1f]+$")
    """The user's name for these runs, which usually have prompts or a library of the user's own."""
    model_for: str | None = Field(default=None, max_length=2_000, pattern=SPELLING)
    """The kinds of question that go to others than the run's own answerer."""
    method_field: ClassVar[str] = "kind"
    """The field that names the method or the strategy."""
    assumed: ClassVar[Mapping[str, object]] = {}
    """What a file or an address that lacks a setting means by it, where that is not today's default."""

    @classmethod
    def as_stored(cls, fields: Mapping[str, object]) -> Self:
        return cls.model_validate({**cls.assumed, **fields})

    @classmethod
    def options_by_method(cls) -> Mapping[str, type[Options]]:
        return {}

    @classmethod
    def all_options(cls) -> dict[str, FieldInfo]:
        """The own options of all methods. Two that share a name must mean the same."""
        return {name: info for each in cls.options_by_method().values() for name, info in each.model_fields.items()}

    @classmethod
    def methods_with(cls, option: str) -> list[str]:
        return [method for method, own in cls.options_by_method().items() if option in own.model_fields]

    @classmethod
    def in_one_batch(cls, combinations: list[Self]) -> list[Self]:
        """What to run of these combinations of settings. Raises `InputError` for a method that is not known."""
        return combinations

    @model_validator(mode="before")
    @classmethod
    def _fill_in_options(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        method = str(given.get(cls.method_field, cls.model_fields[cls.method_field].default))
        return given | cls.options_by_method().get(method, Options).model_validate(given).model_dump(mode="json")

    @property
    def method_name(self) -> str:
        return str(getattr(self, self.method_field))

    @property
    def label(self) -> str:
        """What the run is called in lists and in the column `label`."""
        return self.method_name + self.options_text

    @property
    def pane_title(self) -> str:
        return self.label

    @property
    def description(self) -> str:
        """The label with every setting that matters, for the terminal."""
        return self.label

    @property
    def variant_name(self) -> str:
        """What the runs with these settings are called in results."""
        return self.label

    @property
    def order(self) -> tuple[int, ...]:
        """Where they stand among others in results."""
        return ()

    @property
    def question_kinds(self) -> Collection[str]:
        """All that the method may ask with these settings."""
        return ()

    def yardsticks(self) -> Sequence[Self]:
        """The settings that rules plan the same task with, for a student to compare with."""
        return []

    def options(self, shape: type[OwnOptions]) -> OwnOptions:
        return shape.model_validate(self.model_extra)

    @property
    def chosen_options(self) -> dict[str, Any]:
        """The method's own options and the `SHARED` settings that are not at their defaults, and any unknown one."""
        usual = self._options().model_dump(mode="json") | dict.fromkeys(SHARED)
        own = sorted(((self.model_extra or {}) | self._short_names).items())
        return dict(
            each for each in [*own, *((name, getattr(self, name)) for name in SHARED)] if each not in usual.items()
        )

    @property
    def options_text(self) -> str:
        return "".join(f", {_in_words(name, value)}" for name, value in self.chosen_options.items())

    @property
    def unknown(self) -> list[str]:
        return [name for name in self.model_extra or {} if name not in self._options.model_fields]

    def chosen(self) -> dict[str, Any]:
        """Every setting that is not at its default."""
        fields = self.model_dump(mode="json", include=set(type(self).model_fields), exclude_defaults=True)
        return fields | self.chosen_options

    def spelt_out(self) -> dict[str, Any]:
        """The fewest fields that `as_stored` reads as these settings."""
        fields = self.chosen() | self.model_dump(mode="json", include=set(self.assumed))
        return dict(each for each in fields.items() if each not in self.assumed.items())

    def cells(self) -> dict[str, Any]:
        """For a row or for `--json`. A setting that this version does not know could pass for one of our figures."""
        return self.model_dump(mode="json", exclude={"kind", *self.unknown}) | self._short_names

    def keeping(self, names: Collection[str]) -> Self:
        """The method, its own options and these settings. The others get their defaults."""
        return self.model_validate(
            self.model_dump(include={self.method_field, *names, *SHARED, *self._options.model_fields})
        )

    @property
    def _short_names(self) -> dict[str, str]:
        return self.options(self._options).short_names() if self.model_extra else {}

    @property
    def _options(self) -> type[Options]:
        return self.options_by_method().get(self.method_name, Options)


def _in_words(option: str, value: object) -> str:
    name = option.replace("_", " ")
    if isinstance(value, bool):
        return name if value else f"no {name}"
    return split_in_words(str(value)) if option == "model_for" else f"{name} {value}"
