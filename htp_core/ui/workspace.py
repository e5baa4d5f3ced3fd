"""Whose app this is, and so which folders a visitor can reach.

On loopback the visitor is the host. In a classroom each visitor has a folder under an unguessable token,
which their browser keeps in a cookie, so that an address can be shared without giving their runs away.
"""

import os
from functools import lru_cache
from pathlib import Path

import streamlit as st
from streamlit import runtime

from htp_core.classroom import roster, teacher
from htp_core.classroom.visitor import Visitor
from htp_core.errors import InputError
from htp_core.models.addresses import is_loopback

_PROXY_HEADERS = ("Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Real-Ip")
_KEEP_COOKIE = f"""export default ({{ data }}) => {{
  document.cookie = `${{data}}; path=/; max-age={roster.COOKIE_SECONDS}; samesite=lax`;
}};"""


def is_classroom() -> bool:
    """Whether others can reach the app: by `--classroom`, by the address that it listens on, or through a proxy."""
    listening = st.get_option("server.address")
    if os.environ.get("HTP_CLASSROOM") or not listening:
        return True
    if not _is_local(f"[{listening}]" if ":" in listening else listening):
        return True
    return not os.environ.get("HTP_ALONE") and not _came_directly()


def visitor() -> Visitor:
    runs = _resolved(Path(os.environ.get("HTP_RUNS") or "runs").absolute())
    if not is_classroom():
        return Visitor(runs)
    folder = roster.folder_of(runs, _token())
    student = roster.student_in(folder)
    if (is_teacher := st.session_state.get("is teacher")) is None:
        is_teacher = st.session_state["is teacher"] = teacher.is_key(st.context.cookies.get(teacher.COOKIE))
    return Visitor(folder, in_class=True, name=student.name if student else "", is_teacher=is_teacher)


def folders() -> dict[str, Path]:
    return visitor().folders


def remember_visitor() -> None:
    if is_classroom():
        keep = st.components.v2.component("htp_visitor", js=_KEEP_COOKIE)
        keep(key="visitor", data=f"{roster.COOKIE}={_token()}")


@lru_cache(maxsize=8)
def _resolved(folder: Path) -> Path:
    """A page asks for its visitor many times."""
    return folder.resolve()


def _came_directly() -> bool:
    """A socket that has closed has no headers. Its session keeps the answer. One that has none is a stranger."""
    if headers := st.context.headers:
        is_proxied = any(header in headers for header in _PROXY_HEADERS)
        st.session_state["came directly"] = _is_local(headers.get("Host", "")) and not is_proxied
    return bool(st.session_state.get("came directly", not is_served()))


def is_served() -> bool:
    """A page that a script runs, as AppTest does, has no server and so no visitor but the script's owner."""
    return runtime.exists() and type(runtime.get_instance()) is runtime.Runtime


def _token() -> str:
    if "visitor_token" not in st.session_state:
        st.session_state.visitor_token = roster.token_from(st.context.cookies.get(roster.COOKIE))
    return str(st.session_state.visitor_token)


def _is_local(host: str) -> bool:
    try:
        return is_loopback(f"http://{host}")
    except InputError:
        return False
