"""The tree search of LATS. `run` is the loop, and each phase has a function of its name."""

import math
from collections.abc import Sequence

from htp_core.methods.lats import events, questions
from htp_core.methods.lats.options import LatsOptions
from htp_core.methods.lats.questions import Thought
from htp_core.methods.lats.rewards import Judge
from htp_core.methods.lats.trajectory import LatsNode, Reflection
from htp_core.methods.mcts.events import Score, Update, brief
from htp_core.methods.mcts.questions import wording
from htp_core.methods.mcts.tree import descend
from htp_core.methods.method import Context
from htp_core.runs import NoReadableReply

MOST_REFLECTIONS = 3
PENALTY = -1
_DEAD_END = "No next step was found."
_TOO_DEEP = "The plan was not complete when the room for steps ran out."


class LatsSearch:
    def __init__(self, context: Context, options: LatsOptions) -> None:
        self.context, self.session, self.options = context, context.session, options
        self.depth_limit = options.depth_limit(context.briefing)
        self.root = LatsNode()
        self.nodes = [self.root]
        """Those of rollouts too, which are no node's children."""
        self.reflections: list[Reflection] = []
        self.judge = Judge(context, self.reflections)

    def run(self) -> LatsNode:
        """Returns the end of the path that the plan is written from."""
        for iteration in range(1, self.options.iterations + 1):
            leaf = self.select(iteration)
            self.expand(leaf)
            self.evaluate(leaf.children)
            best = max(leaf.children, key=lambda child: (child.succeeded, child.value), default=leaf)
            end = self.simulate(best) if leaf.children else leaf
            if end.succeeded:
                return self.choose("reward")
            self.back_up(best, end)
            if self.is_exhausted(self.root):
                return self.choose("exhausted")
            if iteration < self.options.iterations:
                self.reflect()
        return self.choose("iterations")

    def select(self, iteration: int) -> LatsNode:
        leaf, scores = descend(self.root, lambda node: [c for c in node.children if not self.is_exhausted(c)], uct)
        self.session.emit(events.LatsSelected(iteration=iteration, node=leaf.id, step=brief(leaf.step), scores=scores))
        return leaf

    def is_exhausted(self, node: LatsNode) -> bool:
        if node.expanded:
            return all(map(self.is_exhausted, node.children))
        return node.is_final or node.depth >= self.depth_limit

    def expand(self, leaf: LatsNode) -> None:
        question, answer = self._sample(leaf, rollout=False)
        leaf.expanded = True
        leaf.children = [] if isinstance(answer, NoReadableReply) else [self._execute(leaf, each) for each in answer]
        self.session.emit(
            events.LatsExpanded(
                node=leaf.id,
                step=brief(leaf.step),
                children=tuple(map(_recorded, leaf.children)),
                unreadable=isinstance(answer, NoReadableReply),
                reflections=sum(bool(each.text) for each in self.reflections),
                question=question,
            )
        )
        if isinstance(answer, NoReadableReply) and leaf is self.root:
            raise answer

    def evaluate(self, children: Sequence[LatsNode]) -> None:
        self.judge.assess([child for child in children if not child.refused])

    def simulate(self, node: LatsNode) -> LatsNode:
        """Returns where the rollout ends. Its nodes know their parents, but the tree does not keep them."""
        start, limit = node, min(self.depth_limit, node.depth + (self.options.rollout_depth or self.depth_limit))
        while not node.is_final and node.depth < limit:
            question, answer = self._sample(node, rollout=True)
            unreadable = isinstance(answer, NoReadableReply)
            event = events.LatsRolledOut(node=node.id, step=brief(node.step), unreadable=unreadable, question=question)
            if isinstance(answer, NoReadableReply) or not answer:
                self.session.emit(event)
                return node
            best = max(answer, key=lambda thought: thought.grade)
            node = self._execute(node, best)
            node.grade = best.grade
            self.session.emit(
                event.model_copy(update={"child": _recorded(node), "grade": best.grade, "among": len(answer)})
            )
        if node.finished and node is not start:
            self.judge.assess([node])
        elif not node.is_final:
            node.out_of_depth = True
            node.failure = _TOO_DEEP if node.depth >= self.depth_limit else ""
        return node

    def back_up(self, start: LatsNode, end: LatsNode) -> None:
        """A running mean, from the node that the rollout started at. A node's first visit replaces its grade."""
        reward, updates = end.reward if end.is_final else PENALTY, []
        for node in reversed(start.path):
            received = PENALTY if node.is_final else reward
            node.visits += 1
            node.value = (node.value * (node.visits - 1) + received) / node.visits
            updates.append(Update(node=node.id, received=received, visits=node.visits, value=node.value))
        self.session.emit(events.LatsBackedUp(node=end.id, updates=updates, ending=_ending(end), reward=reward))

    def reflect(self) -> None:
        known = {_key(each.failed) for each in self.reflections}
        fresh = {_key(node): node for node in self.nodes if node.failure and _key(node) not in known}
        failures = list(fresh.values())[: MOST_REFLECTIONS - len(self.reflections)]
        asked = [questions.reflect(self.context, failed) for failed in failures]
        for failed, question, answer in zip(failures, asked, self.session.try_all(asked), strict=True):
            self.reflections.append(Reflection(failed, answer if isinstance(answer, str) else ""))
            self.session.emit(
                events.LatsReflected(
                    node=failed.id,
                    step=brief(failed.step),
                    number=len(self.reflections),
                    failure=failed.failure,
                    text=self.reflections[-1].text,
                    question=question.id,
                )
            )

    def choose(self, stop: events.Stop) -> LatsNode:
        """The finished path with the best reward, or else the best graded unfailed one. Of equals, the latest."""
        finished = [node for node in self.nodes if node.finished]
        unfailed = [node for node in self.nodes if not node.failure]
        if finished:
            best = max(reversed(finished), key=lambda node: node.reward)
        else:
            best = max(reversed(unfailed), key=lambda node: node.grade, default=self.root)
        self.session.emit(
            events.LatsChosen(
                node=best.id, step=brief(best.step), stop=stop, finished=best.finished, reward=best.reward
            )
        )
        return best

    def _sample(self, node: LatsNode, rollout: bool) -> tuple[str, list[Thought] | NoReadableReply]:
        left = self.depth_limit - node.depth
        question = questions.propose(self.context, node, self.reflections, self.options.samples, left, rollout)
        [answer] = self.session.try_all([question])
        if not answer:
            node.failure = _DEAD_END
        return question.id, answer

    def _execute(self, parent: LatsNode, thought: Thought) -> LatsNode:
        """Only a run with the checker's feedback has a simulator to observe."""
        node = LatsNode(id=len(self.nodes), step=thought.step, parent=parent, thought=thought.thought)
        if self.context.checker and self.context.checker.observe:
            node.observation = self.context.checker.observe(node.steps)
        if node.observation and node.refused:
            node.failure = node.observation.text
        node.finished = thought.last and not node.refused
        self.nodes.append(node)
        return node


def uct(node: LatsNode) -> Score:
    assert node.parent
    bonus = math.sqrt(2 * math.log(node.parent.visits) / node.visits) if node.visits else 0
    return Score(node=node.id, value=node.value, bonus=bonus)


def _ending(end: LatsNode) -> events.Ending:
    if end.is_final:
        return "refused" if end.refused else "finished"
    return "depth limit" if end.out_of_depth else "dead end"


def _key(node: LatsNode) -> tuple[str, ...]:
    return tuple(map(wording, node.steps))


def _recorded(node: LatsNode) -> events.LatsChild:
    return events.LatsChild(
        id=node.id,
        step=node.step,
        thought=node.thought,
        finished=node.finished,
        observation=node.observation.text if node.observation else None,
        refused=node.refused,
    )
