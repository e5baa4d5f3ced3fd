"""Public sets that are being fetched. As a run does, a fetch belongs to the server and outlasts a reload."""

import threading
from dataclasses import dataclass, field
from pathlib import Path

from htp_core.errors import InputError, RunStopped
from htp_core.files import Unusable

_QUICK_SECONDS = 1.0


@dataclass
class Fetch:
    doing: str = "Downloading"
    share: float = 0.0
    runs: int = 0
    unusable: int = 0
    problem: str | None = None
    done: threading.Event = field(default_factory=threading.Event)


_fetches: dict[tuple[str, Path], Fetch] = {}
_lock = threading.Lock()


def latest(name: str, folder: Path) -> Fetch | None:
    return _fetches.get((name, folder))


def start(name: str, folder: Path) -> None:
    """A quick one is over when this returns."""
    with _lock:
        if (fetch := latest(name, folder)) and not fetch.done.is_set():
            return
        fetch = _fetches[name, folder] = Fetch()
    threading.Thread(target=_work, args=(name, folder, fetch), daemon=True).start()
    fetch.done.wait(_QUICK_SECONDS)


def _work(name: str, folder: Path, fetch: Fetch) -> None:
    def progress(doing: str, share: float) -> None:
        fetch.doing, fetch.share = doing, share

    try:
        from htp_core.importers import fetching

        for result in fetching.fetch(name, folder, progress):
            fetch.unusable += isinstance(result, Unusable)
            fetch.runs += not isinstance(result, Unusable)
    except (InputError, RunStopped) as error:
        fetch.problem = str(error)
    except Exception:
        fetch.problem = "The fetch ended on a fault in HTP Explorer. The terminal has the details."
        raise
    finally:
        fetch.done.set()
