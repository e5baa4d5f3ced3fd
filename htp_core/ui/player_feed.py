"""What the player is sent of its runs: all of it once, and after that only what has changed."""

import hashlib
import json
import threading
import weakref
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import streamlit as st

from htp_core.classroom.memory import SizedCache
from htp_core.runs import Run
from htp_core.views.patches import patch_between
from htp_core.views.payload import player_data

_SENT = "sent to the player"


@dataclass(frozen=True)
class _Version:
    name: str
    first_run: str
    """Its id. Between versions that differ in it, a patch would save nothing."""


@dataclass
class _Sent:
    request: object = None
    held: _Version | None = None
    """What the browser had when it made the request. Streamlit may drop what a script drew before `st.rerun`."""
    latest: _Version | None = None


_texts: SizedCache[str] = SizedCache(64)
_versions: SizedCache[tuple[_Version, list[weakref.ref[Run]]]] = SizedCache(2)
_thread = threading.local()


def feed(runs: Sequence[Run]) -> dict[str, object]:
    """`has_code` says that the player's script must go along, since the browser has been sent none."""
    version, text = _payload(runs)
    sent: _Sent = st.session_state.setdefault(_SENT, _Sent())
    request = vars(_thread).setdefault("request", object())  # each request to an idle page gets a new thread
    if sent.request is not request:
        sent.request, sent.held = request, sent.latest
    sent.latest = version
    return {"version": version.name, "has_code": sent.held is None, **_news(version, text, sent.held)}


def _news(version: _Version, text: str, held: _Version | None) -> dict[str, str]:
    if held == version:
        return {}
    if held and held.first_run == version.first_run and (before := _texts.get(held.name)):
        patch = _compact(patch_between(json.loads(before), json.loads(text)))
        if len(patch) < len(text):
            return {"base": held.name, "patch": patch}
    return {"whole": text}


def start_over() -> None:
    """For when the browser says that it lacks what it was taken to hold."""
    st.session_state.pop(_SENT, None)


def _payload(runs: Sequence[Run]) -> tuple[_Version, str]:
    """Visitors who open the same runs share one. It keeps no run alive."""
    key = tuple(map(id, runs))
    if known := _versions.get(key):
        version, made_of = known
        if all(each() is run for each, run in zip(made_of, runs, strict=True)) and (text := _texts.get(version.name)):
            return version, text
    text = _compact(player_data(runs))
    version = _Version(hashlib.sha256(text.encode()).hexdigest()[:16], runs[0].header.id)
    _versions.put(key, (version, [weakref.ref(run) for run in runs]), 0)
    return version, _texts.put(version.name, text, len(text))


def _compact(data: Any) -> str:
    return json.dumps(data, separators=(",", ":"))
