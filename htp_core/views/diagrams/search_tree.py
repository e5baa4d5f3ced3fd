"""RAP and LATS as a search tree, with the arithmetic of each step on a sheet beside it."""

from collections.abc import Sequence

from htp_core.methods.lats.events import LatsSelected
from htp_core.runs import Run
from htp_core.runs.events.base import MethodStep
from htp_core.views.diagrams.diagram import Diagram
from htp_core.views.diagrams.search_tree_data import SearchTreeData
from htp_core.views.diagrams.search_tree_lats import LatsDrawing
from htp_core.views.diagrams.search_tree_rap import RapDrawing


def _draw(run: Run, events: Sequence[MethodStep]) -> SearchTreeData:
    drawing = LatsDrawing(run) if events and isinstance(events[0], LatsSelected) else RapDrawing(run)
    return drawing.draw(events)


SEARCH_TREE = Diagram(_draw, SearchTreeData)
