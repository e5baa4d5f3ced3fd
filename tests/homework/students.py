"""Students who do the fixture's assignment, well or badly."""

import json
from pathlib import Path

from htp_core.homework.hand_in import Answer
from htp_core.homework.served import one_assignment
from htp_core.homework.workbook import Workbook
from htp_core.models.manual import manual_answer
from htp_core.runs.events.common import Who

FIXTURE = Path(__file__).parents[1] / "fixtures" / "homework-1"
FILE = FIXTURE / "assignment.toml"
TRIP, HOUSE = 1, 2


class Student:
    """Chooses as the rules would, and like anyone who clicks, gives no reasons. `instead` has other replies by kind."""

    concurrency = 1

    def __init__(self, name, **instead):
        self.who, self.instead = Who(kind="manual", name=name), instead

    def answer(self, question, prompt):
        reply = self.instead.get(question.kind) or question.by_rules()
        if reply.startswith("{"):
            reply = json.dumps(
                json.loads(reply, object_hook=lambda part: part | {"why": ""} if "why" in part else part)
            )
        return manual_answer(question.id, reply, self.who.name)


def workbook(name, folder, file=FILE):
    return Workbook(one_assignment(str(file)), name, folder)


def play(book, number, answerer=None):
    book.begin(number, len(book.tries(number)) + 1)
    book.answer(book.tries(number)[-1], answerer or Student(book.student))
    return book.tries(number)[-1]


def all_done(name, folder):
    book = workbook(name, folder)
    play(book, TRIP)
    play(book, HOUSE)
    book.set_answer(1, Answer(text="Aggressive", option=1))
    book.set_answer(2, Answer(text="=It saves calls,\nnaïvely."))
    return book


def send(book, path, edit=lambda fields: None):
    fields = json.loads(book.as_hand_in().to_bytes())
    edit(fields)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(fields), encoding="utf-8")
    return path
