"""The baseline: a Streamlit page that rebuilds a pyvis network on each rerun, given every advantage that keeps it so.

The run and the positions are cached, physics is off, edges are straight, and there are no junctions or panels.
"""

import re
from pathlib import Path

import streamlit as st
from pyvis.network import Network

from htp_core.runs.reading import load_run
from htp_core.views.hypertree.builder import StoryBuilder
from htp_core.views.hypertree.growth import DrawnNode

_FROM_A_CDN = re.compile(r'<link\s+href="https:[^>]*>|<script\s+src="https:[^>]*>\s*</script>')
"""Bootstrap, which pyvis fetches even when told to inline everything. The graph does not need it."""


@st.cache_resource
def placed_nodes(name: str) -> list[tuple[DrawnNode, int]]:
    """Each node with its row."""
    growth = StoryBuilder(load_run(Path("runs", name))).growth
    below: dict[int | None, list[DrawnNode]] = {}
    for node in growth.nodes.values():
        below.setdefault(node.parent, []).append(node)
    placed, waiting, row = [], below[None], 0
    while waiting:
        node = waiting.pop()
        placed.append((node, row))
        waiting += reversed(below.get(node.id, []))
        row += node.id not in below
    return placed


def page_at(name: str, step: int) -> str:
    network = Network(height="600px", cdn_resources="in_line")
    network.toggle_physics(False)
    network.options.edges.smooth.enabled = False
    for node, row in placed_nodes(name):
        if node.born <= step:
            color = "orange" if node.born == step else "lightblue"
            # `add_node` and `add_edge` scan all the nodes each time, which would make the baseline needlessly slow.
            look = {"shape": "box", "color": color, "x": node.depth * 260, "y": row * 36}
            network.nodes.append({"id": node.id, "label": node.label, **look})
            if node.parent is not None:
                network.edges.append({"from": node.parent, "to": node.id})
    signal = f'network.once("afterDrawing", () => notePaint({step})); return network;'
    return _FROM_A_CDN.sub("", network.generate_html()).replace("return network;", signal)


st.set_page_config(layout="wide")
st.session_state.setdefault("step", int(st.query_params["step"]))
st.session_state.step += st.button("Next", shortcut="Right")
st.iframe(page_at(st.query_params["run"], st.session_state.step), height=620)
