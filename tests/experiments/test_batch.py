import threading
from pathlib import Path

import pytest

from htp_core.experiments import grid
from htp_core.experiments.batch import Progress, dask_executor, run_batch
from htp_core.experiments.tasks import planning_tasks
from htp_core.methods.settings import PlanSettings
from htp_core.models.choice import ModelChoice
from htp_core.runs.folders import locate
from htp_core.runs.reading import find_runs, load_run
from tests.fake_server import INPUT_TOKENS, OUTPUT_TOKENS, error, replies_of
from tests.model_fixtures import no_real_model, server

__all__ = ["no_real_model", "server"]

RULES, FOLDER = ModelChoice(), Path("runs")


def headers(choice=RULES, count=4, **settings):
    tasks = planning_tasks("blocksworld", None, (), count, seed=0)
    return grid.make_grid(tasks, [PlanSettings(**settings)], choice, seed=0).headers


def statuses(summaries):
    return [summary.fields["status"] for summary in summaries]


@pytest.fixture
def model(server):
    server.respond = replies_of(*(load_run(summary.path) for summary in run_batch(headers(), Path("rules"), RULES)))
    return ModelChoice("m", server.url)


def test_runs_go_at_once_and_are_told_in_task_order(server, model):
    answer, batch, reports, others_ended = server.respond, headers(model), [], threading.Event()

    def report(progress):
        reports.append(progress)
        if progress.runs == 3:
            others_ended.set()

    def first_is_slowest(request):
        if request.prompt == first_prompt:
            assert others_ended.wait(30)
        return answer(request)

    first_prompt = load_run(find_runs(Path("rules"))[0]).questions[0].prompt
    server.respond = first_is_slowest
    summaries = list(run_batch(batch, FOLDER, model, report=report))
    assert [(s.fields["task"], s.fields["success"]) for s in summaries] == [(task, True) for task in "1234"]
    calls = len(server.requests)
    assert reports[-1] == Progress(4, calls, calls * (INPUT_TOKENS + OUTPUT_TOKENS))


def test_finished_runs_are_reused_and_changed_settings_are_not(server, model):
    first = list(run_batch(headers(model), FOLDER, model))
    calls = len(server.requests)
    assert list(run_batch(headers(model), FOLDER, model)) == first
    assert len(server.requests) == calls
    warmer = ModelChoice("m", server.url, temperature=1)
    list(run_batch(headers(warmer), FOLDER, warmer))
    assert (len(server.requests), len(find_runs(FOLDER))) == (2 * calls, 8)


def test_one_failed_task_does_not_stop_the_others(server, model):
    batch = headers(model)
    FOLDER.mkdir()
    (damaged := locate(batch, FOLDER)[2]).write_text("my notes")
    server.script.append(error(400, "The prompt is too long"))
    assert statuses(run_batch(batch, FOLDER, model, workers=1)) == ["stopped", "solved", "error", "solved"]
    assert damaged.read_text() == "my notes"


def test_an_exhausted_quota_stops_all_at_once(server, model):
    server.respond = lambda request: error(429, "Pay", code="insufficient_quota")
    summaries = list(run_batch(headers(model, count=50), FOLDER, model, workers=2))
    assert set(statuses(summaries)) == {"stopped"}
    assert len(server.requests) <= 2


def test_a_batch_runs_on_a_dask_cluster(server, model):
    distributed = pytest.importorskip("distributed")
    loopback = {
        "host": "127.0.0.1",
        "dashboard_address": None,
        "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0", "dashboard": False},
    }
    reports = []
    with (
        distributed.LocalCluster(
            n_workers=1, threads_per_worker=2, processes=False, protocol="tcp", **loopback
        ) as cluster,
        dask_executor(cluster.scheduler_address) as (executor, slots),
    ):
        summaries = list(run_batch(headers(model), FOLDER, model, slots, executor, report=reports.append))
    assert (slots, statuses(summaries)) == (2, ["solved"] * 4)
    assert reports[-1].calls == len(server.requests) == sum(load_run(path).api_calls for path in find_runs(FOLDER))
