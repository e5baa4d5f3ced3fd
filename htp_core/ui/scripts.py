"""Small scripts that a page runs in the browser."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st


def run_script(path: Path, isolated: bool = True, **options: Any) -> None:
    """Once for a page. Its key in the session is NAME_script. `options` are those of a Streamlit component."""
    component(path, isolated)(key=f"{path.stem}_script", **options)


def component(path: Path, isolated: bool = True) -> Callable[..., Any]:
    """Its script is sent again whenever its data changes."""
    return st.components.v2.component(f"htp_{path.stem}", js=_source(path), isolate_styles=isolated)


@cache
def _source(path: Path) -> str:
    return path.read_text(encoding="utf-8")
