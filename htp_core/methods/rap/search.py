"""RAP's Monte Carlo tree search. `run` is the loop, and each phase has a function of its name."""

import math
from dataclasses import dataclass, field
from typing import Literal

from htp_core.methods.mcts.events import Score, Update, brief
from htp_core.methods.mcts.options import TreeSearchOptions
from htp_core.methods.mcts.tree import Node, descend
from htp_core.methods.method import Context
from htp_core.methods.rap import events, questions
from htp_core.methods.rap.questions import Prediction, RatedStep
from htp_core.methods.rap.rewards import FOR_ACTIONS, FOR_FREE_TEXT
from htp_core.runs import NoReadableReply

EXPLORATION_WEIGHT = 1


@dataclass(eq=False, kw_only=True)
class RapNode(Node):
    rated: RatedStep
    reward: float = 0
    """The quick reward, until the state is predicted."""
    prediction: Prediction | None = None
    returns: list[float] = field(default_factory=list)
    """What each path through it earned from here on."""

    @property
    def state(self) -> str:
        return self.prediction.state if self.prediction else ""


class RapSearch:
    def __init__(self, context: Context, options: TreeSearchOptions) -> None:
        self.context, self.session, self.options = context, context.session, options
        self.depth_limit = options.depth_limit(context.briefing)
        self.free_text = context.briefing.stepping.free_text
        self.rewards = FOR_FREE_TEXT if self.free_text else FOR_ACTIONS
        self.root = RapNode(rated=RatedStep(step=""))
        self.nodes = [self.root]

    def run(self) -> RapNode:
        """Returns the end of the path that the plan is written from."""
        for iteration in range(1, self.options.iterations + 1):
            leaf = self.select(iteration)
            self.expand(leaf)
            if not self.root.children:
                break
            self.back_up(self.simulate(leaf))
        return self.choose()

    def select(self, iteration: int) -> RapNode:
        leaf, scores = descend(self.root, lambda node: node.children, self.uct)
        self.session.emit(events.RapSelected(iteration=iteration, node=leaf.id, step=brief(leaf.step), scores=scores))
        return leaf

    def uct(self, node: RapNode) -> Score:
        assert node.parent
        bonus = EXPLORATION_WEIGHT * math.sqrt(math.log(node.parent.visits) / max(1, node.visits))
        return Score(node=node.id, value=self.rewards.q(node.returns) if node.visits else node.reward, bonus=bonus)

    def expand(self, node: RapNode, simulating: bool = False) -> None:
        if node.expanded:
            return
        node.expanded = True
        if node is not self.root:
            self._predict(node, events.RapSimulatedState if simulating else events.RapPredicted)
        if node is self.root or (node.prediction and not node.finished and node.depth < self.depth_limit):
            self._propose(node, events.RapSimulatedSteps if simulating else events.RapExpanded)

    def simulate(self, node: RapNode) -> RapNode:
        while node.children:
            node = max(node.children, key=lambda child: child.reward)
            self.expand(node, simulating=True)
        return node

    def back_up(self, end: RapNode) -> None:
        below, updates = list[float](), []
        for node in reversed(end.path):
            below += [node.reward] if node.parent else []
            node.returns.append(earned := self.rewards.of_path(below))
            node.visits += 1
            updates.append(
                Update(node=node.id, received=earned, visits=node.visits, value=self.rewards.q(node.returns))
            )
        self.session.emit(
            events.RapBackedUp(node=end.id, updates=updates, ending=self._ending(end), averaged=self.free_text)
        )

    def choose(self) -> RapNode:
        """The finished path that earns the most. With none, the path to the state that is nearest the goal."""
        finished = [node for node in self.nodes if node.finished]
        progress = {node: node.prediction.progress for node in self.nodes if node.prediction}
        if finished:
            best = max(finished, key=self._total)
        else:
            best = max(progress, key=lambda node: (progress[node], self._total(node)), default=self.root)
        total = self._total(best)
        self.session.emit(events.RapChosen(node=best.id, step=brief(best.step), among=len(finished), total=total))
        return best

    def _total(self, end: RapNode) -> float:
        return self.rewards.of_path([node.reward for node in end.path[1:]]) if end.parent else 0

    def _ending(self, end: RapNode) -> Literal["goal", "depth limit", "dead end"]:
        return "goal" if end.finished else "depth limit" if end.depth >= self.depth_limit else "dead end"

    def _predict(self, node: RapNode, event: type[events.RapPredicted | events.RapSimulatedState]) -> None:
        assert node.parent
        question = questions.predict(self.context, node, node.parent.state)
        [answer] = self.session.try_all([question])
        told = {}
        if isinstance(answer, Prediction):
            node.prediction, node.finished = answer, answer.finished
            node.reward = self.rewards.of_step(node.rated, answer)
            told = answer.model_dump(exclude=None if self.free_text else {"confidence"})
        self.session.emit(event(node=node.id, step=brief(node.step), reward=node.reward, question=question.id, **told))

    def _propose(self, node: RapNode, event: type[events.RapExpanded | events.RapSimulatedSteps]) -> None:
        left = self.depth_limit - node.depth
        question = questions.propose(self.context, node, node.state, self.options.samples, left)
        [answer] = self.session.try_all([question])
        unreadable = isinstance(answer, NoReadableReply)
        for rated in [] if isinstance(answer, NoReadableReply) else answer:
            reward = self.rewards.of_step(rated, None)
            node.children.append(RapNode(id=len(self.nodes), step=rated.step, parent=node, rated=rated, reward=reward))
            self.nodes.append(node.children[-1])
        children = [
            events.RapChild(
                id=child.id,
                step=child.step,
                likelihood=None if self.free_text else child.rated.likelihood,
                usefulness=child.rated.usefulness,
                quick_reward=child.reward,
            )
            for child in node.children
        ]
        self.session.emit(
            event(node=node.id, step=brief(node.step), children=children, unreadable=unreadable, question=question.id)
        )
        if isinstance(answer, NoReadableReply) and node is self.root:
            raise answer
