"""Amending a finished plan. The amendment is a new run, and the original is untouched."""

from functools import partial
from itertools import takewhile
from pathlib import Path

import streamlit as st

from htp_core import limits
from htp_core.classroom import quotas
from htp_core.errors import InputError
from htp_core.experiments import launch
from htp_core.models.choice import ModelChoice
from htp_core.phrases import shortened
from htp_core.runs import Run
from htp_core.ui import references, viewer
from htp_core.ui.answerers import ME, MODEL, choose_answerer
from htp_core.ui.drafts import drafted
from htp_core.ui.page import link, reporting
from htp_core.ui.player import player
from htp_core.ui.seat.desk import desk, toolbar
from htp_core.ui.seat.forking import start_from
from htp_core.ui.workspace import visitor
from htp_core.views.hypertree.outline import final_outline
from htp_core.views.payload import story_of
from htp_core.views.plan_text import plan_lines

_STYLES = Path(__file__).with_name("amending.css")
_MOST_LINES_SHOWN = 12


def amend_plan(reference: str, at: str) -> None:
    """The form. `at` is the node that is to change."""
    parent = references.load(reference)
    quotas.check_work(visitor(), parent.header)
    story = story_of(parent)
    nodes: list[int] = story.scene.get("amendable", [])
    if not nodes:
        raise InputError("Only a finished plan that was not imported can be amended.")
    node = next((each for each in nodes if str(each) == at), None)
    if node is None:
        raise InputError("The address names a node that is not in this plan's outline.")
    last = len(story.steps) - 1
    with_tree = next((index for index in range(last, -1, -1) if "frame" not in story.steps[index].show), last)

    st.html(_STYLES)
    with toolbar():
        link("Hypertree", "← Back to the plan", {"run": reference, "step": str(last)})
        st.container(key="desk_tip").caption(
            "Only what your wish touches is asked again, and the original is kept. This goes beyond the paper."
        )
    stage, seat = desk()
    with stage:
        request = player([parent], side=False, opens_at=with_tree if nodes[1:] else last, amending=node)
    with seat, reporting():
        if nodes[1:]:
            _choose_node(parent, node)
        say = st.text_area(
            "What should change?" if nodes[1:] else "What should change in the plan?",
            max_chars=limits.WISH_CHARACTERS,
            placeholder="In plain words, such as: price it at $179",
            height=84,
            **drafted(f"wish {parent.header.id}", ""),
        )
        default = MODEL if parent.header.answerer.kind == "model" else ME
        choice = choose_answerer(
            "Who works it out? Rules cannot read words.", f"amend {parent.header.id}", False, default, parent
        )
        with st.container(key="seat_amend"), reporting():
            if st.button("Amend the plan", type="primary"):
                _start(parent, reference, node, say or "", choice)
    if request:
        st.query_params["amend"] = str(request.number)
        st.rerun()


def show_amended(reference: str, parent: str | None) -> None:
    """A finished amendment opens on its differences from the earlier plan."""
    run = references.load(reference)
    with toolbar():
        if parent:
            end = str(len(story_of(references.load(parent)).steps) - 1)
            link("Hypertree", ":blue[**← The original**]", {"run": parent, "step": end})
            link("Hypertree", ":blue[**Side by side**]", {"run": [parent, reference]})
        st.container(key="desk_tip").caption("Your amendment is saved. The Runs page brings you back to it.")
        viewer.save_menu([run])
    st.html(_STYLES)
    viewer.watch([reference], key="amended")  # the seat's own player would stay at the step that it shows


def _choose_node(parent: Run, node: int) -> None:
    """The same choice as a click in the tree, and what the node holds so far."""
    outline = final_outline(parent)
    names: dict[int, str] = {}
    path: list[str] = []
    for line in outline:
        path[line.depth :] = [line.label]
        above = [shortened(label, 30) for label in path[1:-1][-2:]]
        names[line.node] = " › ".join([*above, shortened(line.label, 90)]) if line.depth else "The whole plan"
    key = f"node to amend {parent.header.id} {node}"

    def move() -> None:
        st.query_params["amend"] = str(st.session_state.pop(key))

    label = "Click a node in the tree, or choose it here"
    st.selectbox(label, list(names), list(names).index(node), format_func=names.__getitem__, key=key, on_change=move)
    own, *later = outline[list(names).index(node) :]
    below = [line.label for line in takewhile(lambda line: line.depth > own.depth, later)]
    held = own.label if own.is_step else own.result or "\n".join(below[:_MOST_LINES_SHOWN])
    if not own.depth:
        held = "\n".join(f"{line.marker} {line.text}".strip() for line in plan_lines(parent.plan or ""))
    if held:
        with st.container(key="seat_hint"):
            st.text(held.strip())


def _start(parent: Run, reference: str, node: int, say: str, choice: ModelChoice | None) -> None:
    if not say.strip():
        raise InputError("Say what should change, in the field above.")
    if choice is None:
        raise InputError("Give the model's name.")
    start_from(reference, choice, partial(launch.amended, parent, node, say))
