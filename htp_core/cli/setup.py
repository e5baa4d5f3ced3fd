"""`htp setup`."""

from typing import Annotated

from typer import Argument

from htp_core.cli.terminal import note, say
from htp_core.errors import InputError


def setup(world: Annotated[str, Argument(metavar="WORLD", help="One of {engines}.")]) -> None:
    """Install a world's engine, or check that it runs.

    ALFWorld gets a Python environment of its own, which pip downloads. It goes to the folder that HTP_ALFWORLD names,
    or else to ~/.local/share/htp-explorer/alfworld. The same command again finishes or mends it.
    """
    from htp_core.worlds import WORLDS

    chosen = WORLDS.named(world.lower())
    if not (engine := chosen.engine):
        say(f"{chosen.title} is built in, and needs no setup.")
        return
    if engine.install:
        engine.install(engine, note)
    if problem := engine.why_absent():
        raise InputError(problem)
    engine.start()
    games = "" if chosen.generate else " --tasks DIR"
    say(f"The {engine.name} engine is ready. To play: htp play {world.lower()}{games}")
