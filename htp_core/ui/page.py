"""What every page starts with, and the ways from one page to another."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NoReturn
from urllib.parse import urlencode

import streamlit as st
from streamlit.errors import StreamlitPageNotFoundError

from htp_core.errors import InputError, RunStopped
from htp_core.ui import joining, workspace
from htp_core.ui.effort import page_work
from htp_core.ui.scripts import run_script
from htp_core.ui.text import plain

PAGES = ("Home", "Learn", "Hypertree", "Episodes", "Be the model", "Strategies", "Benchmarks", "New run", "Runs")

HOME_STYLES = Path(__file__).with_name("home.css")

Query = Mapping[str, str | Sequence[str]]


@contextmanager
def page(name: str) -> Iterator[None]:
    """A page's frame. Bad input inside it ends the page with one message."""
    icon = Path(__file__).with_name("icon.svg").read_text(encoding="utf-8")
    st.set_page_config(page_title=f"{name} · HTP Explorer", page_icon=icon, layout="wide")
    st.html(Path(__file__).with_name("page.css"))
    with reporting(), page_work():
        _navigation(name)
        with st.container(key="unseen"):
            workspace.remember_visitor()
            run_script(Path(__file__).with_name("page.js"))
        if st.session_state.get("page shown") != name:
            st.session_state.update({"page shown": name, "page state": {}})
        joining.admit(name)
        yield


@contextmanager
def reporting() -> Iterator[None]:
    """Show the message of bad input, and go on after the block."""
    try:
        yield
    except (InputError, RunStopped) as error:
        st.error(plain(str(error)))


def shown_page() -> str:
    return str(st.session_state["page shown"])


def page_state() -> dict[str, Any]:
    """Like `st.session_state`, but emptied when the visitor goes to another page."""
    state: dict[str, Any] = st.session_state.setdefault("page state", {})
    return state


def link(name: str, label: str, query: Query | None = None) -> None:
    """`label` is Markdown."""
    try:
        st.page_link(_script(name), label=label, query_params=dict(query or {}))
    except StreamlitPageNotFoundError:  # a page that is run by itself knows no others
        st.link_button(label, address(name, query))


def go(name: str, query: Query | None = None) -> NoReturn:
    st.switch_page(_script(name), query_params=dict(query or {}))


def address(name: str, query: Query | None = None) -> str:
    """A page's address, relative to any other's."""
    path = "./" if name == "Home" else name.replace(" ", "_")
    return f"{path}?{urlencode(query, doseq=True, safe='/')}" if query else path


def _navigation(name: str) -> None:
    """A row of links, and a menu of the same. The style sheet shows whichever fits the window."""
    with st.container(key="navigation", horizontal=True, gap="xxsmall", vertical_alignment="center", wrap=False):
        for other in PAGES:
            link(other, "HTP Explorer" if other == "Home" else other)
        joining.link_to_class()
        with (
            st.container(key="page_menu", width="content"),
            st.popover(name, icon=":material/menu:"),
            st.container(key="page_menu_links", gap=None),
        ):
            for other in PAGES:
                link(other, other)


def _script(name: str) -> str:
    return "app.py" if name == "Home" else f"pages/{name.replace(' ', '_')}.py"
