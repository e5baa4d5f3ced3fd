"""Small scripts that a page runs in the browser."""

from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st


def run_script(path: Path, isolated: bool = True, **options: Any) -> None:
    """Once for a page. Its key in the session is NAME_script. `options` are those of a Streamlit component."""
    mount = st.components.v2.component(f"htp_{path.stem}", js=_source(path), isolate_styles=isolated)
    mount(key=f"{path.stem}_script", **options)


@cache
def _source(path: Path) -> str:
    return path.read_text(encoding="utf-8")
