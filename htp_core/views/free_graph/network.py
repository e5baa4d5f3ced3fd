"""A hypertree as a pyvis network, laid out from left to right. Each hyperedge is a junction."""

import textwrap
from collections import defaultdict
from typing import Any

from pyvis.network import Network

from htp_core.views.graphs import chosen_edges
from htp_core.views.hypertree.builder import StoryBuilder
from htp_core.views.hypertree.growth import DrawnEdge

_LETTERS, _MOST_LINES = 34, 4
_LETTER, _LINE, _PADDING = 9.6, 18, 20
"""In pixels: about a letter's width, a line's height, and the room that a box takes beyond its text."""
_COLUMN_GAP, _JUNCTION_BEFORE, _BRANCH_GAP, _THOUGHT_GAP = 110, 75, 3, 34

_OPTIONS = {
    "layout": {"improvedLayout": False},
    "physics": {"enabled": False, "stabilization": False, "barnesHut": {"springLength": 70, "avoidOverlap": 0.4}},
    "edges": {"smooth": False},
}


def free_network(builder: StoryBuilder, heading: str) -> Any:
    """A node's `kind` and `state` say how it looks, and `about` is told on a click. Colours are left to the page."""
    growth, chosen = builder.growth, chosen_edges(builder)
    below = defaultdict[int, list[int]](list)
    # An imported working has a long line for each step, which would crowd out its outline. A click tells those.
    drawn = [(index, edge) for index, edge in enumerate(growth.edges) if not (edge.grown and builder.working)]
    drawn = [
        (index, edge) for index, edge in drawn if not (growth.is_faded(index) and edge.fades[-1].fate == "repeated")
    ]
    for index, edge in drawn:
        below[edge.parent].append(index)
    lines = {
        node.id: textwrap.wrap(node.label, _LETTERS, max_lines=_MOST_LINES, placeholder="…") or [" "]
        for node in growth.nodes.values()
    }
    places = _places(builder, below, lines)

    def state(index: int | None) -> str:
        if index is None:
            return "chosen" if chosen else "live"
        return "chosen" if index in chosen else "dropped" if _fate(growth.edges[index]) else "live"

    network = Network(directed=True, heading=heading)
    network.options = _OPTIONS
    # `add_node` and `add_edge` scan all nodes on each call.
    for node in (node for node in growth.nodes.values() if f"n{node.id}" in places):
        fate = "" if node.edge is None else _fate(growth.edges[node.edge])
        told = f"{node.label}: {builder.working[node.id]}" if node.id in builder.working else f"{node.label} {fate}"
        look = {"kind": node.kind, "state": state(node.edge), "about": told.strip()}
        network.nodes.append({"id": f"n{node.id}", "label": "\n".join(lines[node.id]), **look, **places[f"n{node.id}"]})
    for index, edge in drawn:
        parent, junction, look = f"n{edge.parent}", f"e{index}", {"state": state(index)}
        if junction in places:
            choice = not edge.grown and sum(not growth.edges[other].grown for other in below[edge.parent]) > 1
            rule = f"By the rule {edge.rule}" if edge.rule else "Worked steps." if edge.grown else "A branch."
            about = {"kind": "or" if choice else "all", "about": f"{rule} {_fate(edge)}".strip()}
            network.nodes.append({"id": junction, "label": "or" if choice else "", **look, **about, **places[junction]})
            network.edges.append({"from": parent, "to": junction, **look})
            parent = junction
        network.edges.extend({"from": parent, "to": f"n{child}", "arrows": "to", **look} for child in edge.children)
    return network


def _fate(edge: DrawnEdge) -> str:
    """Why no hyperchain holds it in the end, or nothing if one does."""
    fade = edge.fades[-1] if edge.fades and edge.fades[-1].until is None else None
    return f"✕ {fade.fate}{': ' if fade.why else ''}{fade.why}" if fade else ""


def _places(
    builder: StoryBuilder, below: dict[int, list[int]], lines: dict[int, list[str]]
) -> dict[str, dict[str, int]]:
    """The middle of each node and junction. A thought with one sequel has it below, and no junction."""
    growth = builder.growth
    stacks = {
        id
        for id, (first, *others) in list(below.items())
        if not (builder.divides or others or growth.edges[first].grown) and len(growth.edges[first].children) == 1
    }
    columns, widths = {growth.root: 0}, defaultdict[int, float](float)
    for node in growth.nodes.values():
        if node.parent is not None:
            columns[node.id] = columns[node.parent] + (node.parent not in stacks)
        widths[columns[node.id]] = max(widths[columns[node.id]], max(map(len, lines[node.id])) * _LETTER + _PADDING)
    starts = [0.0]
    for column in range(len(widths)):
        starts.append(starts[-1] + widths[column] + _COLUMN_GAP)
    places: dict[str, dict[str, int]] = {}

    def place(id: int, top: float) -> float:
        """Gives the foot of what it has placed."""
        height, column = len(lines[id]) * _LINE + _PADDING, columns[id]
        middles, foot = [], top
        if id in stacks:
            foot = place(growth.edges[below[id][0]].children[0], top + height + _THOUGHT_GAP)
        for index in () if id in stacks else below.get(id, ()):
            children, first = growth.edges[index].children, foot
            for child in children:
                foot = place(child, foot)
            foot = max(foot, first + _LINE + _PADDING)
            ends = [places[f"n{child}"]["y"] for child in children[:1] + children[-1:]]
            middles.append((sum(ends) if ends else first + foot) / 2)
            places[f"e{index}"] = {"x": round(starts[column + 1] - _JUNCTION_BEFORE), "y": round(middles[-1])}
            foot += _BRANCH_GAP * (index != below[id][-1])
        y = max(top + height / 2, (middles[0] + middles[-1]) / 2 if middles else top)
        places[f"n{id}"] = {"x": round(starts[column] + widths[column] / 2), "y": round(y)}
        return max(foot, y + height / 2)

    place(growth.root, 0)
    return places
