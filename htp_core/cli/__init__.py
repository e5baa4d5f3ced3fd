"""The `htp` command. Each command imports what it needs when it runs, so that `--help` is quick."""

import atexit
import gc
import io
import os
import sys
from typing import Annotated, Any

import typer
from typer.core import TyperGroup, TyperOption

from htp_core.cli import (
    amend,
    cards,
    export,
    grade,
    importing,
    plan,
    play,
    prompts,
    report,
    resume,
    score,
    serve,
    setup,
    show,
    site,
)
from htp_core.cli.registries import PlanCommand, PlayCommand, ReadsRegistries
from htp_core.cli.terminal import BAD_INPUT, STOPPED, note, say
from htp_core.errors import InputError, RunStopped
from htp_core.version import __version__

_OWN_OPTIONS = ("--help", "-h", "--version")


class _Commands(TyperGroup):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        bare = not args or (args[0].startswith("-") and args[0] not in _OWN_OPTIONS)
        return super().parse_args(ctx, ["app", *args] if bare else args)

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        name, command, rest = super().resolve_command(ctx, args)
        if command:
            _warn_of_repeats(typer.Context(command, ctx, name, resilient_parsing=True), rest)
        return name, command, rest

    def invoke(self, ctx: Any) -> Any:
        try:
            return super().invoke(ctx)
        except (InputError, RunStopped) as error:
            note(f"Error: {error}")
            raise typer.Exit(BAD_INPUT if isinstance(error, InputError) else STOPPED) from error
        except OSError as error:  # even asking whether a path exists can fail, as for a name that is too long
            if error.filename is None:
                raise
            note(f"Error: {error.filename}: {error.strerror}.")
            raise typer.Exit(BAD_INPUT) from error


def _warn_of_repeats(ctx: typer.Context, args: list[str]) -> None:
    """The parser keeps the last value of a flag. Scripts rely on that to override a default, so it is no error."""
    parser, flags = ctx.command.make_parser(ctx), {}
    for param in ctx.command.get_params(ctx):
        if isinstance(param, TyperOption) and not (param.multiple or param.is_flag):
            parser.add_option(param, param.opts, param.name, action="append")
            flags[param.name] = max(param.opts, key=len)
    for name, values in parser.parse_args(list(args))[0].items():
        if name in flags and len(set(values)) > 1:
            # The values are not repeated, since an address may hold a password.
            note(f"Warning: htp {ctx.info_name} takes one {flags[name]}, so only the last is used.")


app = typer.Typer(
    cls=_Commands,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,  # they print local variables, and one may be a key
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
app.command("app")(serve.serve)
app.command(cls=PlanCommand)(plan.plan)
app.command(cls=ReadsRegistries)(cards.cards)
app.command(cls=PlayCommand)(play.play)
app.command()(prompts.prompts)
app.command(cls=ReadsRegistries)(setup.setup)
app.command(cls=ReadsRegistries)(score.score)
app.command("import")(importing.import_logs)
app.command()(importing.fetch)
app.command()(show.show)
app.command()(resume.resume)
app.command()(resume.fork)
app.command()(amend.amend)
app.command()(report.report)
app.command()(grade.grade)
app.command()(export.export)
app.command()(site.site)
app.command("delete-class")(serve.delete_class)


def _print_version(wanted: bool) -> None:
    if wanted:
        say(f"HTP Explorer {__version__}")
        raise typer.Exit


@app.callback()
def _htp(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """See, replay, question and teach how language models plan. With no command, open the app."""


def main() -> None:
    # Searching the libraries' many objects for cycles, as they load and again at exit, is a good part of start-up.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # On Windows a pipe would otherwise get a code page that lacks most letters.
            wide = not stream.isatty() and "PYTHONIOENCODING" not in os.environ
            stream.reconfigure(encoding="utf-8" if wide else None, errors="backslashreplace")
    app(prog_name="htp")
