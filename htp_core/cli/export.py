"""`htp export`: runs and the player, in one HTML file."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from htp_core.cli.terminal import say
from htp_core.errors import InputError


def export(
    runs: Annotated[list[Path], Argument(metavar="RUN...", help="One run file, or up to four to show side by side.")],
    output: Annotated[Path, Option("--output", "-o", metavar="FILE.html", help="The file to write.")],
    force: Annotated[bool, Option("--force", help="Replace the file if it exists.")] = False,
) -> None:
    """Write one HTML file that plays runs with no network."""
    from htp_core.runs.reading import load_run
    from htp_core.runs.writing import write_whole
    from htp_core.views.export import export_html

    page = export_html([load_run(path) for path in runs]).encode()
    if output.is_dir():
        raise InputError(f"{output}: this is a folder, and a file's name is needed.")
    if output.exists() and not force and output.read_bytes() != page:
        raise InputError(f"{output} exists already. Choose another name, or add --force to replace it.")
    write_whole(output, page)
    say(f"Wrote {output}")
