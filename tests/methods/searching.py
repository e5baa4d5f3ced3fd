"""Scripted models for the tree searches. They know a node by its steps, joined with spaces."""

import json
import threading
from dataclasses import replace

from htp_core.methods.method import Context
from htp_core.methods.settings import PlanSettings
from htp_core.runs import Header, Run, Task
from htp_core.runs.events.common import Finished
from htp_core.runs.events.planning import PlanWritten
from htp_core.runs.replay import drive
from tests.methods.support import DINNER, SCRIPT, Scripted


def path_of(question):
    facts = question.facts
    return " ".join(facts[0] if isinstance(facts[0], list) else facts)


def rap_model(proposals, progress, plan="Eat.", confidence=None):
    """`proposals` has (step, likelihood, usefulness) for each path. A progress of 1 finishes it."""

    def propose(question):
        rated = proposals.get(path_of(question), [])
        return json.dumps({"steps": [{"step": s, "likelihood": a, "usefulness": e} for s, a, e in rated]})

    def predict(question):
        path = path_of(question)
        met, sure = progress.get(path, 0), (confidence or {}).get(path, 1)
        return json.dumps({"state": f"after {path}", "progress": met, "finished": met == 1, "confidence": sure})

    return Scripted(propose=propose, predict=predict, plan=plan)


def lats_model(proposals, grades, plan="Eat."):
    """`proposals` has the next steps of each path, and a step that ends in "!" is the last."""

    def propose(question):
        path = path_of(question)
        steps = [
            {"thought": f"try {s}", "step": s, "last": s[-1] == "!", "grade": grades.get(f"{path} {s}".strip(), 5)}
            for s in proposals.get(path, [])
        ]
        return json.dumps({"steps": steps})

    def grade(question):
        return json.dumps({"why": "So it seems.", "grade": grades.get(path_of(question), 5)})

    def reflect(question):
        return json.dumps({"reflection": f"Avoid {path_of(question)}"})

    return Scripted(propose=propose, rollout=propose, grade=grade, judge=grade, reflect=reflect, plan=plan)


def two_ways(plan="None.", length=2, padding=""):
    """It proposes two steps each time, and is finished after so many."""

    def propose(question):
        last = len(question.facts[0]) + 1 == length
        steps = [{"step": f"{step}{padding}", "thought": padding, "last": last} for step in ("No action", "Nothing")]
        return json.dumps({"steps": steps})

    return Scripted(
        propose=propose,
        rollout=propose,
        predict=lambda question: json.dumps({"state": f"So{padding}", "finished": len(question.facts) == length}),
        grade="6",
        judge="4",
        reflect=json.dumps({"reflection": f"Do more{padding}"}),
        plan=plan,
    )


def search(method, model, stepping=DINNER.stepping, **options):
    """In a domain that has no support of its own."""

    def planning(header, session):
        plan = header.settings.make_method().plan(Context(replace(DINNER, stepping=stepping), [], session))
        session.emit(PlanWritten(text=plan.text, question=plan.question))
        session.emit(Finished(success=None, reason="planned"))

    task, settings = Task(domain="toy", id="1", query=DINNER.query), PlanSettings(method=method, **options)
    return drive(Run(Header(task=task, settings=settings, answerer=SCRIPT), ()), planning, model).run


def all_at_once(reply, calls):
    """A reply that is given only when so many calls are waiting for it."""
    barrier = threading.Barrier(calls, timeout=20)
    return lambda question: (barrier.wait(), reply(question))[1]


def by_hand(question, *texts):
    """The reply of a form whose first blanks hold these texts."""
    form = question.form()
    assert "JSON" not in form.hint + form.background
    return form.reply([*texts, *[""] * (len(form.blanks) - len(texts))])
