import gzip
from dataclasses import replace
from types import SimpleNamespace

import pytest
from streamlit import config

from htp_core.classroom import jobs, lending, quotas
from htp_core.runs.reading import load_run
from htp_core.runs.writing import run_bytes, save_run
from htp_core.ui import workspace
from tests.fake_server import FakeServer, replies_of
from tests.methods.support import generated, run_task
from tests.ui.support import in_address, labelled, opened, ran, said
from tests.ui.test_runs_page import listed, upload
from tests.views.support import sample

ADA = {"visitor_token": "a" * 32}


@pytest.fixture
def room(runs, monkeypatch):
    """The host's folder, with one run of the host's in it, while a class is being served."""
    monkeypatch.setenv("HTP_CLASSROOM", "1")
    monkeypatch.setattr(lending, "_lent_calls_made", 0)
    save_run(sample("hypertree/rules-blocks"), runs / "private.jsonl")
    return runs


def visitors_runs(folder):
    paths = sorted(folder.glob(".visitors/*/*.jsonl"))
    for path in filter(jobs.is_running, paths):
        assert jobs._jobs[path].done.wait(60)
    return [load_run(path) for path in paths]


def start(app):
    return ran(labelled(app.button, "Start").click())


@pytest.mark.parametrize(
    ("address", "private"), [("127.0.0.1", False), ("::1", False), ("0.0.0.0", True), (None, True)]
)
def test_listening_beyond_loopback_is_a_classroom_however_it_was_started(room, monkeypatch, address, private):
    monkeypatch.delenv("HTP_CLASSROOM")
    option = config.get_option
    monkeypatch.setattr("streamlit.get_option", lambda key: address if key == "server.address" else option(key))
    assert ("mine/private.jsonl" not in listed(opened("Runs"))) == private


@pytest.mark.parametrize(
    "name", ["private.jsonl", "../../private.jsonl", "{room}/private.jsonl", "..\\..\\private.jsonl"]
)
@pytest.mark.parametrize("place", ["mine", "sample", "shared"])
def test_no_address_reaches_the_hosts_files(room, place, name):
    assert "There is no run" in said(opened("Hypertree", run=f"{place}/{name.format(room=room)}").error)


def test_a_shared_folder_is_read_only_and_hides_the_visitors_in_it(room, monkeypatch):
    monkeypatch.setenv("HTP_SHARE", str(room))
    start(opened("New_run", ADA))
    [hers] = visitors_runs(room)
    app = opened("Runs")
    assert [each for each in listed(app) if not each.startswith("sample/")] == ["shared/private.jsonl"]
    assert not [button for button in ran(app.checkbox[0].check()).button if button.label.startswith("Delete")]
    assert "There is no run" in said(opened("Hypertree", run=f"shared/{hers.path.relative_to(room).as_posix()}").error)


def test_visitors_get_no_model_key_address_or_folder(room, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "the-hosts-key")
    app = opened("New_run", what="travel")
    assert labelled(app.segmented_control, "Answerer").options == ["Rules", "Me"]
    assert len(ran(labelled(app.segmented_control, "Task").set_value("From a file")).text_input) == 0


def test_a_lent_model_stops_at_the_cap_for_the_whole_class(room, monkeypatch):
    reference = run_task(generated("blocksworld"))
    with FakeServer(replies_of(reference)) as server:
        cap = reference.api_calls + 2
        environment = {
            "HTP_LEND": "lent",
            "HTP_LEND_CALLS": str(cap),
            "OPENAI_BASE_URL": server.url,
            "OPENAI_API_KEY": "sk-host",
        }
        for name, value in environment.items():
            monkeypatch.setenv(name, value)
        for _ in range(2):
            app = ran(labelled(opened("New_run").segmented_control, "Answerer").set_value("A model"))
            assert len(app.text_input) == 0
            start(app)
            made = visitors_runs(room)
    assert len(server.requests) == cap
    assert sorted(run.status for run in made) == ["solved", "stopped"]
    assert not any(secret in run.path.read_text() for run in made for secret in ("sk-host", "127.0.0.1"))


def test_an_uploaded_run_cannot_set_off_much_work(room):
    run = sample("hypertree/rules-trip-width-2")
    wide = run.header.model_copy(update={"settings": run.header.settings.model_copy(update={"width": 200})})
    app = ran(opened("Runs", ADA).file_uploader[0].set_value([("r.jsonl", run_bytes(replace(run, header=wide)), "")]))
    assert "limited to 16" in said(opened("Be_the_model", ADA, run=listed(app)[0], fork="1").error)


def test_an_upload_that_unpacks_past_the_limit_is_refused(room):
    assert "unpacks to more than the limit of 10 MB" in said(upload(gzip.compress(b" " * 11 * 2**20)).error)


def test_a_visitor_at_the_limit_of_runs_is_told_what_to_do(room, monkeypatch):
    monkeypatch.setattr(quotas, "STORED_RUNS", 1)
    assert in_address(start(opened("New_run", ADA)), "run")
    assert "reached the limit of 1 runs" in said(start(opened("New_run", ADA, what="trip")).error)
    assert len(visitors_runs(room)) == 1


@pytest.mark.parametrize(
    ("headers", "alone", "private"),
    [
        ([{"Host": "localhost:8501"}, {}], "", False),
        ([{"Host": "localhost:8501", "X-Forwarded-For": "192.0.2.1"}, {}], "", True),
        ([{}], "", True),
        ([{"Host": "hub.example"}], "1", False),
    ],
)
def test_a_closed_socket_keeps_its_place_and_only_a_flag_trusts_a_proxy(runs, monkeypatch, headers, alone, private):
    monkeypatch.setenv("HTP_ALONE", alone)
    monkeypatch.setattr(workspace, "is_served", lambda: True)
    monkeypatch.setattr("streamlit.session_state", {})
    for each in headers:
        monkeypatch.setattr("streamlit.context", SimpleNamespace(headers=each))
        assert workspace.is_classroom() == private
