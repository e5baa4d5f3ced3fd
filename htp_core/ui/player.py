"""The player, as a Streamlit component."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal, TypeVar

import streamlit as st

from htp_core.runs import Run
from htp_core.ui import player_feed
from htp_core.ui.effort import page_work
from htp_core.ui.scripts import component
from htp_core.views import bundle

Option = TypeVar("Option")


@dataclass(frozen=True)
class ChangeRequest:
    kind: Literal["fork", "amend"]
    pane: int
    number: int
    """Of the question to answer anew, or of the node to amend."""


def player(
    runs: Sequence[Run],
    *,
    key: str = "player",
    in_address: bool = False,
    forks: bool = False,
    amending: int | None = None,
    follow: bool = False,
    autoplay: bool = False,
    side: bool | None = None,
    opens_at: int | None = None,
    restarts: int = 0,
    pickable: Mapping[str, Option] | None = None,
    on_pick: Callable[[Option], object] | None = None,
) -> ChangeRequest | None:
    """Show runs side by side, down to the window's foot.

    `in_address` keeps the step in the page's address, `forks` offers to change an answer and to amend a plan, `follow`
    stays on the last step of a run that grows, and `side` says whether the side panel starts open. A page's CSS can set
    another height, as `--player-height` on an ancestor. Whenever `restarts` rises, the player goes back to where it
    opens. `amending` marks the node that is being amended, and a click on another then asks to amend that.

    `pickable` gives the option that a click on a target stands for. A target is a node's id or a place's name. The
    option goes to `on_pick`, and the page then runs again. That call is made from here and not ahead of the script,
    since only here is it known whether the question that was clicked on is still the one that is asked.
    """
    pickable = dict(pickable or {})
    offer = _offer_number(key, runs, pickable)
    with page_work():
        feed = player_feed.feed(runs)
    data = {
        "feed": feed,
        "address": "search" if in_address else None,
        "forks": forks,
        "amends": forks or amending is not None,
        "amending": amending,
        "follow": follow,
        "autoplay": autoplay,
        "side": side,
        "cue": None if opens_at is None else {"key": key, "step": opens_at, "panel": None},
        "restarts": restarts,
        "pickable": pickable,
        "offer": offer,
    }
    sent = component(Path(__file__).with_name("player_host.js"))(
        key=key,
        data=data,
        on_fork_change=lambda: None,
        on_amend_change=lambda: None,
        on_pick_change=lambda: None,
        on_missed_change=player_feed.start_over,
    )
    if feed["has_code"]:
        with st.container(key=f"unseen_{key}_code"):
            st.components.v2.component("htp_player_code", js=_script())(key=f"{key}_code")
    if on_pick and sent.pick and sent.pick["offer"] == offer and sent.pick["target"] in pickable:
        st.session_state[f"{key} offer"] = (offer, None)  # an offer is taken once
        on_pick(pickable[sent.pick["target"]])
        st.rerun()
    if sent.amend:
        return ChangeRequest("amend", int(sent.amend["pane"]), int(sent.amend["node"]))
    return ChangeRequest("fork", int(sent.fork["pane"]), int(sent.fork["question"])) if sent.fork else None


def _offer_number(key: str, runs: Sequence[Run], pickable: Mapping[str, object]) -> int:
    """It rises whenever the runs or the options change. A pick comes back with the number that it was made under."""
    offered = ([(run.header.id, len(run.events)) for run in runs], pickable) if pickable else None
    last, before = st.session_state.get(f"{key} offer", (0, None))
    number: int = last + (offered != before)
    st.session_state[f"{key} offer"] = (number, offered)
    return number


@cache
def _script() -> str:
    script = bundle.script(Path(__file__).with_name("player_feed.js"))
    return f"{script}\nexport default () => install({json.dumps(bundle.styles())});"
