import hashlib
import json
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

import htp_core
from htp_core.classroom import fetches
from htp_core.importers import fetching
from htp_core.importers.sources import SOURCES
from tests.importers import logs
from tests.ui.support import opened, ran, said

FILES = {"a+b/one.jsonl": logs.knowagent("one").encode(), "two.jsonl": logs.knowagent("two").encode()}


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    """A server on loopback that holds the set `adapt`, as two files of ours. It lists what it was asked for."""
    asked, folder = [], tmp_path / "mirror" / SOURCES["adapt"].repository / SOURCES["adapt"].commit
    for name, data in FILES.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)

    class Handler(SimpleHTTPRequestHandler):
        def log_request(self, *details):
            asked.append(self.path.rpartition("/")[2])

        def log_error(self, *details):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=tmp_path / "mirror")) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("HTP_MIRROR", f"http://127.0.0.1:{server.server_port}/")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        sums = {name: hashlib.sha256(data).hexdigest() for name, data in FILES.items()}
        monkeypatch.setattr(fetching, "sums_of", lambda name: sums)
        server.asked, server.folder = asked, folder
        yield server
        server.shutdown()


def test_a_set_is_fetched_once_and_credited(htp, mirror, tmp_path):
    assert "planbench" in htp("fetch").out
    assert mirror.asked == []
    for _ in range(2):
        fetched = htp("fetch adapt --json --out", tmp_path / "runs")
        assert [line["task"] for line in fetched.lines] == ["one", "two"]
    assert mirror.asked == ["one.jsonl", "two.jsonl"]
    assert "Prasad" in fetched.err
    assert "Prasad" in htp("show", fetched.lines[0]["run"]).out
    assert len(htp("report --json", tmp_path / "runs").lines) == len(htp_core.results(tmp_path / "runs")) == 2


def test_a_wrong_sum_or_a_missing_file_imports_nothing_and_the_next_try_goes_on(htp, mirror, tmp_path):
    (mirror.folder / "two.jsonl").write_bytes(b"changed")
    fetched = htp("fetch adapt --out", tmp_path / "runs")
    assert (fetched.code, "SHA-256" in fetched.err) == (2, True)
    (mirror.folder / "two.jsonl").unlink()
    fetched = htp("fetch adapt --out", tmp_path / "runs")
    assert (fetched.code, "404" in fetched.err) == (1, True)
    assert list((tmp_path / "runs").glob("*.jsonl")) == []
    (mirror.folder / "two.jsonl").write_bytes(FILES["two.jsonl"])
    assert htp("fetch adapt --out", tmp_path / "runs").code == 0
    assert mirror.asked.count("one.jsonl") == 1


def test_the_button_fetches_only_when_clicked_and_a_classroom_has_none(runs, mirror, monkeypatch):
    app = opened("Runs")
    assert mirror.asked == []
    ran(app.button(key="fetch_adapt").click())
    assert fetches.latest("adapt", runs).done.wait(60)
    app = opened("Runs")  # as after a reload
    assert "2 runs imported" in said(app.success)
    assert "imported, " in said(app.caption)
    monkeypatch.setenv("HTP_CLASSROOM", "1")
    assert not [button for button in opened("Runs").button if "fetch" in str(button.key)]


def test_our_sums_are_the_published_ones(shared_data):
    published = json.loads((shared_data / "sources.json").read_text())
    ours = {name: (each.repository, each.commit, fetching.sums_of(name)) for name, each in SOURCES.items()}
    assert ours == {name: (each["repository"], each["commit"], each["sha256"]) for name, each in published.items()}
