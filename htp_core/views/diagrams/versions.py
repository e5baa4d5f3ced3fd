from typing_extensions import TypedDict

from htp_core.views.diagrams.diagram import Diagram


class VersionsData(TypedDict):
    events: int


VERSIONS = Diagram(lambda run, events: VersionsData(events=len(events)), VersionsData)
