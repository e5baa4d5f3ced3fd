"""A run's hypertree for other tools: as a networkx graph or a pyvis network."""

import html
from typing import TYPE_CHECKING, Any

from htp_core.errors import InputError
from htp_core.methods.settings import PlanSettings
from htp_core.runs import Run
from htp_core.views.hypertree.builder import StoryBuilder
from htp_core.views.hypertree.story import builder_of
from htp_core.views.story import reporting_contradictions

if TYPE_CHECKING:
    import networkx


def to_networkx(run: Run) -> "networkx.DiGraph[str]":
    """Nodes are `n0`, `n1`, …, and each hyperedge is a junction `e0`, `e1`, … between a parent and its children.

    Each has a `kind` (divisible, leaf, step or hyperedge), a `label`, a `depth`, and whether it is `chosen`.
    """
    import networkx

    builder = built(run)
    growth, chosen = builder.growth, chosen_edges(builder)
    graph: networkx.DiGraph[str] = networkx.DiGraph(task=run.header.task.id, answered_by=run.answered_by)
    for node in growth.nodes.values():
        in_outline = node.edge is None or node.edge in chosen
        graph.add_node(f"n{node.id}", kind=node.kind, label=node.label, depth=float(node.depth), chosen=in_outline)
    for index, edge in enumerate(growth.edges):
        depth = growth.nodes[edge.parent].depth + 0.5
        graph.add_node(f"e{index}", kind="hyperedge", label=edge.rule or "", depth=depth, chosen=index in chosen)
        graph.add_edge(f"n{edge.parent}", f"e{index}")
        graph.add_edges_from((f"e{index}", f"n{child}") for child in edge.children)
    return graph


def to_pyvis(run: Run) -> Any:
    from htp_core.views.pyvis_network import Utf8Network

    graph = to_networkx(run)
    heading = html.escape(f"Answered by: {run.answered_by}")
    network = Utf8Network(directed=True, layout=True, heading=heading, cdn_resources="in_line")
    network.options.layout.hierarchical.direction = "LR"
    network.toggle_physics(False)
    for key, node in graph.nodes(data=True):
        look = {"shape": "dot", "size": 4} if node["kind"] == "hyperedge" else {"shape": "box"}
        label = " " if node["kind"] == "hyperedge" else node["label"]
        network.add_node(
            key, label, level=int(node["depth"] * 2), color="#9ecae9" if node["chosen"] else "#e3e3e3", **look
        )
    # `add_edge` scans all nodes for each edge.
    network.edges.extend({"from": parent, "to": child, "arrows": "to"} for parent, child in graph.edges)
    return network


def has_hypertree(run: Run) -> bool:
    settings = run.header.settings
    return isinstance(settings, PlanSettings) and not settings.make_method().diagram


def built(run: Run) -> StoryBuilder:
    """The run's hypertree as it stands at its last step."""
    if not has_hypertree(run):
        is_plan = isinstance(settings := run.header.settings, PlanSettings)
        raise InputError(f"{settings.label} grows no hypertree." if is_plan else "Only a planning run has a hypertree.")
    with reporting_contradictions(run):
        return builder_of(run)


def chosen_edges(builder: StoryBuilder, or_first: bool = False) -> set[int]:
    """The outline's hyperedges and worked steps. Before the decision, `or_first` takes the first live hyperchain."""
    growth, chain = builder.growth, builder.chosen
    if chain is None and or_first:
        chain = min(growth.live, default=max(growth.chains))
    grown = {index for index, edge in enumerate(growth.edges) if edge.grown and not growth.is_faded(index)}
    return set() if chain is None else grown | set(growth.edges_of(chain))
