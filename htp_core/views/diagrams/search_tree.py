from typing_extensions import TypedDict

from htp_core.views.diagrams.diagram import Diagram


class SearchTreeData(TypedDict):
    events: int


SEARCH_TREE = Diagram(lambda run, events: SearchTreeData(events=len(events)), SearchTreeData)
