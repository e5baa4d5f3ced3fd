"""An agent's hypertree of guesses in plain text: what each reply adds to it, and what is pruned."""

from collections.abc import Iterator

from htp_core.runs import Run
from htp_core.runs.events.guesses import Divided, RuledOut, Way
from htp_core.runs.events.planning import Rooted


class GuessText:
    """It is told each `Divided` and each `RuledOut` of the run in turn."""

    def __init__(self, run: Run) -> None:
        self._labels = {rooted.root.id: rooted.root.label for rooted in run.all(Rooted)}
        self._ways: dict[int, Way] = {}

    def tell(self, event: Divided | RuledOut) -> str:
        if isinstance(event, RuledOut):
            way = self._ways[event.edge]
            name = f"“{way.guess}”" if way.guess else "a way"
            return f"Pruned by {event.by}: {name}, under “{self._labels[way.node]}”. {event.why}"
        again = any(way.node == event.node for way in self._ways.values())
        below: dict[int, list[Way]] = {}
        for way in event.ways:
            self._ways[way.edge] = way
            self._labels |= {part.id: part.label for part in way.children}
            below.setdefault(way.node, []).append(way)
        heading = f"{'Asked again, with no alternative left' if again else 'Divided'}: {self._labels[event.node]}"
        return "\n".join([heading, *(list(_outline(below, event.node, "  ")) or ["  (no way)"])])


def _outline(below: dict[int, list[Way]], node: int, margin: str) -> Iterator[str]:
    ways = below.pop(node, [])
    for number, way in enumerate(ways, 1):
        is_alternative = bool(way.guess) or len(ways) > 1
        if is_alternative:
            yield f"{margin}or {way.guess or f'way {number}'}"
        inner = margin + "  " * is_alternative
        for part in way.children:
            yield f"{inner}- {part.label}" + f": {'; '.join(part.actions)}" * bool(part.actions)
            yield from _outline(below, part.id, inner + "  ")
