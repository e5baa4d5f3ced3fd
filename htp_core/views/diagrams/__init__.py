"""Pictures of the methods that grow no hypertree. A new one is a file here, a line in `DIAGRAMS`, and its drawing."""

from typing import Any

from htp_core.registry import Registry
from htp_core.views.diagrams.diagram import Diagram

DIAGRAMS: Registry[Diagram[Any]] = Registry(
    "diagram",
    {
        "search-tree": "htp_core.views.diagrams.search_tree:SEARCH_TREE",
        "cards": "htp_core.views.diagrams.cards:CARDS",
        "versions": "htp_core.views.diagrams.versions:VERSIONS",
        "task-graph": "htp_core.views.diagrams.task_graph:TASK_GRAPH",
        "notebook": "htp_core.views.diagrams.notebook:NOTEBOOK",
    },
)
