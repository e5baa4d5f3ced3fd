"""`htp app` and `htp delete-class`."""

import os
from functools import cache
from pathlib import Path
from typing import Annotated

from typer import Option, confirm

from htp_core.cli import options
from htp_core.cli.terminal import note, say
from htp_core.errors import InputError
from htp_core.locations import APP_FOLDER
from htp_core.phrases import counted

_MESSAGE_MEGABYTES = 40


def serve(
    port: Annotated[int | None, Option(metavar="N", min=1, max=65535, help="[default: 8501, or the next free]")] = None,
    host: Annotated[str, Option(metavar="H", help="Beyond loopback, the classroom's rules apply.")] = "127.0.0.1",
    no_browser: Annotated[bool, Option("--no-browser", help="Do not open a browser.")] = False,
    classroom: Annotated[
        bool, Option("--classroom", help="Hold a live class, and keep visitors from your files, key and each other.")
    ] = False,
    alone: Annotated[
        bool, Option("--alone", help="Only you reach the app, through a proxy with a login, such as JupyterHub's.")
    ] = False,
    out: options.Out = options.RUNS,
    share: Annotated[Path | None, Option(metavar="DIR", help="A folder of runs that every visitor may open.")] = None,
    lessons: Annotated[Path | None, Option(metavar="DIR", help="A folder of your own lessons.")] = None,
    homework: Annotated[
        str | None, Option(metavar="PATH", help="An assignment, a folder of them, or the name of a shipped one.")
    ] = None,
    lend: Annotated[str | None, Option(metavar="MODEL", help="Let a classroom use this model, on your key.")] = None,
    lend_calls: Annotated[int, Option(metavar="N", min=1, help="The calls that the whole class may make to it.")] = 200,
) -> None:
    """Open the app in a browser."""
    from streamlit import net_util
    from streamlit.web import cli as streamlit

    from htp_core.classroom import quotas
    from htp_core.homework import served
    from htp_core.models.addresses import is_loopback
    from htp_core.models.choice import ModelChoice

    for folder in (share, lessons):
        if folder and not folder.is_dir():
            raise InputError(f"{folder}: there is no such folder.")
    if lend:
        if not ModelChoice(lend).is_model:
            raise InputError("--lend needs a model's name. Visitors always have rules and manual answers.")
        ModelChoice(lend).answerer()  # a missing key is reported now, not in front of the class
    is_local = is_loopback(f"http://[{host}]" if ":" in host else f"http://{host}")
    if alone and (classroom or not is_local):
        raise InputError(
            "--alone is for an app on loopback that nobody else reaches. Leave out --classroom and --host."
        )
    if classroom and is_local:
        note("Only this computer can reach the app. Add --host 0.0.0.0 to let the room in.")

    # The pages read these, so they also work with `streamlit run app.py`.
    settings = {
        "HTP_CLASSROOM": classroom and "1",
        "HTP_ALONE": alone and "1",
        "HTP_RUNS": out != options.RUNS and out.resolve(),
        "HTP_SHARE": share and share.resolve(),
        "HTP_LESSONS": lessons and lessons.resolve(),
        "HTP_HOMEWORK": homework and served.checked_setting(homework),
        "HTP_LEND": lend,
        "HTP_LEND_CALLS": lend and lend_calls,
    }
    os.environ.update({name: str(value) for name, value in settings.items() if value})
    chosen: dict[str, object] = {"server.address": host, "browser.gatherUsageStats": False}
    chosen |= {"server.port": port} if port else {}
    chosen |= {"server.headless": True} if no_browser else {}
    if classroom or not is_local:
        chosen |= {"server.maxUploadSize": quotas.UPLOAD_MEGABYTES, "server.maxMessageSize": _MESSAGE_MEGABYTES}
    # To print it and to check origins, Streamlit would ask a public service for this machine's address.
    net_util.get_external_ip = cache(lambda: None)
    if classroom:
        from htp_core.live import server

        server.serve(
            Path(os.environ.get("HTP_RUNS") or out).resolve(), chosen, lambda text: print(text, flush=True), _warm_up
        )
    else:
        flags = [f"--{name}={value}" for name, value in chosen.items()]
        streamlit.main(["run", str(APP_FOLDER / "app.py"), *flags], prog_name="htp")


def _warm_up() -> None:
    """Streamlit must have read its settings before any page's module is loaded."""
    from htp_core.ui.warming import warm_up

    warm_up()


def delete_class(
    out: Annotated[
        Path, Option(metavar="DIR", help="The folder of runs that the class was served with.")
    ] = options.RUNS,
    yes: Annotated[bool, Option("--yes", help="Do not ask first.")] = False,
) -> None:
    """Delete the students' names, votes, runs and homework. Your own runs stay."""
    from htp_core.classroom import roster, teacher

    folder, key = roster.class_folder(out), teacher.key_file(out)
    if not (folder.is_dir() or key.exists()):
        raise InputError(f"{out} holds no class. If it was served with --out, give that folder.")
    students = counted(len(roster.students(folder)), "student")
    if not (yes or confirm(f"Delete the class in {out}, with the work of its {students}?")):
        say("Nothing was deleted.")
        return
    roster.delete(folder)
    key.unlink(missing_ok=True)
    say(f"Deleted the class, with its {students}. The next class gets a new private address.")
