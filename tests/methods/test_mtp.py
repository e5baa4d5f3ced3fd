"""MTP: the manager's graph, the order of work, and what each agent sees."""

import json
import threading

import pytest

from htp_core.domains import DOMAINS
from htp_core.domains.custom import custom_task
from htp_core.methods.mtp.events import MtpDelivered, MtpDivided, MtpExecuted, MtpRewritten
from htp_core.methods.mtp.graph import read_graph, write_graph
from htp_core.runs import Run, Unreadable, engine, replay, to_json
from htp_core.runs.events.common import Answered
from tests.methods.support import SCRIPT, Scripted, generated, run_task, run_toy

DINNER = {1: [3], 2: [], 3: [], 4: [1, 2], 5: [3]}
"""Each sub-task's predecessors. By hand, the waves are 2 and 3, then 1 and 5, then 4."""


def graph(after):
    subtasks = [
        {"id": n, "name": f"Part {n}", "task": f"<task {n}>", "after": before, "local_constraints": [f"<local {n}>"]}
        for n, before in after.items()
    ]
    return to_json(subtasks=subtasks, global_constraints=["<global>"])


def number(question):
    return int(question.id.partition("/")[0].split()[1])


def team(**replies):
    plain = {
        "manage": graph(DINNER),
        "supervise": lambda q: to_json(task=f"<rewritten {number(q)}>"),
        "execute": lambda q: "Let me see. " + to_json(result=f"<result {number(q)}>"),
        "plan": "Eat.",
    }
    return Scripted(**plain | replies)


def mtp(**replies):
    return run_toy("", team(**replies), method="mtp")


def seen(run, id):
    """The marked texts in a question's prompt."""
    [prompt] = [each.prompt for each in run.questions if each.question == id]
    marks = [f"<{kind} {n}>" for kind in ("task", "rewritten", "local", "result") for n in DINNER]
    return [mark for mark in [*marks, "<global>", "LARDER"] if mark in prompt]


def test_subtasks_go_in_dependency_order_with_no_supervisor_for_the_first():
    run = mtp()
    assert [each.question.removeprefix("sub-task ") for each in run.questions] == [
        "manager",
        *("2/executor", "3/executor"),
        *("1/supervisor", "5/supervisor", "1/executor", "5/executor"),
        *("4/supervisor", "4/executor"),
        "deliverer",
    ]
    assert run.plan == "Eat." and run.api_calls == 10
    assert {getattr(each, "question", "") for each in run.events if each.type.startswith("mtp.")} == set(run.answers)


def test_each_agent_sees_only_its_own_part():
    run = mtp()
    assert seen(run, "sub-task 2/executor") == ["<task 2>", "<local 2>", "LARDER"]
    assert seen(run, "sub-task 4/supervisor") == ["<task 4>", "<local 4>", "<result 1>", "<result 2>"]
    assert seen(run, "sub-task 4/executor") == ["<rewritten 4>", "<local 4>", "LARDER"]
    assert seen(run, "deliverer") == [*(f"<result {n}>" for n in DINNER), "<global>", "LARDER"]


def test_subtasks_that_are_ready_go_out_together():
    meeting, script = threading.Barrier(2, timeout=30), team()

    def with_another(reply):
        return lambda question: (number(question) == 4 or meeting.wait(), reply(question))[1]

    script.replies |= {kind: with_another(script.replies[kind]) for kind in ("supervise", "execute")}
    script.concurrency = 4
    assert [each.number for each in run_toy("", script, method="mtp").all(MtpExecuted)] == [2, 3, 1, 5, 4]


@pytest.mark.parametrize(
    ("reply", "reason"),
    [
        (graph({1: [2], 2: [3], 3: [1], 4: []}), "circle.*1 waits for 2 waits for 3 waits for 1"),
        (graph({1: [1]}), "circle.*1 waits for 1"),
        (graph({1: [], 2: [7]}), "Sub-task 2 waits for 7, which does not exist"),
        (graph({1: [], "1": []}), "Two sub-tasks have the id 1"),
        (graph({n: [] for n in range(7)}), "7 sub-tasks, and the most is 6"),
        (graph({}), "at least 1"),
        ('{"subtasks": [{"task": " "}]}', "task"),
        ("la la la", "no JSON"),
    ],
)
def test_a_graph_that_cannot_be_worked_is_rejected_with_the_reason(reply, reason):
    with pytest.raises(Unreadable, match=reason):
        read_graph(reply, 6)
    run = mtp(manage=reply)
    assert run.success is False and run.api_calls == 3 and not run.all(MtpDivided)


