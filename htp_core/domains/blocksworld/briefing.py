"""What every method is told about a Blocksworld task."""

from htp_core.domains.blocksworld import plans
from htp_core.domains.blocksworld.statements import read_problem, write_problem
from htp_core.domains.blocksworld.subgoals import actions_for, tower_by_tower
from htp_core.domains.blocksworld.vocabulary import Vocabulary
from htp_core.domains.blocksworld.world import Action, Problem, State, placed
from htp_core.methods.briefing import Briefing, Stepping
from htp_core.runs import Task, render

_ACTIONS_A_BLOCK = 4
"""Any task can be solved by moving each block to the table, and then to its place."""


def briefing(words: Vocabulary, task: Task, aids: bool = False) -> Briefing:
    blocks, example = read_problem(words, task.query, f"Task {task.id}").blocks, example_problem(words)
    plan: list[Action] = []
    for subgoal in tower_by_tower(example):
        plan += actions_for(example.start.after(*plan), subgoal)
    return Briefing(
        query="\n\n".join([words.text("{}_actions.txt"), task.query, *[words.text("{}_advice.txt")] * aids]),
        plan_format=render(__package__, "plan_format", forms=plans.forms(words.actions.values())),
        example=f"{write_problem(words, example)}\n{plans.write_plan(words, plan)}",
        read_plan=lambda reply: plans.write_plan(words, plans.read_plan(words, blocks, reply)),
        plan_is_whole=lambda reply: "[PLAN END]" in reply.upper(),
        most_steps=_ACTIONS_A_BLOCK * len(blocks),
        stepping=Stepping(
            step=f"one action, worded as one of: {'; '.join(plans.forms(words.steps.values()))}.",
            state="every fact that is true, worded as the task words the start, with commas between them.",
        ),
    )


def example_problem(words: Vocabulary) -> Problem:
    first, second, third = words.names[:3]
    return Problem(State(((first, third), (second,))), (placed(first, second), placed(second, third)))
