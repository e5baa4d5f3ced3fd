"""Streamlit keeps the callback and the key of each widget that a session has ever drawn.

The seat's buttons have new keys after each click, and their callbacks hold a question, so a lesson would fill the
memory. There is no public way to let go of them. Under a Streamlit that is built otherwise, this does nothing.
"""

from contextlib import suppress

from streamlit.runtime.scriptrunner import get_script_run_ctx

_KEPT = 30
"""The latest may still be on the screen, and be clicked."""


def forget_stale_widgets() -> None:
    if (context := get_script_run_ctx()) is None:
        return
    with suppress(AttributeError), context.session_state._lock:
        state = context.session_state._state
        widgets, keys = state._new_widget_state, state._key_id_mapper
        stale = [
            id
            for id, widget in widgets.widget_metadata.items()
            if not (id in widgets.states or id in state._old_state or widget.persist_state or widget.bind)
        ]
        for id in stale[:-_KEPT]:
            del widgets.widget_metadata[id]
            key = keys.id_key_mapping.get(id)
            if key is not None and keys.get_id_from_key(key) == id:
                keys.delete(key)
            keys.id_key_mapping.pop(id, None)
