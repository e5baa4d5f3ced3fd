"""A tiny engine: it asks for one number, then for three at once, and succeeds if they add up to ten."""

from htp_core.methods.settings import PlanSettings
from htp_core.runs.events.common import RULES, Answered, Finished, Who
from htp_core.runs.events.planning import PlanWritten
from htp_core.runs.header import Header, Task
from htp_core.runs.questions import Question, Unreadable
from htp_core.runs.run import Run

HEADER = Header(
    task=Task(domain="toy", id="1", query="Make ten in São Paulo."), settings=PlanSettings(), answerer=RULES
)
NEW = Run(HEADER, ())


def number(index, facts=None, prompt=None):
    def parse(reply):
        if not reply.split() or not reply.split()[0].isdecimal():
            raise Unreadable("Begin with a number.")
        return int(reply.split()[0])

    prompt = prompt or f"Number {index}?"
    return Question(f"n{index}", "number", "A number", facts or index, prompt, parse, lambda: str(index))


def engine(header, session):
    first = session.ask(number(1))
    total = first + sum(session.ask_all([number(index, facts=[index, first]) for index in (2, 3, 4)]))
    session.emit(PlanWritten(text=str(total)))
    session.emit(Finished(success=total == 10, reason=f"The sum is {total}."))


class Scripted:
    """Gives the replies in turn, then the rule-based ones. An exception among them is raised."""

    who = Who(kind="model", name="scripted")

    def __init__(self, *replies, concurrency=1):
        self.replies, self.concurrency, self.prompts = list(replies), concurrency, []

    def answer(self, question, prompt):
        self.prompts.append(prompt)
        reply = self.replies.pop(0) if self.replies else question.by_rules()
        if isinstance(reply, Exception):
            raise reply
        return Answered(question=question.id, by=self.who, reply=reply)
