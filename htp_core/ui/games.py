"""The games in a folder on the host, for a world that has no generated problems. New run and Be the model share it."""

from collections.abc import Sequence
from pathlib import Path

import streamlit as st

from htp_core.classroom import quotas
from htp_core.errors import InputError
from htp_core.experiments.tasks import world_tasks
from htp_core.runs import Task
from htp_core.ui.drafts import drafted
from htp_core.ui.workspace import visitor
from htp_core.worlds import WORLDS


def choose_games(name: str) -> tuple[Sequence[Task], list[str]]:
    """A field for the folder; then its games, and remarks on those that cannot be used. No address names a folder."""
    quotas.check_engine(visitor(), name)
    world = WORLDS[name]
    usual = world.usual_folder() if world.usual_folder else None
    kept = drafted(f"{name} folder", str(usual) if usual and usual.is_dir() else "")
    folder = st.text_input("The folder of games, on this computer", placeholder=str(usual or ""), **kept).strip()
    return _games_in(name, folder) if folder else ((), [])


@st.cache_resource(max_entries=2, ttl=3600, show_spinner="Reading the games")
def _games_in(name: str, folder: str) -> tuple[Sequence[Task], list[str]]:
    left_out: list[str] = []
    try:
        return world_tasks(name, Path(folder).expanduser(), (), None, 0, left_out.append), left_out
    except InputError:
        raise
    except (OSError, RuntimeError, ValueError) as error:  # such as a name that is too long, or an unknown ~user
        raise InputError(f"{folder[:200]}: this cannot be read as a folder.") from error
