"""`htp prompts`."""

from pathlib import Path
from typing import Annotated

from typer import Argument

from htp_core.cli.terminal import command, note, say
from htp_core.phrases import listed


def prompts(folder: Annotated[Path, Argument(metavar="DIR", help="The folder to write to.")]) -> None:
    """Write the prompt templates and the rule libraries out, for you to edit.

    A file that is already there is never replaced. README.txt lists the names that each template can use.
    """
    from htp_core.experiments.prompt_folder import packages, write_prompts

    if kept := write_prompts(folder):
        note(f"Kept as you changed them: {listed(kept, 10)}.")
    say(f"{folder} holds the {len(packages())} templates and libraries. Edit any, and run them as a variant:")
    say(f"  {command('plan', 'trip', '--model', 'MODEL', '--prompts', folder, '--label', 'NAME')}")
