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


def runs_folder() -> Path:
    return Path(os.environ.get("HTP_RUNS") or "runs").resolve()


def visitors_folder() -> Path:
    """Hidden, so that it stays out of sight even if the host shares the folder around it."""
    return runs_folder() / ".visitors"


def own_folder() -> Path:
    """Where this visitor's runs go. It may not exist yet."""
    if not is_classroom():
        return runs_folder()
    return visitors_folder() / hashlib.sha256(_token().encode()).hexdigest()[:32]


def folders() -> dict[str, Path]:
    """The folders that this visitor may read, by the word that starts a reference to a run in them."""
    shared = os.environ.get("HTP_SHARE")
    return {"mine": own_folder(), **({"shared": Path(shared).resolve()} if shared else {}), "sample": SAMPLES}


def is_within(path: Path, folder: Path) -> bool:
    """Whether a file is really in a folder, and not in a hidden part of it."""
    place, root = path.resolve(), folder.resolve()
    return place.is_relative_to(root) and not any(part.startswith(".") for part in place.relative_to(root).parts)


def is_own(path: Path) -> bool:
    """Whether the visitor may change this file."""
    return is_within(path, own_folder()) and not is_within(path, SAMPLES)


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
