"""Jobs and quotas, with no page around them."""

import threading

import pytest

import htp_core
from htp_core import InputError
from htp_core.classroom import jobs, quotas
from htp_core.classroom.visitor import Visitor
from htp_core.methods.settings import PlanSettings
from htp_core.models.choice import ModelChoice
from htp_core.runs import Run, load_run, new_header
from htp_core.runs.events.common import RULES
from tests.fake_server import replies_of
from tests.methods.support import generated
from tests.model_fixtures import no_real_model, server

__all__ = ["no_real_model", "server"]


def new_run(seed=0, **settings):
    return Run(new_header(generated("trip"), PlanSettings(**settings), RULES, seed), ())


def ended(path):
    assert jobs._jobs[path].done.wait(60)
    return load_run(path)


@pytest.fixture
def student(tmp_path):
    return Visitor(tmp_path / "class" / "ann", in_class=True)


def test_a_job_finishes_a_run_in_the_visitors_folder(student):
    path = jobs.keep(student, new_run())
    jobs.start(student, path, ModelChoice())
    assert (path.parent, ended(path).status, jobs.is_running(path)) == (student.folder, "solved", False)


def test_someone_elses_run_is_copied_under_a_new_id(student):
    theirs = htp_core.plan("trip", model="manual", out="teacher")
    copy = load_run(jobs.keep(student, theirs))
    assert (copy.events, copy.header.key) == (theirs.events, theirs.header.key)
    assert copy.header.id != theirs.header.id


def test_quotas_bind_a_student_and_not_the_host(student, tmp_path, monkeypatch):
    monkeypatch.setattr(quotas, "STORED_RUNS", 1)
    host = Visitor(tmp_path / "runs")
    assert len({jobs.keep(host, run) for run in (new_run(), new_run(width=quotas.WIDTH + 1))}) == 2
    with pytest.raises(InputError, match="limited to 16"):
        jobs.keep(student, new_run(width=quotas.WIDTH + 1))
    jobs.keep(student, new_run())
    with pytest.raises(InputError, match="limit of 1 runs"):
        jobs.keep(student, new_run(seed=1))


def test_a_stopped_job_keeps_the_call_that_was_under_way(tmp_path, server):
    host, asked, released = Visitor(tmp_path / "runs"), threading.Event(), threading.Event()
    reply = replies_of(htp_core.plan("trip", out="by rules"))
    server.respond = lambda request: (asked.set(), released.wait(60), reply(request))[-1]
    path = jobs.keep(host, htp_core.plan("trip", model="manual", out="begun"))
    jobs.start(host, path, ModelChoice("toy", server.url))
    assert asked.wait(60) and jobs.is_running(path)
    jobs.stop(path)
    released.set()
    assert (ended(path).status, ended(path).api_calls) == ("stopped", 1)
