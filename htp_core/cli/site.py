"""`htp site`: the lessons and a gallery of runs, as static files."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from htp_core.cli.options import RUNS, run_path
from htp_core.cli.terminal import note, say
from htp_core.errors import InputError
from htp_core.phrases import counted

if TYPE_CHECKING:
    from htp_core.runs import Run


def site(
    output: Annotated[Path, Option("--output", "-o", metavar="DIR", help="The folder to write.")],
    runs: Annotated[
        list[Path] | None,
        Argument(metavar="[RUN...]", parser=run_path, help="Run files, and folders of them, to add to the gallery."),
    ] = None,
    lessons: Annotated[Path | None, Option(metavar="DIR", help="A folder of your own lessons.")] = None,
    share: Annotated[
        Path | None, Option(metavar="DIR", help="The folder of the runs that your lessons name as shared/FILE.")
    ] = None,
) -> None:
    """Write the lessons and a gallery of runs as a site that needs no server."""
    from htp_core.lessons.site.folder import write_site
    from htp_core.lessons.site.pages import site_files
    from htp_core.lessons.site.publishing import Author, published_lessons

    for folder in filter(None, (lessons, share)):
        if not folder.is_dir():
            raise InputError(f"{folder}: there is no such folder.")
    author = Author(Path(os.environ.get("HTP_RUNS") or RUNS), share=share)
    course, own = published_lessons(lessons, author), _read(runs or [])
    removed = write_site(site_files(course, own, author), output)
    yours = f" with {counted(len(own), 'run')} of yours" if own else ""
    say(f"Wrote {counted(len(course), 'lesson')}, the glossary and a gallery{yours}. Open {output / 'index.html'}")
    if removed:
        say(f"Removed {counted(len(removed), 'file')} of an earlier build.")


def _read(paths: Sequence[Path]) -> list["Run"]:
    """Each file once. A damaged file in a folder is skipped with a remark; one that was named is an error."""
    from htp_core.runs.reading import find_runs, load_run
    from htp_core.views.payload import story_of

    runs = {}
    for path in paths:
        files = find_runs(path) if path.is_dir() else [path]
        if not files:
            raise InputError(f"{path}: there are no run files in this folder.")
        for file in files:
            try:
                run = load_run(file)
                story_of(run)
            except InputError as error:
                if file == path:
                    raise
                note(f"Skipped: {error}")
            else:
                runs[file.resolve()] = run
    return list(runs.values())
