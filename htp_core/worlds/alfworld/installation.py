"""ALFWorld's own Python environment. Its planner and our PDDL solver install the same files, so they live apart."""

import os
import platform
import re
import shutil
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import IO

from htp_core.errors import InputError
from htp_core.runs import Unavailable
from htp_core.worlds.engines.engine import Engine

VARIABLE = "HTP_ALFWORLD"
REQUIREMENTS = ("alfworld>=0.4.2,<0.5", "textworld[pddl]>=1.8")

_STATE, _LOG, _READY = "htp-setup.state", "htp-setup.log", "ready"
_OF_A_VENV = ("bin", "include", "lib", "lib64", "share", "pyvenv.cfg")
_NO_NETWORK = re.compile(r"NewConnectionError|Connect\w*Error|ProxyError|SSLError|ReadTimeout|name resolution")


def folder() -> Path:
    data = os.environ.get("XDG_DATA_HOME") or "~/.local/share"
    return Path(os.environ.get(VARIABLE) or Path(data, "htp-explorer", "alfworld")).expanduser().absolute()


def python() -> list[str]:
    """An environment that the user built serves too."""
    state = folder() / _STATE
    if state.is_file() and state.read_text(errors="replace") != _READY:
        raise InputError("ALFWorld's engine is only partly installed. Run this again: htp setup alfworld")
    return _interpreter()


def _interpreter() -> list[str]:
    program = folder() / "bin" / "python"
    if not (program.is_file() and any(folder().glob("lib/*/site-packages/alfworld"))):
        where = f" in the folder that {VARIABLE} names" if os.environ.get(VARIABLE) else ""
        raise InputError(f"ALFWorld's engine is not installed{where}. To install it, run: htp setup alfworld")
    return [str(program), "-I"]


def install(engine: Engine, tell: Callable[[str], None]) -> None:
    """It leaves a working environment as it is, and changes no folder that it did not make."""
    place, state = folder(), folder() / _STATE
    try:
        engine.start()
    except Unavailable as error:
        if place.exists() and not state.is_file() and (place.is_file() or any(place.iterdir())):
            cause = "" if engine.why_absent() else f" {error}"
            raise InputError(
                f"{place} holds something that this command did not make, and is left alone.{cause} "
                f"Set {VARIABLE} to a new folder."
            ) from error
    else:
        return
    _check_machine()
    place.mkdir(parents=True, exist_ok=True)
    with state.open("a") as held:
        _lock(held)
        held.truncate(0)
        tell(f"Installing ALFWorld's engine in {place}. It takes about 320 MB, and a few minutes to compile.")
        _build(place)
        trial = Engine(engine.name, engine.adapter, _interpreter)
        trial.start()
        trial.end_idle()
        held.write(_READY)


def _check_machine() -> None:
    if sys.platform not in ("linux", "darwin") or platform.machine().lower() not in ("x86_64", "amd64"):
        raise InputError(
            f"ALFWorld's engine runs only on x86-64 Linux and Intel macOS, and this is {platform.system()} on "
            f"{platform.machine()}. On Windows, use WSL. Its runs and logs can be viewed anywhere."
        )
    tools = {
        "make": "make",
        "a C compiler": os.environ.get("CC") or "cc",
        "a C++ compiler": os.environ.get("CXX") or "c++",
    }
    if missing := [name for name, program in tools.items() if not shutil.which(program.split()[0])]:
        raise InputError(
            f"ALFWorld's engine must be compiled, and this machine lacks {' and '.join(missing)}. "
            "On Debian or Ubuntu, install build-essential. On macOS, run: xcode-select --install"
        )


def _lock(file: IO[str]) -> None:
    import fcntl  # Windows has none

    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError as error:
        raise InputError("Another `htp setup alfworld` is at work in the same folder. Wait for it to end.") from error


def _build(place: Path) -> None:
    for part in (place / name for name in _OF_A_VENV):
        if part.is_dir() and not part.is_symlink():
            shutil.rmtree(part)
        part.unlink(missing_ok=True)
    log = place / _LOG
    if not _ran([sys.executable, "-m", "venv", str(place)], log):
        raise Unavailable(f"Python could not make an environment. Debian needs the package python3-venv. See {log}")
    with suppress(FileNotFoundError):  # pip finds the user's and the system's settings by itself
        shutil.copyfile(Path(sys.prefix, "pip.conf"), place / "pip.conf")
    pip = [str(place / "bin" / "python"), "-I", "-m", "pip", "install", "--no-user", "--disable-pip-version-check"]
    if not _ran([*pip, *REQUIREMENTS], log):
        offline = _NO_NETWORK.search(log.read_text(errors="replace"))
        cause = "reach a package index. Check the network and pip's settings" if offline else "install ALFWorld"
        raise Unavailable(f"pip could not {cause}. Its output is in {log}. The same command tries again.")


def _ran(command: list[str], log: Path) -> bool:
    with log.open("wb") as output:
        return subprocess.run(command, stdout=output, stderr=subprocess.STDOUT, check=False).returncode == 0
