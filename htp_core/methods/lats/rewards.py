"""Where values and rewards come from: the model's grades, and with `--feedback checker` the checker's verdicts."""

from collections.abc import Sequence

from htp_core.methods.lats import events, questions
from htp_core.methods.lats.questions import TOP_GRADE, Graded
from htp_core.methods.lats.trajectory import LatsNode, Reflection
from htp_core.methods.mcts.events import brief, quoted
from htp_core.methods.mcts.questions import plan_question
from htp_core.methods.method import Context, Plan
from htp_core.phrases import shortened
from htp_core.runs import Question

_LONGEST_VERDICT = 600


class Judge:
    def __init__(self, context: Context, reflections: Sequence[Reflection]) -> None:
        self.context = context
        self.reflections = reflections
        """The search's own list, which grows."""
        self.checks = 0

    def assess(self, nodes: Sequence[LatsNode]) -> None:
        """One call for each node, all at once. It grades the node, or writes a finished path out for the checker."""
        asked = [self._question(node) for node in nodes]
        for node, question, answer in zip(nodes, asked, self.context.session.try_all(asked), strict=True):
            if isinstance(answer, str):
                self._check(node, Plan(answer, question.id))
            else:
                self._record_grade(node, answer if isinstance(answer, Graded) else None, question.id)

    def _question(self, node: LatsNode) -> Question[Graded | str]:
        if node.finished and self.context.checker:
            title = f"What is the plan that ends in {quoted(node.step)}, written out for the checker?"
            return plan_question(self.context, node, f"node {node.id}/plan", title)
        return questions.grade(self.context, node, self.reflections)

    def _record_grade(self, node: LatsNode, graded: Graded | None, question: str) -> None:
        node.grade = graded.grade if graded else 0
        node.value = node.grade / TOP_GRADE
        if node.finished:
            node.reward = node.value
        if node.finished and graded and not node.succeeded:
            node.failure = f"The whole plan was graded {graded.grade} of {TOP_GRADE}. {graded.why}".strip()
        event: type[events.LatsGrade] = events.LatsJudged if node.finished else events.LatsEvaluated
        told = graded.model_dump() if graded else {}
        self.context.session.emit(event(node=node.id, step=brief(node.step), question=question, **told))

    def _check(self, node: LatsNode, plan: Plan) -> None:
        assert self.context.checker
        verdict = self.context.checker.check(plan.text)
        passed, summary = bool(verdict.success), shortened(verdict.summary, _LONGEST_VERDICT)
        self.checks += 1
        node.checked_plan = plan
        node.value = node.reward = float(passed)
        node.failure = "" if passed else f"The checker failed the plan. {summary}"
        self.context.session.emit(
            events.LatsChecked(node=node.id, number=self.checks, passed=passed, summary=summary, question=plan.question)
        )
