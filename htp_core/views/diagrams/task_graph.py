from typing_extensions import TypedDict

from htp_core.views.diagrams.diagram import Diagram


class TaskGraphData(TypedDict):
    events: int


TASK_GRAPH = Diagram(lambda run, events: TaskGraphData(events=len(events)), TaskGraphData)
