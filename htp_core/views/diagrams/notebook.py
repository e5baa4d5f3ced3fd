from typing_extensions import TypedDict

from htp_core.views.diagrams.diagram import Diagram


class NotebookData(TypedDict):
    events: int


NOTEBOOK = Diagram(lambda run, events: NotebookData(events=len(events)), NotebookData)
