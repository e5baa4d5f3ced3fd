"""What each of MTP's four agents is asked."""

from collections.abc import Mapping, Sequence
from typing import Annotated

from pydantic import BeforeValidator, StringConstraints

from htp_core.methods.method import Context
from htp_core.methods.mtp.events import MtpSubtask
from htp_core.methods.mtp.graph import Graph, read_graph, write_graph
from htp_core.phrases import shortened
from htp_core.runs import Blank, Form, Question, Reply, holds_whole_json, read_json, render, to_json

Results = Mapping[int, str]
"""By a sub-task's number. One whose executor gave no readable reply is left out."""

TEMPERATURE = 0.0
LONGEST_ANSWER = 6_000
"""Characters of a rewritten sub-task or of a result, since later prompts hold them whole."""


def _as_text(value: object) -> object:
    """Also a list or an object, with one item to a line."""
    if isinstance(value, dict):
        return "\n".join(f"{key}: {_as_text(each)}" for key, each in value.items())
    return "\n".join(str(_as_text(each)) for each in value) if isinstance(value, list) else value


_Text = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=LONGEST_ANSWER), BeforeValidator(_as_text)
]


class _Rewritten(Reply):
    task: _Text


class _Solved(Reply):
    result: _Text


def ask_manager(context: Context, most: int) -> Question[Graph]:
    return Question(
        id="manager",
        kind="manage",
        title="Which sub-tasks does the task have, and which wait for which?",
        facts=most,
        prompt=context.prompt(__package__, "manager", most=most, format=context.briefing.plan_format),
        parse=lambda reply: read_graph(reply, most),
        is_whole=holds_whole_json,
        temperature=TEMPERATURE,
        form=lambda: Form(
            hint=f"Divide the task into sub-tasks, {most} at most. They count from 1. The rest is optional.",
            blanks=[
                Blank("Sub-tasks, one a line"),
                Blank("Dependencies, one a line, as in: 3 after 1, 2"),
                Blank("Local constraints, one a line, each after its sub-task's number"),
                Blank("Global constraints, which span sub-tasks, one a line"),
            ],
            reply=write_graph,
            background=context.briefing.knowledge(),
        ),
    )


def ask_supervisor(context: Context, graph: Graph, subtask: MtpSubtask, results: Results) -> Question[str]:
    """It sees the results of the direct predecessors, and neither other results nor the knowledge."""
    earlier = _reports([graph.subtasks[number - 1] for number in subtask.after], results)
    brief = _brief(subtask.task, subtask.constraints)
    return Question(
        id=f"sub-task {subtask.number}/supervisor",
        kind="supervise",
        title=f"How should {_named(subtask)} read, given the results that it waited for?",
        facts=[subtask.task, subtask.constraints, [results.get(number) for number in subtask.after]],
        prompt=render(
            __package__, "supervisor", query=context.briefing.query, knowledge="", brief=brief, reports=earlier
        ),
        parse=lambda reply: read_json(reply, _Rewritten).task,
        is_whole=holds_whole_json,
        temperature=TEMPERATURE,
        form=lambda: Form(
            hint=f"{brief}\n\n{earlier}\n\nIts executor will not see these results, so write in what it needs of them.",
            blanks=[Blank("The sub-task, rewritten")],
            reply=lambda texts: to_json(task=texts[0]),
        ),
    )


def ask_executor(context: Context, subtask: MtpSubtask, task: str) -> Question[str]:
    """`task` is the sub-task as the supervisor left it."""
    brief = _brief(task, subtask.constraints)
    return Question(
        id=f"sub-task {subtask.number}/executor",
        kind="execute",
        title=f"What is the result of {_named(subtask)}?",
        facts=[task, subtask.constraints],
        prompt=context.prompt(__package__, "executor", brief=brief, longest=LONGEST_ANSWER),
        parse=lambda reply: read_json(reply, _Solved).result,
        is_whole=holds_whole_json,
        temperature=TEMPERATURE,
        form=lambda: Form(
            brief, [Blank("The result")], lambda texts: to_json(result=texts[0]), context.briefing.knowledge()
        ),
    )


def ask_deliverer(context: Context, graph: Graph, results: Results) -> Question[str]:
    briefing, reports = context.briefing, _reports(graph.subtasks, results)
    constraints = _listed("Global constraints", graph.constraints)
    return Question(
        id="deliverer",
        kind="plan",
        title="What plan do the results make, under the global constraints?",
        facts=[sorted(results.items()), graph.constraints],
        prompt=context.prompt(
            __package__, "deliverer", reports=reports, constraints=constraints, format=briefing.plan_format
        ),
        parse=briefing.read_plan,
        is_whole=briefing.plan_is_whole,
        temperature=TEMPERATURE,
        form=lambda: Form(
            hint=briefing.plan_format,
            blanks=[Blank("The plan")],
            reply=lambda texts: texts[0],
            background="\n\n".join(filter(None, [reports, constraints, briefing.knowledge()])),
        ),
    )


def _named(subtask: MtpSubtask) -> str:
    return f"sub-task {subtask.number} ({shortened(subtask.name, 40)})"


def _brief(task: str, constraints: Sequence[str]) -> str:
    return f"{task}\n{_listed('Its constraints', constraints)}".strip()


def _listed(title: str, constraints: Sequence[str]) -> str:
    return "\n".join([f"{title}:", *(f"- {each}" for each in constraints)]) if constraints else ""


def _reports(subtasks: Sequence[MtpSubtask], results: Results) -> str:
    return "\n".join(
        f"Result of sub-task {each.number} ({each.name}): {results.get(each.number, 'none, as its executor failed.')}"
        for each in subtasks
    )
