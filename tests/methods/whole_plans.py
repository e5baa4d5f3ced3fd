"""Scripted models for the methods that write whole plans: EvoAgent and HiAR-ICL."""

import json
from functools import cache

from htp_core.domains.custom import custom_task
from htp_core.runs import engine, replay
from htp_core.runs.events.common import Answered
from tests.methods.support import SCRIPT, Scripted, generated, run_task

PARTY = custom_task("Plan a party.", None, [])
BENCHMARKS = ["blocksworld", "mystery", "trip", "travel"]


@cache
def solved(domain):
    """A task, and a correct plan for it."""
    task = generated(domain)
    return task, run_task(task).plan


def evo_model(**replies):
    usual = {
        "draft": "Final plan:\nInvite.\nCook.",
        "invent": lambda q: json.dumps({"name": f"Expert of {q.id[:13]}", "description": f"You are {q.id}."}),
        "screen": '{"why": "New.", "verdict": "keep"}',
        "propose": lambda q: f"Final plan:\nIdea of {q.id}",
        "merge": lambda q: f"I merge.\nFinal plan:\nInvite.\nAfter {q.id}",
    }
    return Scripted(**usual | replies)


def hiar_model(count=9, **replies):
    usual = {
        "conditions": json.dumps({"conditions": [f"Condition {number + 1}" for number in range(count)]}),
        "act": lambda q: f"Work of {q.id}.",
        "conclude": lambda q: f"Final plan:\nPlan of {q.id}",
    }
    return Scripted(**usual | replies)


def by_forms(texts):
    """Answers each kind of question on its form, with these texts in the blanks."""
    return Scripted(**{kind: lambda q, own=own: q.form().reply(own) for kind, own in texts.items()})


def steps_of(run):
    return [event for event in run.events if not isinstance(event, Answered)]


def resumed_at(run, number, model):
    return replay.drive(replay.up_to(run, number), engine, model).run


def forked_at(run, number, reply, model):
    fork = replay.fork(run, engine, number, Answered(question="", by=SCRIPT, reply=reply), SCRIPT)
    return replay.drive(fork, engine, model).run
