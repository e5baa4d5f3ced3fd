"""A form's short choices. They outlast a visit to another page, Back, and a reload.

The session holds them, and the address is a copy that is read once. Reading it on every rerun would undo a choice
whenever the next click is faster than the server's reply. Streamlit's `bind` takes them out of the address, and so out
of the history, as the visitor leaves the page.
"""

import secrets
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import streamlit as st

from htp_core.ui.page import address, reporting, shown_page
from htp_core.ui.scripts import run_script

_FORM = "form being drawn"


@contextmanager
def choices_in_address() -> Iterator[None]:
    """Around a page's form, whose widgets use `one_of`, `some_of` and `accepted`."""
    page = shown_page()
    fields: dict[str, tuple[str, object]] = st.session_state.setdefault(f"fields of {page}", {})
    st.session_state[_FORM] = page, fields
    with reporting():
        yield
    values = {name: st.session_state.get(key, default) for name, (key, default) in fields.items()}
    note_in_address({name: [] if value == fields[name][1] else _spelt(value) for name, value in values.items()})


def note_in_address(choices: Mapping[str, Sequence[str]]) -> None:
    """Once for a page. Unlike `st.query_params`, it makes no entry in the browser's history."""
    # The script runs only for new data, and Streamlit may have written the address since.
    data = {"page": address(shown_page()), "choices": dict(choices), "nonce": secrets.token_hex(4)}
    run_script(Path(__file__).with_name("choices.js"), data=data)


def one_of(name: str, allowed: Collection[Any], default: object, scope: str = "") -> dict[str, Any]:
    """The arguments that make a widget keep its value. It must be given no default of its own.

    Widgets that share a name in the address but not their values each have a `scope`.
    """

    def read(texts: list[str]) -> object:
        return int(texts[-1]) if isinstance(allowed, range) else {_spelt(each)[0]: each for each in allowed}[texts[-1]]

    return _kept(name, default, read, lambda value: value if value is not None and value in allowed else default, scope)


def some_of(name: str, allowed: Collection[str], default: list[str], most: int) -> dict[str, Any]:
    """The same, for a widget that takes several."""

    def those_allowed(texts: list[str]) -> list[str]:
        return [each for each in dict.fromkeys(texts) if each in allowed][:most]

    return _kept(name, default, those_allowed, lambda texts: those_allowed(texts) or (default if texts else []))


def accepted(name: str, read: Callable[[str], object], default: object) -> dict[str, Any]:
    """The same, for a widget that takes any value that `read` raises no ValueError for."""
    return _kept(name, default, lambda texts: read(texts[-1]))


def _kept(
    name: str,
    default: object,
    read: Callable[[list[str]], object],
    nearest_allowed: Callable[[Any], object] = lambda value: value,
    scope: str = "",
) -> dict[str, Any]:
    page, fields = st.session_state[_FORM]
    key = f"{page} {name} {scope}".strip()
    if key not in st.session_state:
        value = default
        if name not in fields and name in st.query_params:
            with suppress(ValueError, KeyError):
                value = read(st.query_params.get_all(name))
        st.session_state[key] = value
    if (allowed := nearest_allowed(st.session_state[key])) != st.session_state[key]:
        st.session_state[key] = allowed
    fields[name] = key, default
    return {"key": key, "persist_state": "session"}


def _spelt(value: object) -> list[str]:
    if isinstance(value, list):
        return value or [""]
    return [str(value).lower() if isinstance(value, bool) else str(value)]
