"""`htp export`: runs and the player, in one HTML file, or a plan as Markdown."""

import re
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from htp_core.cli.options import run_path
from htp_core.cli.terminal import say
from htp_core.errors import InputError

_OTHER_FORMATS = re.compile(
    r"\.(svg|png|jpe?g|gif|webp|bmp|tiff?|eps|pdf|dot|gv|mp4|webm|pptx?|docx?|xlsx?|csv|tsv|jsonl?|txt|tex|zip|gz)",
    re.IGNORECASE,
)


def export(
    runs: Annotated[
        list[Path],
        Argument(metavar="RUN...", parser=run_path, help="One run file, or up to four to show side by side."),
    ],
    output: Annotated[
        Path, Option("--output", "-o", metavar="FILE", help="The file to write: .html for the player, .md for a plan.")
    ],
    force: Annotated[bool, Option("--force", help="Replace the file if it exists.")] = False,
) -> None:
    """Write one HTML file that plays runs with no network, or a plan as Markdown with a checklist."""
    from htp_core.runs.reading import load_run
    from htp_core.runs.writing import write_whole
    from htp_core.views.export import export_html
    from htp_core.views.plan_markdown import plan_markdown

    if _OTHER_FORMATS.fullmatch(output.suffix):
        raise InputError(
            f"{output}: htp export writes HTML or Markdown, not {output.suffix[1:].upper()}. "
            f"Name the file {output.stem}.html. The player in it saves any step as SVG or PNG."
        )
    is_markdown = output.suffix.lower() in (".md", ".markdown")
    if is_markdown and runs[1:]:
        raise InputError(f"{output}: a Markdown file holds one plan, and {len(runs)} runs were given.")
    loaded = [load_run(path) for path in runs]
    page = (plan_markdown(loaded[0]) if is_markdown else export_html(loaded)).encode()
    if output.is_dir():
        raise InputError(f"{output}: this is a folder, and a file's name is needed.")
    if output.exists() and not force and output.read_bytes() != page:
        raise InputError(f"{output} exists already. Choose another name, or add --force to replace it.")
    write_whole(output, page)
    say(f"Wrote {output}")
