"""The hypertree of an agent that holds its guesses as alternatives: what it pursues, finishes and rules out.

Each alternative is drawn with a heading that names its guess. The heading is a node of the picture alone, between the
divided node and the alternative's parts, so that an alternative folds to one line.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from htp_core.runs.events.guesses import Divided, Part, Pursued, RuledOut, Way
from htp_core.runs.events.planning import Branch, Node, Rooted
from htp_core.views.episodes.scene import Outcome, Pursuit, SubtaskTree
from htp_core.views.hypertree.growth import Growth


class Guesses:
    """It is told the run's events in turn, each with its step, and looks at none that is to come."""

    def __init__(self, rooted: Rooted) -> None:
        self.ways: dict[int, Way] = {}
        self.pursued: tuple[int, ...] = ()
        self.leaves: tuple[int, ...] = ()
        """For each action of the plan, its leaf."""
        self.leaf: int | None = None
        """The one that is being carried out."""
        self._growth = Growth(rooted.root)
        self._below: dict[int, list[Way]] = {}
        self._drawn_as: dict[int, tuple[int, int]] = {}  # the edges to a way's heading, and from there to its parts
        self._headings: dict[int, int] = {}
        self._pruned: set[int] = set()
        self._carried_out: set[int] = set()
        self._done: set[int] = set()
        self._outcomes: list[Outcome] = []
        self._pursuits: list[Pursuit] = []

    def label(self, node: int) -> str:
        return self._growth.nodes[node].label

    def name(self, way: int) -> str:
        return self.label(self._headings[way])

    def alternatives(self, node: int) -> list[Way]:
        """All that it has had, pruned or not."""
        return self._below.get(node, [])

    def has_run_out(self, node: int) -> bool:
        return bool(ways := self.alternatives(node)) and all(way.edge in self._pruned for way in ways)

    def above(self, node: int) -> list[int]:
        """Its ancestors, the nearest first."""
        parent = self._growth.nodes[node].parent
        return [] if parent is None else [parent, *self.above(parent)]

    def divide(self, event: Divided, step: int) -> list[int]:
        """Gives the edges that are drawn for it."""
        for way in event.ways:
            siblings = self._below.setdefault(way.node, [])
            siblings.append(way)
            heading = Node(id=-1 - len(self.ways), label=_name(way, len(siblings)), divisible=True)
            parts = tuple(self._node(part, way) for part in way.children)
            self._drawn_as[way.edge] = self._draw(step, way.node, (heading,)), self._draw(step, heading.id, parts)
            self.ways[way.edge], self._headings[way.edge] = way, heading.id
        self._settle(step)
        return [edge for way in event.ways for edge in self._drawn_as[way.edge]]

    def pursue(self, event: Pursued, step: int) -> None:
        self.pursued, self.leaves = event.edges, event.leaves
        self._pursuits.append({"step": step, "edges": [edge for way in event.edges for edge in self._drawn_as[way]]})
        self._carried_out -= set(event.leaves)
        self._take_up(0, step)

    def act(self, number: int, accepted: bool, step: int) -> None:
        """A leaf is ticked only once the agent goes on, since its last action may refute the guess that it is for."""
        self._take_up(number, step)
        if accepted and self.leaf is not None and self.leaf not in self.leaves[number + 1 :]:
            self._carried_out.add(self.leaf)

    def rule_out(self, events: Sequence[RuledOut], step: int) -> list[int]:
        """Gives the edges to the alternatives' headings."""
        for event in events:
            self._pruned.add(event.edge)
            for way in self._within(self.ways[event.edge]):
                for edge in self._drawn_as[way.edge]:
                    if not self._growth.is_faded(edge):
                        self._growth.fade(step, edge, "pruned", event.why)
        return [self._drawn_as[event.edge][0] for event in events]

    def finish(self, success: bool, step: int) -> None:
        if success:
            self._carried_out.update(self._chain_leaves(self._growth.root))
        self.leaf = None
        self._settle(step)

    def drawn(self) -> SubtaskTree:
        return {
            "nodes": list(self._growth.nodes.values()),
            "edges": self._growth.edges,
            "outcomes": self._outcomes,
            "guesses": {
                "headings": list(self._headings.values()),
                "unnamed": [self._headings[edge] for edge, way in self.ways.items() if not way.guess],
                "pursuits": self._pursuits,
            },
        }

    def _node(self, part: Part, way: Way) -> Node:
        """A leaf that only repeats the name of its node shows its actions."""
        repeats = part.actions and part.label == self.label(way.node)
        return Node(id=part.id, label=_in_brief(part.actions) if repeats else part.label, divisible=not part.actions)

    def _draw(self, step: int, node: int, children: tuple[Node, ...]) -> int:
        number = len(self._growth.edges)
        return self._growth.branch(step, 0, node, Branch(edge=number, chain=number + 1, children=children))

    def _within(self, way: Way) -> Iterator[Way]:
        yield way
        for part in way.children:
            for below in self.alternatives(part.id):
                yield from self._within(below)

    def _chain_leaves(self, node: int) -> Iterator[int]:
        """Those of the pursued hyperchain, in order."""
        way = next((way for way in self.alternatives(node) if way.edge in self.pursued), None)
        if way is None:
            yield node
        for part in way.children if way else ():
            yield from self._chain_leaves(part.id)

    def _take_up(self, number: int, step: int) -> None:
        """What the hyperchain holds before the leaf of this action is done, or needed no action."""
        self.leaf = self.leaves[number] if number < len(self.leaves) else None
        if self.leaf in (chain := list(self._chain_leaves(self._growth.root))):
            self._carried_out.update(chain[: chain.index(self.leaf)])
        self._settle(step)

    def _settle(self, step: int) -> None:
        done: set[int] = set()

        def is_done(node: int) -> bool:
            for way in self.alternatives(node):
                parts = [is_done(part.id) for part in way.children]
                if all(parts) and way.edge in self.pursued and way.edge not in self._pruned:
                    done.update((node, self._headings[way.edge]))
            if node in self._carried_out and not self.alternatives(node):
                done.add(node)
            return node in done

        is_done(self._growth.root)
        self._outcomes += [{"step": step, "node": n, "done": n in done or None} for n in sorted(done ^ self._done)]
        self._done = done


def _name(way: Way, number: int) -> str:
    is_known = number > 1 and not way.assumes and all(part.actions for part in way.children)
    return way.guess or ("by the known way" if is_known else f"way {number}")


def _in_brief(actions: Sequence[str]) -> str:
    """Such as "go to hall, study, desk; open desk"."""
    text = actions[0]
    for before, action in pairwise(actions):
        walks_on = before.startswith("go to ") and action.startswith("go to ")
        text += f", {action.removeprefix('go to ')}" if walks_on else f"; {action}"
    return text
