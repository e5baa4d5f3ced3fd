"""MTP's loop: a manager divides, a supervisor rewrites, executors solve, and a deliverer combines."""

from collections.abc import Sequence

from htp_core.methods.method import Context, Plan
from htp_core.methods.mtp.events import MtpDelivered, MtpDivided, MtpExecuted, MtpRewritten, MtpSubtask
from htp_core.methods.mtp.graph import Graph, waves
from htp_core.methods.mtp.questions import Results, ask_deliverer, ask_executor, ask_manager, ask_supervisor
from htp_core.runs import GaveUp, Question


def plan_as_team(context: Context, most_subtasks: int) -> Plan:
    graph = manage(context, most_subtasks)
    results: dict[int, str] = {}
    for ready in waves(graph.subtasks):
        rewritten = supervise(context, graph, [each for each in ready if each.after], results)
        results |= execute(context, ready, rewritten)
        if not results:
            raise GaveUp("No executor of the first sub-tasks gave a readable reply, so there is nothing to build on.")
    return deliver(context, graph, results)


def manage(context: Context, most_subtasks: int) -> Graph:
    graph = context.session.ask(question := ask_manager(context, most_subtasks))
    context.session.emit(MtpDivided(question=question.id, subtasks=graph.subtasks, constraints=graph.constraints))
    return graph


def supervise(context: Context, graph: Graph, subtasks: Sequence[MtpSubtask], results: Results) -> dict[int, str]:
    questions = [ask_supervisor(context, graph, each, results) for each in subtasks]
    tasks = _readable(context, subtasks, questions)
    for each, question in zip(subtasks, questions, strict=True):
        task = tasks.get(each.number)
        context.session.emit(
            MtpRewritten(question=question.id, number=each.number, name=each.name, after=each.after, task=task)
        )
    return tasks


def execute(context: Context, subtasks: Sequence[MtpSubtask], rewritten: dict[int, str]) -> dict[int, str]:
    questions = [ask_executor(context, each, rewritten.get(each.number, each.task)) for each in subtasks]
    results = _readable(context, subtasks, questions)
    for each, question in zip(subtasks, questions, strict=True):
        result = results.get(each.number)
        context.session.emit(MtpExecuted(question=question.id, number=each.number, name=each.name, result=result))
    return results


def deliver(context: Context, graph: Graph, results: Results) -> Plan:
    plan = context.session.ask(question := ask_deliverer(context, graph, results))
    context.session.emit(MtpDelivered(question=question.id, results=len(results), constraints=len(graph.constraints)))
    return Plan(plan, question.id)


def _readable(context: Context, subtasks: Sequence[MtpSubtask], questions: Sequence[Question[str]]) -> dict[int, str]:
    """The questions go out together. Their answers come by the sub-task's number, without those that cannot be read."""
    answers = zip(subtasks, context.session.try_all(questions), strict=True)
    return {each.number: answer for each, answer in answers if isinstance(answer, str)}