def test_the_manager_is_told_the_reason_and_can_mend_its_graph():
    replies = iter([graph({1: [1]}), graph({1: []})])
    run = mtp(manage=lambda question: next(replies))
    assert "wait in a circle" in run.answers["manager"][1].prompt and run.plan == "Eat."


def test_a_graph_is_read_in_other_plain_wordings():
    subtasks = [
        {"ID": "B", "description": "Cook", "depends_on": "a", "constraints": "Vegan"},
        {"id": "A", "name": "Shop"},
    ]
    read = read_graph(f"```json\n{json.dumps({'sub_tasks': subtasks, 'global_constraints': None})}\n```", 6)
    assert [(s.name, s.after, s.constraints) for s in read.subtasks] == [("Cook", (2,), ("Vegan",)), ("Shop", (), ())]
    assert mtp(execute='{"result": {"buy": ["leeks", 2]}}').last(MtpExecuted).result == "buy: leeks\n2"


def test_an_unreadable_supervisor_or_executor_does_not_end_the_run():
    run = mtp(supervise="?", execute=lambda q: "?" if number(q) == 2 else to_json(result=f"<result {number(q)}>"))
    assert run.plan == "Eat." and run.last(MtpDelivered).results == 4
    assert [each.task for each in run.all(MtpRewritten)] == [None] * 3
    assert seen(run, "sub-task 4/executor") == ["<task 4>", "<local 4>", "LARDER"]
    assert "(Part 2): none, as its executor failed" in run.questions[-1].prompt


def test_with_no_result_to_build_on_the_run_ends():
    run = mtp(execute=to_json(result="x" * 6_001))
    assert run.success is False and "No executor" in run.finished.reason and run.api_calls == 1 + 2 * 3


@pytest.mark.parametrize("domain", ["blocksworld", "mystery", "trip", "travel", "custom"])
def test_it_plans_in_every_domain_and_executors_have_all_the_knowledge(domain):
    own = domain == "custom"
    task = custom_task("Plan a talk.", "[Plan] -> [A]", [("room.txt", "Seats 40.")]) if own else generated(domain)
    run = run_task(task, team(plan="Talk." if own else run_task(task).plan), method="mtp", aids=True)
    assert run.plan and run.success is (None if own else True)
    briefing = DOMAINS[domain].briefing(task, True)
    assert all(briefing.knowledge() in each.prompt for each in run.questions if each.kind != "supervise")


def test_a_run_resumes_from_any_cut_and_a_fork_passes_its_result_on():
    task = custom_task("Plan a talk.", "[Plan] -> [A]")
    whole = run_task(task, team(), method="mtp")
    for cut in range(len(whole.events)):
        assert replay.drive(Run(whole.header, whole.events[:cut]), engine, team()).run.events == whole.events
    fork = replay.fork(whole, engine, 3, Answered(question="", by=SCRIPT, reply=to_json(result="Leeks.")), SCRIPT)
    run = replay.drive(fork, engine, team()).run
    told = [each.question for each in run.questions if "Leeks." in each.prompt]
    assert told == ["sub-task 1/supervisor", "sub-task 5/supervisor", "deliverer"]


def test_every_question_is_answered_in_plain_fields():
    def writing(*texts):
        return lambda question: question.form().reply(texts)

    run = mtp(
        manage=writing("1. Shop\n\nInvite\nCook", "3 after 1, 2", '3: No "nuts"', "Under $50"),
        supervise=writing("Cook leeks for 4"),
        execute=writing("Done"),
        plan=writing("Eat."),
    )
    divided = run.last(MtpDivided)
    assert [(each.task, each.after, each.constraints) for each in divided.subtasks] == [
        ("Shop", (), ()),
        ("Invite", (), ()),
        ("Cook", (1, 2), ('No "nuts"',)),
    ]
    assert (divided.constraints, run.last(MtpRewritten).task, run.plan) == (("Under $50",), "Cook leeks for 4", "Eat.")


@pytest.mark.parametrize("texts", [["", "", "", "Cheap"], ["Shop", "2 after 1", "", ""], ["Shop", "1 last", "", ""]])
def test_a_slip_in_the_managers_form_is_pointed_out(texts):
    with pytest.raises(Unreadable, match="sub-task"):
        write_graph(texts)
