"""A user's own problem: its knowledge, its drafted library, and whole runs."""

import json
import re

import pytest

from htp_core import limits
from htp_core.domains.custom import custom_task, read_knowledge
from htp_core.domains.custom.drafting import draft_question
from htp_core.domains.custom.examples import EXAMPLES
from htp_core.domains.custom.knowledge import KnowledgeBase
from htp_core.errors import InputError
from htp_core.methods.htp.notation import parse_library
from htp_core.methods.htp.review import warnings
from htp_core.methods.settings import PlanSettings
from htp_core.runs.events.common import RULES, Answered, Who
from htp_core.runs.events.planning import Rooted
from htp_core.runs.kinds import engine, new_header
from htp_core.runs.questions import Unreadable
from htp_core.runs.replay import drive
from htp_core.runs.run import Run

LIBRARY = "[Plan] -> [Food][Music]\n[Food] -> [menu][shopping]\n"


class Scripted:
    """It offers every branch that a rule spells out, and otherwise takes the first choice."""

    who, concurrency = Who(kind="manual", name="a test"), 1

    def answer(self, question, prompt):
        replies = {
            "draft": f"Here you are:\n```text\n{LIBRARY}```\nChange it as you like.",
            "select": "1",
            "decide": "1",
            "prune": json.dumps({"ratings": [{"candidate": 1, "score": 1}, {"candidate": 2, "score": 0.5}]}),
            "solve": json.dumps({"steps": {"1": ["a step"]}, "result": [f"outcome of {question.id}"]}),
            "plan": "```\nThe plan.\n```",
        }
        if question.kind == "expand":
            menu = question.menu()
            weeks = json.dumps({"branches": [["Week 1: Basics", "Week 2: Cleaning", "Week 3: Charts"]]})
            replies["expand"] = menu.reply(menu.options([])) if menu.options([]) else weeks
        return Answered(question=question.id, by=self.who, reply=replies[question.kind])


def planned(task):
    header = new_header(task, PlanSettings(), Scripted.who)
    return drive(Run(header, ()), engine, Scripted()).run


@pytest.mark.parametrize(("title", "most_calls"), [("A software release", 15), ("A short course", 35)])
def test_an_example_has_alternatives_and_runs_to_an_unchecked_plan(title, most_calls):
    example = EXAMPLES[title]
    assert warnings(parse_library(example.rules)) == []
    run = planned(custom_task(example.query, example.rules, example.knowledge))
    assert (run.status, run.plan) == ("unchecked", "The plan.")
    assert "decide" in {asked.kind for asked in run.questions}
    assert run.api_calls <= most_calls
    first, second, *_ = [asked for asked in run.questions if asked.kind == "solve"]
    assert f"outcome of {first.question}" in second.prompt
    assert all(text in second.prompt for _, text in example.knowledge)


def test_with_no_library_the_run_begins_by_drafting_one():
    run = planned(custom_task("Plan a party.", " ", []))
    assert (run.questions[0].kind, run.last(Rooted).library, run.status) == ("draft", LIBRARY, "unchecked")


def test_a_draft_is_read_out_of_prose_and_a_broken_one_is_quoted_back():
    parse = draft_question("Plan a party.", KnowledgeBase([])).parse
    assert parse(f"Sure. These are the rules:\n{LIBRARY}I hope [this] helps!") == LIBRARY
    with pytest.raises(Unreadable, match=re.escape("[Plan] -> [Food")):
        parse("[Plan] -> [Food")
    with pytest.raises(Unreadable, match="no rule"):
        parse("I would rather not.")


def test_rules_make_up_no_answer():
    with pytest.raises(InputError, match="no rule-based answers"):
        new_header(custom_task("Plan a party.", LIBRARY, []), PlanSettings(), RULES)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((" ", None, []), "query is empty"),
        (("Plan.", "[Plan] -> [a]\n[a] [b]", []), "line 2"),
        (("Plan.", None, [("big.txt", "x" * (limits.KNOWLEDGE_BYTES + 1))]), "2 MB"),
    ],
    ids=["query", "rules", "knowledge"],
)
def test_a_bad_problem_is_refused(arguments, message):
    with pytest.raises(InputError, match=message):
        custom_task(*arguments)


@pytest.mark.parametrize(
    ("data", "name", "text"),
    [
        ("Menu\r\n\r\nDish;Price\r\nCrème;4\r\n".encode("cp1252"), "MENU.CSV", "dish | price\nCrème | 4"),
        ("# Café\r\nOpen late".encode("utf-16"), "notes.md", "# Café\nOpen late"),
        (b'\xef\xbb\xbf{"rooms": [{"seats": 4}]}', "rooms.json", 'rooms: [{"seats": 4}]'),
    ],
)
def test_knowledge_is_read_however_it_was_saved(data, name, text):
    assert read_knowledge(data, name) == (name, text)


@pytest.mark.parametrize(
    ("data", "name", "message"),
    [(b" ", "a.txt", "empty"), (b"%PDF-1.7", "a.pdf", "Save the file"), (b'{"a": }', "a.json", "line 1, column 7")],
)
def test_unreadable_knowledge_is_refused(data, name, message):
    with pytest.raises(InputError, match=f"{name}.*{message}"):
        read_knowledge(data, name)


def test_large_knowledge_gives_the_relevant_rows_under_their_header():
    rows = [f"item {number} | shelf {number}" for number in range(2_000)]
    rows[1_500] = "projectors | the attic"
    notes = "# Parking\n" + "Cars go behind the hall. " * 20 + "\n\n# Projector\nIt needs a long cable."
    base = KnowledgeBase([("stock.csv", "\n".join(["thing | place", *rows])), ("notes.md", notes)])
    excerpt = base.narrowed("[set up the projector]", "Plan a talk.", 1_000).text
    assert all(text in excerpt for text in ("thing | place", "the attic", "long cable"))
    assert len(excerpt) < 1_100
