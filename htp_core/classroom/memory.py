"""Keeping a server's memory flat: caches that are bounded by size and forget, and a sweep now and then."""

import ctypes
import gc
import sys
import threading
import time
from collections.abc import Hashable
from typing import Any, Generic, TypeVar

from cachetools import TTLCache

from htp_core import limits

V = TypeVar("V")

_IDLE_SECONDS = 60
_SWEEP_SECONDS = 120
"""A sweep halts every page for some tenths of a second."""
_GC_THRESHOLDS = (5_000, 2, 1_000_000)
"""Each click leaves a few hundred objects in cycles. They go in short pauses, and only a sweep looks at the old."""
_FEWEST_ENTRIES = 5
"""However large they are, so that the host's four panes are not read anew on each click."""
_NEW_MODULES = 100

_caches: list["SizedCache[Any]"] = []
_sweeping = threading.Lock()


class SizedCache(Generic[V]):
    """Keeps what was used lately, up to a total size."""

    def __init__(self, megabytes: int) -> None:
        self._most = megabytes * limits.MEGABYTE
        self._entries: TTLCache[Hashable, tuple[V, int]] = TTLCache(
            self._most, _IDLE_SECONDS, getsizeof=lambda entry: entry[1]
        )
        self._lock = threading.Lock()
        _caches.append(self)

    def get(self, key: Hashable) -> V | None:
        with self._lock:
            if (entry := self._entries.get(key)) is None:
                return None
            self._entries[key] = entry
            return entry[0]

    def put(self, key: Hashable, value: V, size: int) -> V:
        with self._lock:
            self._entries[key] = value, min(size + 1000, self._most // _FEWEST_ENTRIES)
        return value

    def forget_idle(self) -> None:
        with self._lock:
            self._entries.expire()


def keep_sweeping() -> None:
    """This stands in for Streamlit's full collection after every script, which costs far more than the script."""
    if _sweeping.acquire(blocking=False):
        gc.set_threshold(*_GC_THRESHOLDS)
        threading.Thread(target=_sweep_forever, name="memory sweep", daemon=True).start()


def _sweep_forever() -> None:
    modules = 0
    while True:
        time.sleep(_SWEEP_SECONDS)
        for each in _caches:
            each.forget_idle()
        # What libraries hold is most of what a collection would walk through, so it is set aside once they have loaded.
        if has_imported := len(sys.modules) > modules + _NEW_MODULES:
            modules = len(sys.modules)
            gc.unfreeze()
        gc.collect()
        if has_imported:
            gc.freeze()
        if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
            trim(0)  # glibc otherwise keeps what threads have freed
