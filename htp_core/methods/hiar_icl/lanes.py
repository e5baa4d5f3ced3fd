"""Following several cards at once. Lanes that begin alike share those calls."""

from collections.abc import Sequence

from htp_core.methods.hiar_icl import questions
from htp_core.methods.hiar_icl.events import ActionTaken, PlanSampled
from htp_core.methods.hiar_icl.voting import BallotBox
from htp_core.methods.method import Context
from htp_core.runs import NoReadableReply, Question


class Lanes:
    def __init__(self, context: Context, cards: Sequence[str], samples: int) -> None:
        self._context, self._samples = context, samples
        self.cards = dict(enumerate(cards, 1))
        self.under_way = list(self.cards)
        self.box = BallotBox(context.briefing)
        self._work: dict[str, str] = {}
        self._depth = 0

    def advance(self) -> None:
        """Every lane takes its next action. All these calls go out together."""
        self._depth += 1
        lanes_of: dict[str, list[int]] = {}
        for lane in self.under_way:
            lanes_of.setdefault(self.cards[lane][: self._depth], []).append(lane)
        calls = [(path, *each) for path in lanes_of for each in enumerate(self._questions(path), 1)]
        answers = self._context.session.try_all([question for *_, question in calls])
        for (path, sample, question), answer in zip(calls, answers, strict=True):
            text = None if isinstance(answer, NoReadableReply) else answer
            if path.endswith("C"):
                self._concluded(path, lanes_of[path][0], sample, text, question.id)
            else:
                self._acted(path, lanes_of[path], text, question.id)
        self.under_way = [lane for lane in self.under_way if self.cards[lane][: self._depth] in self._work]

    def agreeing(self, lane: int) -> int:
        """How many of a lane's samples gave its commonest plan."""
        return max(self.box.votes(self.cards[lane]).values(), default=0)

    def _questions(self, path: str) -> list[Question[str]]:
        if not path.endswith("C"):
            return [questions.act(self._context, path, self._work)]
        return [questions.conclude(self._context, path, self._work, sample + 1) for sample in range(self._samples)]

    def _acted(self, path: str, lanes: list[int], text: str | None, question: str) -> None:
        if text is not None:
            self._work[path] = text
        self._context.session.emit(ActionTaken(path=path, lanes=tuple(lanes), text=text, question=question))

    def _concluded(self, path: str, lane: int, sample: int, plan: str | None, question: str) -> None:
        group = None if plan is None else self.box.cast(path, plan, question).group
        first = plan if group and self.box.votes()[group] == 1 else None
        self._context.session.emit(
            PlanSampled(
                path=path, lane=lane, sample=sample, samples=self._samples, group=group, plan=first, question=question
            )
        )
