import pytest

from htp_core import plan
from htp_core.errors import RunStopped
from htp_core.runs.reading import find_runs
from tests.fake_server import FakeServer, replies_of
from tests.ui.support import labelled, opened, ran, said
from tests.ui.test_new_run import wait_for


@pytest.fixture
def servers(runs, tmp_path):
    answer = replies_of(plan("blocksworld", out=tmp_path / "rules"))
    with FakeServer(answer) as first, FakeServer(answer) as second:
        yield first, second


def stopped(runs, model, url, calls=1, **choice):
    before = set(find_runs(runs)) if runs.exists() else set()
    with pytest.raises(RunStopped):
        plan("blocksworld", model=model, base_url=url, max_calls=calls, out=runs, **choice)
    [path] = set(find_runs(runs)) - before
    return f"mine/{path.name}"


def go_on(app, runs):
    ran(labelled(app.button, "Go on").click())
    return sorted(run.status for run in wait_for(runs))


def test_a_run_goes_on_with_its_own_model_server_and_sampling(runs, servers, monkeypatch):
    own, other = servers
    run = stopped(runs, "a", own.url, temperature=0.0, max_tokens=700)
    monkeypatch.setenv("OPENAI_API_KEY", "the-hosts-key")
    monkeypatch.setenv("OPENAI_BASE_URL", other.url)
    typed = {"model_name": "b", "model_server": other.url, "model_key": "another-key", "model_temperature": 1.0}
    assert go_on(opened("Hypertree", typed, run=run), runs) == ["solved"]
    sent = {
        (r.body["model"], r.body["temperature"], r.body["max_tokens"], r.headers["authorization"]) for r in own.requests
    }
    assert (sent, other.requests) == ({("a", 0, 700, "Bearer no-key")}, [])


def test_runs_side_by_side_keep_their_own_models(runs, servers):
    shown = [stopped(runs, name, server.url) for name, server in zip("ab", servers, strict=True)]
    app = opened("Hypertree", run=shown)
    assert go_on(app, runs) == ["solved", "stopped"]
    assert go_on(ran(app), runs) == ["solved", "solved"]
    assert [{request.body["model"] for request in server.requests} for server in servers] == [{"a"}, {"b"}]


def test_a_foreign_server_in_a_run_file_is_pointed_out(runs):
    app = opened("Hypertree", run=stopped(runs, "a", "https://models.example/v1", calls=0))
    assert "only if you trust it" in said(app.warning)
