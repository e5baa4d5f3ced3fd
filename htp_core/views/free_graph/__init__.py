"""The whole hypertree as a graph whose nodes can be dragged about.

pyvis holds the network and brings vis-network, which draws it. The page is ours, since pyvis's fetch from CDNs.
"""

import json
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from htp_core.runs import Run
from htp_core.views import bundle
from htp_core.views.free_graph.network import free_network
from htp_core.views.graphs import built
from htp_core.views.names import role_of, task_name
from htp_core.views.payload import who_answered

_FOLDER = Path(__file__).parent
MOST_SPRUNG = 600
"""With more nodes and junctions than this, springs would stall the browser."""


def graph_html(runs: Sequence[Run]) -> str:
    """One HTML file with a graph for each run, which asks the network for nothing."""
    pages = Environment(loader=FileSystemLoader(_FOLDER), autoescape=True, undefined=StrictUndefined)
    task = runs[0].header.task
    return pages.get_template("page.html.jinja").render(
        title=task_name(task),
        graphs=[_graph(run) for run in runs],
        library=_vis_network(),
        script=(_FOLDER / "graph.js").read_text(encoding="utf-8"),
        styles=bundle.styles() + (_FOLDER / "graph.css").read_text(encoding="utf-8"),
    )


def _graph(run: Run) -> dict[str, Any]:
    builder = built(run)
    nodes, edges, heading, _, _, options = free_network(builder, f"Answered by: {who_answered(run)}").get_network_data()
    return {
        "title": role_of(run) + run.header.settings.pane_title,
        "heading": heading,
        "divides": builder.divides,
        "springs": len(nodes) <= MOST_SPRUNG,
        "nodes": nodes,
        "edges": edges,
        "options": json.loads(options),
    }


@cache
def _vis_network() -> str:
    script = files("pyvis").joinpath("templates/lib/vis-9.1.2/vis-network.min.js").read_text(encoding="utf-8")
    return script.partition("//# sourceMappingURL")[0]
