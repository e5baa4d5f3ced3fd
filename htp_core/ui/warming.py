"""Loading ahead of a class what its first visitors would otherwise all wait for together."""

import gc
from functools import cache
from importlib import import_module

from streamlit import config

from htp_core.classroom.exercises import EXERCISES, exercise_header, first_task
from htp_core.lessons.library import served_library
from htp_core.registry import import_all_entries
from htp_core.views import bundle
from htp_core.worlds import WORLDS

_PAGES = ("homework.screen", "seat.playing", "seat.scoreboard", "seat.forking", "viewer", "lesson_view")


def warm_up() -> None:
    import_all_entries()
    for name in ("pandas", "pyarrow", *(f"{__package__}.{page}" for page in _PAGES)):
        import_module(name)
    for name in (name for name in EXERCISES if not (name in WORLDS and WORLDS[name].engine)):
        exercise_header(name, first_task(name), "")
    served_library()
    bundle.script()
    # At each click Streamlit would search all its options for the theme, six times. They do not change in a class.
    config.get_options_for_section = cache(config.get_options_for_section)
    gc.collect()
    gc.freeze()
