"""Opt-in: a real model server. Whatever the model says, a run ends cleanly and counts what the server reported."""

import json
import os
import urllib.request

import pytest

import htp_core
from htp_core.runs.events.common import Answered
from htp_core.views.export import export_html
from tests.fake_server import FakeServer, Response

URL, MODEL = os.environ.get("HTP_LIVE_BASE_URL"), os.environ.get("HTP_LIVE_MODEL")
pytestmark = pytest.mark.skipif(not (URL and MODEL), reason="HTP_LIVE_BASE_URL and HTP_LIVE_MODEL are not set")

RUNS = {
    "htp": lambda **how: htp_core.plan("blocksworld", size=3, pruning="probability", **how),
    "planner": lambda **how: htp_core.play("coin", "aggressive-planner", **how),
    "formalizer": lambda **how: htp_core.play("coin", "conservative-formalizer", observability="full", **how),
}


@pytest.mark.parametrize("kind", RUNS)
def test_a_run_ends_cleanly_with_the_servers_own_counts(kind, tmp_path, monkeypatch):
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)
    reported = []

    def relay(request):
        """Passes each request on unchanged, to learn what the server reported without trusting the client."""
        data, headers = json.dumps(request.body).encode(), {"Content-Type": "application/json"}
        with urllib.request.urlopen(urllib.request.Request(f"{URL}/chat/completions", data, headers)) as response:
            body = response.read()
        reported.append(json.loads(body)["usage"])
        return Response(body)

    with FakeServer(relay) as between:
        run = RUNS[kind](model=MODEL, base_url=between.url, temperature=0, max_tokens=64, out=tmp_path)

    run = htp_core.load_run(run.path)
    print(f"\n{kind}: {run!r}, {run.api_calls} calls, {run.input_tokens} + {run.output_tokens} tokens")
    assert run.finished
    assert run.api_calls == len(reported) > 0
    assert run.input_tokens == sum(usage["prompt_tokens"] for usage in reported)
    assert run.output_tokens == sum(usage["completion_tokens"] for usage in reported)
    assert {answer.by.name for answer in run.all(Answered)} == {MODEL}
    assert MODEL in export_html([run])
