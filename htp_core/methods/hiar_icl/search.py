"""The search that finds a seed task's thought card: Monte Carlo tree search over paths of actions."""

from collections import Counter, defaultdict
from collections.abc import Callable
from math import log, sqrt
from random import Random
from typing import ClassVar, Literal

from htp_core.methods.hiar_icl import questions
from htp_core.methods.hiar_icl.cards import MOST_ACTIONS, SUCCESSORS
from htp_core.methods.hiar_icl.voting import BallotBox
from htp_core.methods.method import Context
from htp_core.runs import NoReadableReply
from htp_core.runs.events.base import MethodStep

EXPLORATION = 2
LENGTH_WEIGHT = 0.95


class PathRolledOut(MethodStep):
    type: Literal["hiar.rolled-out"] = "hiar.rolled-out"
    rollout: int
    path: str
    agreement: float

    def caption(self) -> str:
        return f"Rollout {self.rollout} follows {self.path}, where {self.agreement:.0%} of the sampled plans agree."


class PathJudged(MethodStep):
    type: Literal["hiar.judged"] = "hiar.judged"
    line: ClassVar[str] = "check"
    path: str
    correct: bool

    def caption(self) -> str:
        return (
            f"The checker finds the plan of {self.path} {'correct, so that path is kept' if self.correct else 'wrong'}."
        )


class PathSearch:
    """A path's calls are made once, however many rollouts take it."""

    def __init__(self, context: Context, samples: int, random: Random) -> None:
        self._context, self._samples, self._random = context, samples, random
        self._visits = Counter[str]()
        self._rewards = defaultdict[str, float](float)
        self._work: dict[str, str] = {}
        self._unreadable: set[str] = set()
        self._boxes: dict[str, BallotBox] = {}

    def best_path(self, rollouts: int, is_correct: Callable[[str], bool]) -> str | None:
        """The checker is asked only after the last rollout, about the best paths first."""
        for rollout in range(1, rollouts + 1):
            leaf = self.select()
            path = self.simulate(leaf)
            self.back_up(leaf, reward := self.agreement(path))
            self._context.session.emit(PathRolledOut(rollout=rollout, path=path, agreement=reward))
        for path in sorted((path for path, box in self._boxes.items() if box.ballots), key=self.cost):
            winner = self._boxes[path].winner([path])
            correct = is_correct(winner.plan)
            self._context.session.emit(PathJudged(path=path, correct=correct, question=winner.question))
            if correct:
                return path
        return None

    def select(self) -> str:
        """Descends by UCT, as far as the first child that was never visited."""
        path = ""
        while children := successors(path):
            if unvisited := [child for child in children if not self._visits[child]]:
                return self._pick(unvisited)
            path = max(children, key=self.uct)
        return path

    def uct(self, path: str) -> float:
        visits = self._visits[path]
        return self._rewards[path] / visits + EXPLORATION * sqrt(log(self._visits[path[:-1]]) / visits)

    def simulate(self, path: str) -> str:
        """Goes on at random to a C, and takes every action on the way."""
        while children := successors(path):
            path = self._pick(children)
        if path not in self._boxes and all(self._act(path[:end]) for end in range(1, len(path))):
            self._conclude(path)
        return path

    def back_up(self, leaf: str, reward: float) -> None:
        for end in range(len(leaf) + 1):
            self._visits[leaf[:end]] += 1
            self._rewards[leaf[:end]] += reward

    def agreement(self, path: str) -> float:
        votes = self._boxes[path].votes().values() if path in self._boxes else ()
        return max(votes, default=0) / self._samples

    def cost(self, path: str) -> float:
        return LENGTH_WEIGHT * len(path) - (1 - LENGTH_WEIGHT) * self.agreement(path)

    def _pick(self, paths: list[str]) -> str:
        """Of a generator's methods, only `random` is sure to give the same in every version of Python."""
        return paths[int(self._random.random() * len(paths))]

    def _act(self, path: str) -> bool:
        if path not in self._work and path not in self._unreadable:
            [answer] = self._context.session.try_all([questions.act(self._context, path, self._work)])
            if isinstance(answer, NoReadableReply):
                self._unreadable.add(path)
            else:
                self._work[path] = answer
        return path in self._work

    def _conclude(self, path: str) -> None:
        asked = [questions.conclude(self._context, path, self._work, sample + 1) for sample in range(self._samples)]
        box = self._boxes[path] = BallotBox(self._context.briefing)
        for question, answer in zip(asked, self._context.session.try_all(asked), strict=True):
            if not isinstance(answer, NoReadableReply):
                box.cast(path, answer, question.id)


def successors(path: str) -> list[str]:
    """The last action that there is room for is a C."""
    return [path + action for action in SUCCESSORS[path[-1:]] if action == "C" or len(path) < MOST_ACTIONS - 1]
