"""Work that grows without end: it can be stopped, stays within its quota, and loses no answer."""

import threading

import pytest

import htp_core
from htp_core import InputError
from htp_core.classroom import jobs, quotas, references
from htp_core.classroom.visitor import Visitor
from htp_core.domains.trip.calendar import Calendar
from htp_core.errors import RunStopped
from htp_core.methods.htp import parse_library, review
from htp_core.methods.htp.patterns import Pattern
from htp_core.models.choice import ModelChoice
from htp_core.models.manual import Manual
from htp_core.models.rules import Rules
from htp_core.runs import Question, Run, engine, load_run, replay
from htp_core.runs.pacing import OutOfTime, checkpoint, paced_by
from tests.classroom.test_jobs import ended, new_run, student
from tests.fake_server import replies_of
from tests.model_fixtures import no_real_model, server

__all__ = ["no_real_model", "server", "student"]


def out_of_time():
    raise OutOfTime("Too long.")


@pytest.mark.parametrize("in_class", [True, False])
def test_stop_ends_rules_in_the_middle_of_one_answer_and_the_run_resumes(tmp_path, monkeypatch, in_class):
    visitor, entered, placings = Visitor(tmp_path / "ann", in_class), threading.Event(), Calendar.placings

    def endless(calendar, city):
        entered.set()
        while True:
            list(placings(calendar, city))

    path = jobs.keep(visitor, new_run(aids=True))
    with monkeypatch.context() as patch:
        patch.setattr(Calendar, "placings", endless)
        patch.setattr(jobs, "_QUICK_SECONDS", 0)
        jobs.start(visitor, path, ModelChoice())
        assert entered.wait(60)
        jobs.stop(path)
        assert ended(path).events[-1].reason == "Stopped on request."
    assert replay.advance(path, engine, Rules()).run.success


def test_no_checkpoint_comes_between_a_persons_answer_and_its_record():
    def parse(reply):
        checkpoint()
        return reply

    class Slow(Manual):
        def answer(self, question, prompt):
            late.append(True)
            return super().answer(question, prompt)

    late, written = [], []
    ask = lambda header, session: session.ask(Question("q", "solve", "?", [], "?", parse))  # noqa: E731
    with pytest.raises(OutOfTime), paced_by(lambda: late and out_of_time()):
        replay.drive(new_run(), ask, Slow("Ann", "mine"), written.append)
    assert [event.type for event in written] == ["asked", "answered"]


@pytest.mark.parametrize(("quota", "said"), [("RUN_MEGABYTES", "a run stops at"), ("STORED_MEGABYTES", "the limit of")])
def test_the_quota_holds_during_a_run_on_a_lent_model(student, server, monkeypatch, quota, said):
    whole = htp_core.plan("trip", out="by rules")
    server.respond = replies_of(whole)
    monkeypatch.setenv("HTP_LEND", "toy")
    monkeypatch.setenv("OPENAI_BASE_URL", server.url)
    monkeypatch.setattr(quotas, quota, whole.path.stat().st_size / 2 / 2**20)
    monkeypatch.setattr(quotas, "_recount_bytes", 1000)
    path = jobs.keep(student, Run(whole.header, ()))
    jobs.start(student, path, ModelChoice("toy"))
    run = ended(path)
    assert said in run.events[-1].reason
    assert 0 < run.api_calls == len(server.requests) < whole.api_calls


def test_a_page_that_runs_out_of_time_records_nothing_and_caches_nothing(student):
    path, reference = jobs.keep(student, new_run()), "plan/trip/91/1/5/"
    with paced_by(out_of_time):
        with pytest.raises(RunStopped):
            replay.advance(path, engine, Rules())
        with pytest.raises(RunStopped):
            references.load(reference, student)
    assert load_run(path).events == ()
    assert references.load(reference, student).finished


def test_only_a_students_own_file_can_be_too_large_to_open(student, monkeypatch):
    reference = references.of_file(jobs.keep(student, new_run()), student)
    monkeypatch.setattr(quotas, "RUN_MEGABYTES", 0)
    with pytest.raises(InputError, match="too large to open"):
        references.load(reference, student)
    assert references.load(reference, Visitor(student.folder)).events == ()
    assert references.load("sample/hypertree/rules-blocks", student).finished


def test_checking_a_library_grows_with_its_size_and_not_with_its_square(monkeypatch):
    tries, match = [], Pattern.match
    monkeypatch.setattr(Pattern, "match", lambda *given: (tries.append(1), match(*given))[1])
    rules = [f"[T{n} {{{{X}}}}] -> " + "".join(f"[T{n + 1} {{{{X}}}} {k}]" for k in range(5)) for n in range(200)]
    assert review.warnings(parse_library("\n".join(["[Plan] -> [T0 x]", *rules]))) == []
    assert len(tries) < 5 * 200 * 5


@pytest.mark.parametrize("label", ["Stay in Rome", "STAY in Rome", "\u017ftay in Rome", "Rome trip", "Day3", "Rest"])
def test_a_label_finds_its_rule_however_it_begins(label):
    heads = ("Stay in {{City}}", "{{City}} trip", "Day{{N}}", "Rest")
    assert parse_library("\n".join(f"[{head}] -> [x]" for head in heads)).rules_for(label)
