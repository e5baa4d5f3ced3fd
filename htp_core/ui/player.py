"""The player, as a Streamlit component."""

import json
import threading
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path

import streamlit as st
from cachetools import LRUCache, cached

from htp_core.runs import Run
from htp_core.views import bundle
from htp_core.views.payload import player_data


@dataclass(frozen=True)
class Cue:
    """Moves the player to a step, once for each new key."""

    key: str
    step: int
    start: int | None = None
    """Play up to the step from here."""
    limit: int | None = None
    """The viewer cannot look past this step."""
    panel: str | None = None
    """The tab that the side panel opens on. With none, it closes."""


@dataclass(frozen=True)
class ForkRequest:
    pane: int
    question: int


def player(
    runs: Sequence[Run],
    *,
    above: int,
    key: str = "player",
    in_address: bool = False,
    forks: bool = False,
    follow: bool = False,
    autoplay: bool = False,
    side: bool | None = None,
    cue: Cue | None = None,
) -> ForkRequest | None:
    """Show runs side by side, filling the window but for `above` pixels.

    `in_address` keeps the step in the page's address, `forks` offers to change an answer, `follow` stays on the last
    step of a run that grows, and `side` says whether the side panel starts open.
    """
    data = {
        "runs": _payload(runs)[0],
        "height": f"calc(100vh - {above}px)",
        "address": "search" if in_address else None,
        "forks": forks,
        "follow": follow,
        "autoplay": autoplay,
        "side": side,
        "cue": asdict(cue) if cue else None,
    }
    mount = st.components.v2.component("htp_player", js=_script())
    request = mount(key=key, data=data, on_fork_change=lambda: None).fork
    return ForkRequest(int(request["pane"]), int(request["question"])) if request else None


@cache
def _script() -> str:
    host = Path(__file__).with_name("player_host.js").read_text(encoding="utf-8")
    return f"const STYLES = {json.dumps(bundle.styles())};\n{bundle.script()}\n{host}"


@cached(LRUCache(16), key=lambda runs: tuple(map(id, runs)), lock=threading.Lock())
def _payload(runs: Sequence[Run]) -> tuple[str, Sequence[Run]]:
    """Visitors who open the same runs share one payload. Keeping the runs keeps their ids from being reused."""
    return json.dumps(player_data(runs), separators=(",", ":")), tuple(runs)
