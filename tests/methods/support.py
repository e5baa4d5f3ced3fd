"""A toy domain and scripted answerers, for running the general method in memory."""

import json

from hypothesis import settings

from htp_core.domains import DOMAINS
from htp_core.methods.briefing import Briefing
from htp_core.methods.htp.guidance import Assignment, Guidance
from htp_core.methods.htp.notation import parse_library
from htp_core.methods.method import Context
from htp_core.methods.settings import PlanSettings
from htp_core.models.rules import Rules
from htp_core.runs.events.common import RULES, Answered, Finished, Who
from htp_core.runs.events.planning import PlanWritten
from htp_core.runs.header import Header, Task
from htp_core.runs.kinds import engine, new_header
from htp_core.runs.questions import Unreadable
from htp_core.runs.replay import drive
from htp_core.runs.run import Run

SCRIPT = Who(kind="model", name="script")
QUICK = settings(derandomize=True, deadline=None, max_examples=60, database=None)


class Toy(Guidance):
    worked_example = "EXAMPLE OUTLINE"

    def __init__(self, rules):
        self.rules = rules

    def library(self, session):
        return parse_library(self.rules)

    def assignment(self, outline, node, work):
        return Assignment("Work it out.")


def read_plan(reply):
    if not reply.strip():
        raise Unreadable("The plan is empty.")
    return reply.strip()


DINNER = Briefing("Host a dinner.", "One line.", "EXAMPLE PLAN", read_plan, lambda: "THE WHOLE LARDER")


class Scripted:
    """Answers each kind of question with a text or a function of the question, and the rest by rules."""

    who = SCRIPT
    concurrency = 1

    def __init__(self, **replies):
        self.replies = replies
        self.prompts = []

    def answer(self, question, prompt):
        self.prompts.append(prompt)
        reply = self.replies.get(question.kind)
        reply = reply(question) if callable(reply) else reply
        if isinstance(reply, Answered):
            return reply
        return Answered(question=question.id, by=SCRIPT, reply=question.by_rules() if reply is None else reply)


def branches(*alternatives, confidences=None):
    confidences = confidences or [1] * len(alternatives)
    pairs = zip(alternatives, confidences, strict=True)
    return json.dumps({"branches": [{"children": children, "confidence": c} for children, c in pairs]})


def toy_answerer(**replies):
    plain = {"select": "1", "decide": "1", "solve": '{"steps": {"1": ["do it"]}, "result": "done"}', "plan": "Eat."}
    return Scripted(**plain | replies)


def run_toy(rules, answerer, guidance=Toy, **chosen):
    def planning(header, session):
        plan = header.settings.make_method().plan(Context(DINNER, [guidance(rules)], session))
        session.emit(PlanWritten(text=plan.text, question=plan.question))
        session.emit(Finished(success=None, reason="planned"))

    header = Header(
        task=Task(domain="toy", id="1", query=DINNER.query), settings=PlanSettings(**chosen), answerer=SCRIPT
    )
    return drive(Run(header, ()), planning, answerer).run


def run_task(task, answerer=None, **chosen):
    header = new_header(task, PlanSettings(**chosen), answerer.who if answerer else RULES)
    return drive(Run(header, ()), engine, answerer or Rules()).run


def generated(domain, number=1, size=None):
    return DOMAINS.named(domain).benchmark.generate(0, number, size)


def kinds(run):
    return [question.kind for question in run.questions]
