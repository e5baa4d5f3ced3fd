"""Whose app this is, and so which folders a visitor can reach.

On loopback the visitor is the host. In a classroom each visitor has a folder under an unguessable token,
which their browser keeps in a cookie, so that an address can be shared without giving their runs away.
"""

import hashlib
import os
import re
import secrets
from pathlib import Path

import streamlit as st

from htp_core.classroom.visitor import Visitor
from htp_core.errors import InputError
from htp_core.locations import SAMPLES
from htp_core.models.addresses import is_loopback

_COOKIE = "htp_visitor"
_TOKEN = re.compile(r"[0-9a-f]{32}")
_PROXY_HEADERS = ("Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Real-Ip")
_KEEP_COOKIE = """export default ({ data }) => {
  document.cookie = `${data}; path=/; max-age=2592000; samesite=lax`;
};"""


def is_classroom() -> bool:
    """Whether others can reach the app: by `--classroom`, by the address that it listens on, or through a proxy."""
    listening, headers = st.get_option("server.address"), st.context.headers
    return (
        bool(os.environ.get("HTP_CLASSROOM"))
        or not listening
        or not _is_local(f"[{listening}]" if ":" in listening else listening)
        or not _is_local(headers.get("Host", "localhost"))
        or any(header in headers for header in _PROXY_HEADERS)
    )


def visitor() -> Visitor:
    runs = Path(os.environ.get("HTP_RUNS") or "runs").resolve()
    if not is_classroom():
        return Visitor(runs)
    # Hidden, so that it stays out of sight even if the host shares the folder around it.
    return Visitor(runs / ".visitors" / hashlib.sha256(_token().encode()).hexdigest()[:32], in_class=True)


def folders() -> dict[str, Path]:
    """The folders that this visitor may read, by the word that starts a reference to a run in them."""
    shared = os.environ.get("HTP_SHARE")
    return {"mine": visitor().folder, **({"shared": Path(shared).resolve()} if shared else {}), "sample": SAMPLES}


def remember_visitor() -> None:
    if is_classroom():
        st.components.v2.component("htp_visitor", js=_KEEP_COOKIE)(key="visitor", data=f"{_COOKIE}={_token()}")


def _token() -> str:
    if "visitor_token" not in st.session_state:
        kept = st.context.cookies.get(_COOKIE)
        known = isinstance(kept, str) and _TOKEN.fullmatch(kept)
        st.session_state.visitor_token = kept if known else secrets.token_hex(16)
    return str(st.session_state.visitor_token)


def _is_local(host: str) -> bool:
    try:
        return is_loopback(f"http://{host}")
    except InputError:
        return False
