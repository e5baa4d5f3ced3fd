"""`htp app`: serve the app."""

import os
from functools import cache
from pathlib import Path
from typing import Annotated

from typer import Option

from htp_core.cli import options
from htp_core.cli.terminal import note
from htp_core.errors import InputError
from htp_core.locations import APP_FOLDER


def serve(
    port: Annotated[int | None, Option(metavar="N", min=1, max=65535, help="[default: 8501, or the next free]")] = None,
    host: Annotated[str, Option(metavar="H", help="Beyond loopback, the classroom's rules apply.")] = "127.0.0.1",
    no_browser: Annotated[bool, Option("--no-browser", help="Do not open a browser.")] = False,
    classroom: Annotated[
        bool, Option("--classroom", help="Keep visitors from your files, your key and each other.")
    ] = False,
    out: options.Out = options.RUNS,
    share: Annotated[Path | None, Option(metavar="DIR", help="A folder of runs that every visitor may open.")] = None,
    lessons: Annotated[Path | None, Option(metavar="DIR", help="A folder of your own lessons.")] = None,
    lend: Annotated[str | None, Option(metavar="MODEL", help="Let a classroom use this model, on your key.")] = None,
    lend_calls: Annotated[int, Option(metavar="N", min=1, help="The calls that the whole class may make to it.")] = 200,
) -> None:
    """Open the app in a browser."""
    from streamlit import net_util
    from streamlit.web import cli as streamlit

    from htp_core.models.choice import ModelChoice

    for folder in (share, lessons):
        if folder and not folder.is_dir():
            raise InputError(f"{folder}: there is no such folder.")
    if lend:
        if not ModelChoice(lend).is_model:
            raise InputError("--lend needs a model's name. Visitors always have rules and manual answers.")
        ModelChoice(lend).answerer()  # a missing key is reported now, not in front of the class
    if classroom and host == "127.0.0.1":
        note("Only this computer can reach the app. Add --host 0.0.0.0 to let the room in.")

    # The pages read these, so they also work with `streamlit run app.py`.
    settings = {
        "HTP_CLASSROOM": classroom and "1",
        "HTP_RUNS": out != options.RUNS and out.resolve(),
        "HTP_SHARE": share and share.resolve(),
        "HTP_LESSONS": lessons and lessons.resolve(),
        "HTP_LEND": lend,
        "HTP_LEND_CALLS": lend and lend_calls,
    }
    os.environ.update({name: str(value) for name, value in settings.items() if value})
    flags = [f"--server.address={host}", "--browser.gatherUsageStats=false"]
    flags += [f"--server.port={port}"] if port else []
    flags += ["--server.headless=true"] if no_browser else []
    # To print it and to check origins, Streamlit would ask a public service for this machine's address.
    net_util.get_external_ip = cache(lambda: None)
    streamlit.main(["run", str(APP_FOLDER / "app.py"), *flags], prog_name="htp")
