from typing_extensions import TypedDict

from htp_core.views.diagrams.diagram import Diagram


class CardsData(TypedDict):
    events: int


CARDS = Diagram(lambda run, events: CardsData(events=len(events)), CardsData)
