import threading
from dataclasses import replace

import pytest

from htp_core.errors import InputError, RunStopped
from htp_core.models.manual import Manual, manual_answer
from htp_core.models.rules import Rules
from htp_core.runs.events.common import RULES, Answered, Computed, Finished
from htp_core.runs.replay import drive, fork, pending
from htp_core.runs.session import TRIES
from tests.runs.toy import HEADER, NEW, Scripted, engine, number


def test_an_unreadable_reply_is_asked_again_with_the_reason_and_counts_as_a_call():
    answerer = Scripted("perhaps")
    run = drive(NEW, engine, answerer).run
    assert (run.success, run.api_calls, len(run.questions)) == (True, 5, 4)
    assert "perhaps" in answerer.prompts[1]
    assert "Begin with a number." in answerer.prompts[1]


def test_tries_are_bounded_and_no_rule_steps_in():
    run = drive(NEW, engine, Scripted(*["perhaps"] * 10)).run
    assert (run.success, run.api_calls, run.answered_by) == (False, TRIES, "scripted")


@pytest.mark.parametrize("concurrency", [1, 3])
def test_the_limit_counts_new_calls_and_the_run_resumes(concurrency):
    first = drive(NEW, engine, Scripted(concurrency=concurrency), max_calls=2)
    assert (first.run.status, first.run.api_calls) == ("stopped", 2)
    second = drive(first.run, engine, Scripted(concurrency=concurrency), max_calls=2)
    assert (second.run.success, second.run.api_calls) == (True, 4)


def test_answers_beside_a_failed_call_are_kept():
    together = threading.Barrier(3, timeout=20)

    class OneFails(Scripted):
        def answer(self, question, prompt):
            if question.id != "n1":
                together.wait()
            if question.id == "n2":
                raise RunStopped("Down.")
            return super().answer(question, prompt)

    outcome = drive(NEW, engine, OneFails(concurrency=3))
    assert (outcome.stopped, set(outcome.run.answers)) == ("Down.", {"n1", "n3", "n4"})
    assert drive(outcome.run, engine, later := Scripted()).run.success
    assert later.prompts == ["Number 2?"]


def test_manual_answers_go_one_question_at_a_time():
    run, numbers = NEW, []
    while paused := pending(run, engine):
        numbers.append(paused.number)
        run = drive(run, engine, Manual("Ann", str(paused.number))).run
    assert (numbers, run.success) == ([1, 2, 3, 4], True)


def test_replay_stops_where_another_question_is_asked():
    begun = drive(NEW, engine, Rules(), max_calls=1).run
    with pytest.raises(InputError, match=r"cannot be continued after question 0: it recorded question n1.*be viewed"):
        drive(begun, lambda header, session: session.ask(number(1, facts="other")), Rules())


def test_replay_does_not_mind_a_reworded_prompt():
    begun, got = drive(NEW, engine, Scripted("7"), max_calls=1).run, []
    drive(begun, lambda header, session: got.append(session.ask(number(1, prompt="Other words"))), Manual())
    assert got == [7]


def test_a_solvers_result_is_replayed_unless_a_stop_cut_it_short():
    stop, solved = threading.Event(), []

    def solving(header, session):
        session.compute("s", "problem", lambda: solved.append(1) or {"plan": len(solved)})
        session.ask(number(1))

    run = drive(drive(NEW, solving, Manual()).run, solving, Manual()).run
    assert (solved, run.last(Computed).result) == ([1], {"plan": 1})
    stop.set()
    assert drive(NEW, solving, Manual(), stop=stop).run.last(Computed) is None


@pytest.mark.parametrize("at", [1, 2, 3, 4])
def test_a_fork_keeps_earlier_answers_and_asks_later_ones_anew(at):
    parent = drive(NEW, engine, Scripted(concurrency=3)).run
    forked = drive(fork(parent, engine, at, manual_answer("", "50", "Ann"), RULES), engine, Rules()).run
    kinds = [forked.answers[asked.question][-1].by.kind for asked in forked.questions]
    assert kinds == ["model"] * (at - 1) + ["manual"] + ["rules"] * (4 - at)
    assert (forked.plan, forked.header.parent.at, len(forked.all(Finished))) == (str(60 - at), at, 1)


@pytest.mark.parametrize(
    ("at", "reply", "words"), [(0, "1", "no question 0"), (5, "1", "no question 5"), (2, "x", "Begin")]
)
def test_a_fork_needs_a_question_and_a_readable_reply(at, reply, words):
    with pytest.raises(InputError, match=words):
        fork(drive(NEW, engine, Rules()).run, engine, at, manual_answer("", reply, ""), RULES)


def test_tokens_are_unknown_if_any_calls_are():
    answers = tuple(Answered(question="q", by=RULES, reply="", output_tokens=count) for count in (3, 4, None))
    assert replace(NEW, events=answers[:2]).output_tokens == 7
    assert replace(NEW, events=answers).output_tokens is None


@pytest.mark.parametrize(
    "change", [{"seed": 1}, {"repeat": 2}, {"temperature": 0.0}, {"max_tokens": 9}, {"answerer": Scripted.who}]
)
def test_other_work_has_another_key(change):
    assert HEADER.model_copy(update=change).key != HEADER.key
    assert HEADER.model_copy(update={"product": "9.9"}).key == HEADER.key
