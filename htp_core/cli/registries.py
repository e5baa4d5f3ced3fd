"""What a command takes from the registries: the names in its help, and a flag for each method's own options.

They are read only when that command is used, so that `htp --help` stays quick.
"""

import inspect
from functools import cached_property
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal, get_args, get_origin

import typer
from typer.core import TyperCommand

if TYPE_CHECKING:
    from pydantic.fields import FieldInfo


class ReadsRegistries(TyperCommand):
    """The values of the own options are in `context.meta["options"]`."""

    kind: ClassVar[str] = ""

    def get_params(self, ctx: Any) -> list[Any]:
        *params, help_option = super().get_params(ctx)
        return [*params, *self._own_flags, help_option]

    def invoke(self, ctx: Any) -> Any:
        ctx.meta["options"] = {flag.name: ctx.params.pop(flag.name) for flag in self._own_flags}
        return super().invoke(ctx)

    def format_help(self, ctx: Any, formatter: Any) -> None:
        names = _names()
        for described in list[Any]([self, *self.params]):
            described.help = described.help and described.help.format_map(names)
        super().format_help(ctx, formatter)

    @cached_property
    def _own_flags(self) -> list[Any]:
        """Each takes text and may be repeated. The settings check the values."""
        from htp_core.runs.settings import KINDS, bounds_of

        def takes_them(**values: object) -> None: ...

        parameters = []
        for name, info in (KINDS[self.kind].settings.all_options() if self.kind else {}).items():
            owners = ", ".join(KINDS[self.kind].settings.methods_with(name))
            ends = list(map(str, bounds_of(info).values()))
            terms = [f"for {owners}", *[" to ".join(ends)] * (len(ends) == 2), f"default: {info.default}", "repeatable"]
            option = typer.Option(metavar=_metavar(info), help=f"{info.description}  [{'; '.join(terms)}]")
            flag = Annotated[list[str] | None, option]
            parameters.append(inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=flag))
        vars(takes_them)["__signature__"] = inspect.Signature(parameters)
        takes_them.__annotations__ = {each.name: each.annotation for each in parameters}
        (holder := typer.Typer(add_completion=False)).command()(takes_them)
        return list(typer.main.get_command(holder).params)


class PlanCommand(ReadsRegistries):
    kind = "plan"


class PlayCommand(ReadsRegistries):
    kind = "play"


def _metavar(info: "FieldInfo") -> str:
    if get_origin(info.annotation) is Literal:
        return "|".join(map(str, get_args(info.annotation)))
    return {bool: "true|false", int: "N", float: "X"}.get(type(info.default), "TEXT")


def _names() -> dict[str, str]:
    from htp_core.commitment.strategies import STRATEGIES
    from htp_core.domains import DOMAINS
    from htp_core.methods.settings import whole_methods
    from htp_core.worlds import WORLDS

    return {
        "domains": ", ".join(DOMAINS),
        "benchmarks": ", ".join(name for name, domain in DOMAINS.items() if domain.benchmark),
        "methods": ", ".join(each.method for each in whole_methods()),
        "worlds": ", ".join(WORLDS),
        "engines": ", ".join(name for name, world in WORLDS.items() if world.engine),
        "strategies": "\n".join(f"  {name:<25}{each.description}" for name, each in STRATEGIES.items()),
    }
