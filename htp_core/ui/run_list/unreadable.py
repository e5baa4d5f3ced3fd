"""The files that are not in the list, since they cannot be read. They still count against a visitor's quota."""

from collections.abc import Sequence
from pathlib import Path

import streamlit as st

from htp_core.errors import InputError
from htp_core.phrases import counted, shortened
from htp_core.runs import fingerprint
from htp_core.ui import references
from htp_core.ui.page import reporting
from htp_core.ui.run_list.ticks import delete_file, offer_file
from htp_core.ui.text import plain
from htp_core.ui.workspace import visitor

_MOST_TOLD = 100
_MOST_OFFERED = 5


def show_unreadable(problems: Sequence[tuple[Path, str]]) -> None:
    """Each path is a reference. The host has their own file manager, so only a classroom offers to delete."""
    if not problems:
        return
    with st.expander(f"{counted(len(problems), 'file')} could not be read", icon=":material/warning:"):
        st.text("\n".join(message for _, message in problems[:_MOST_TOLD]))
        named = (path.as_posix() for path, _ in problems) if visitor().in_class else ()
        paths = [references.path_of(each) for each in named if references.is_stored(each)]
        for path in list(filter(visitor().owns, paths))[:_MOST_OFFERED]:
            with reporting(), st.container(horizontal=True, vertical_alignment="center"):
                offer_file(path, plain(f"Download {shortened(path.name, 60)}"))
                if st.button("Delete it for good", key=f"delete {fingerprint(str(path))}"):
                    _delete(path)


def _delete(path: Path) -> None:
    try:
        delete_file(path)
    except OSError as error:
        raise InputError(f"{path.name} was not deleted: {error.strerror}.") from error
    st.rerun()
