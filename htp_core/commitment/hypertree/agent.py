"""Act on one hyperchain, prune what turns out wrong, and ask only about a node that has no alternative left."""

from dataclasses import replace
from typing import Literal

from htp_core.commitment.agents import REVISIONS
from htp_core.commitment.hypertree.options import HypertreeOptions
from htp_core.commitment.hypertree.pruning import contradicted, first_obstacle, note_needs
from htp_core.commitment.hypertree.questions import divide_question, why_reopened
from htp_core.commitment.hypertree.tree import Alternative, Hypertree, Node, moves_of
from htp_core.commitment.knowledge import Knowledge
from htp_core.commitment.situation import Proposal, Situation
from htp_core.runs import Session, Unreadable
from htp_core.runs.events import planning
from htp_core.runs.events.guesses import Divided, Part, Pursued, RuledOut, Way

CALLS_IN_A_ROUND = 1 + REVISIONS
"""As many as a formalizer has to come by an action."""


class HypertreeAgent:
    def __init__(self, goal: str, session: Session) -> None:
        self._tree, self._session = Hypertree(goal), session
        self._leaf: Node | None = None
        """The leaf of the last action."""
        self._planned: list[Node] = []
        """The leaf of each action that the plan has yet to carry out."""
        self._unreadable = ""
        session.emit(planning.Rooted(root=planning.Node(0, goal, divisible=True)))

    def __call__(self, now: Situation, session: Session) -> Proposal:
        # A rejection prunes the nearest alternative above its leaf. Observations prune anywhere in the tree.
        if now.rounds and (results := now.rounds[-1].results) and not results[-1].accepted:
            self._leaf = self._planned[0]
            self._rule_out(self._leaf.parent, f"“{results[-1].action}” was rejected.", "rejection")
        self._prune(now)

        # Ask only if the node whose turn it is has no alternative. The rest of the tree stays as it is.
        asked = None
        for call in range(CALLS_IN_A_ROUND):
            if self._tree.ready():
                break
            node = self._tree.to_do()[0]
            question = divide_question(now, self._tree, node, call, self._unreadable)
            asked, ways = question.id, session.ask(question)
            self._unreadable = str(ways) if isinstance(ways, Unreadable) else ""
            if isinstance(ways, Unreadable):
                return Proposal([], problem=f"The reply could not be read. {ways}")
            self._divide(node, ways, now, asked)
            if not ways and not node.parent:
                return Proposal([], problem="The reply holds no way to the goal.")
            if not ways:
                self._pass_up(node)
            self._prune(now)

        # Act on the hyperchain: the first alternative that is left at each node.
        return self._pursue(now, asked)

    def _pursue(self, now: Situation, asked: str | None) -> Proposal:
        leaves = self._tree.ready()
        if obstacle := first_obstacle(leaves, now):  # its turn has not come, and it may yet start from elsewhere
            leaves = leaves[: leaves.index(obstacle[0])]
        if not (moves := moves_of(leaves)):
            return Proposal([], problem=f"{CALLS_IN_A_ROUND} replies in a row gave no action that could be tried.")
        self._planned = [leaf for leaf, _ in moves]
        edges = tuple(node.way.edge for node in self._tree.root.hyperchain() if node.way)
        self._session.emit(Pursued(edges=edges, leaves=tuple(leaf.id for leaf in self._planned)))
        return Proposal([action for _, action in moves], asked, breaks_off=lambda known: self._observe(now, known))

    def _observe(self, now: Situation, known: Knowledge) -> bool:
        """Take in an accepted action, and say whether the rest of the plan has left the hyperchain."""
        self._leaf = self._planned.pop(0)
        self._leaf.done += 1
        if not now.settings.options(HypertreeOptions).break_off:
            return False
        self._prune(replace(now, knowledge=known))
        return not set(self._planned) <= set(self._tree.ready())

    def _prune(self, now: Situation) -> None:
        if self._tree.root.is_done:
            self._rule_out(self._tree.root.way, "All of it was done, and the goal is not reached.")
        for way, why in contradicted(self._tree, now):
            self._rule_out(way, why)

    def _pass_up(self, node: Node) -> None:
        last = node.ways[-1].ruled_out if node.ways else None
        self._rule_out(node.parent, f"No way is left for “{node.label}”.", last.by if last else "observation", node.id)

    def _rule_out(
        self,
        way: Alternative | None,
        why: str,
        by: Literal["observation", "rejection"] = "observation",
        given_up: int | None = None,
    ) -> None:
        assert way
        leaf = self._leaf.id if self._leaf else None
        way.ruled_out = RuledOut(edge=way.edge, by=by, leaf=leaf, why=why, given_up=given_up)
        self._session.emit(way.ruled_out)

    def _divide(self, node: Node, ways: list[Alternative], now: Situation, asked: str) -> None:
        why, attached = why_reopened(node), self._tree.attach(node, ways)
        for way in attached:
            note_needs(way, now)
        self._leaf = None
        self._session.emit(Divided(question=asked, node=node.id, ways=tuple(map(_recorded, attached)), why=why))


def _recorded(way: Alternative) -> Way:
    return Way(
        edge=way.edge,
        node=way.node.id,
        children=tuple(Part(id=p.id, label=p.label, actions=tuple(a.text for a in p.actions)) for p in way.parts),
        guess=way.guess,
        assumes=tuple(dict.fromkeys(fact for part in way.parts for fact in part.needs if fact)),
    )
