from itertools import pairwise

import networkx
import pytest

from htp_core.views.free_graph import graph_html
from htp_core.views.free_graph.network import free_network
from htp_core.views.graphs import built
from tests.views.support import hostile_run, sample


@pytest.mark.parametrize("name", ["claude-trip-2", "claude-travel-2", "claude-trip-1-cot", "claude-trip-1-tot"])
def test_every_node_is_linked_and_has_a_place_of_its_own(name):
    builder = built(sample(f"plans/{name}"))
    network = free_network(builder, "")
    graph = networkx.DiGraph((edge["from"], edge["to"]) for edge in network.edges)
    assert networkx.is_arborescence(graph) and set(graph) == {node["id"] for node in network.nodes}
    assert {f"n{id}" for id in builder.growth.nodes} <= set(graph)
    places = sorted((node["x"], node["y"]) for node in network.nodes)
    assert all(x != next_x or next_y - y >= 35 for (x, y), (next_x, next_y) in pairwise(places))


def test_alternatives_are_junctions_that_tell_their_fate():
    network = free_network(built(sample("plans/claude-trip-2")), "")
    nodes = {node["id"]: node for node in network.nodes}
    [rome] = [id for id, node in nodes.items() if node["label"] == "Rome"]
    choices = [nodes[edge["to"]] for edge in network.edges if edge["from"] == rome]
    assert [(node["kind"], node["state"]) for node in choices] == [
        ("or", "chosen"),
        ("or", "dropped"),
        ("or", "dropped"),
        ("all", "chosen"),
    ]
    assert "✕ dead end: Berlin fits only on days 3 to 7" in choices[1]["about"]


def test_text_cannot_end_the_pages_scripts():
    assert graph_html([hostile_run()]).count("</script>") == 3
