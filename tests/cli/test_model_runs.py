import os
import signal
import threading
from collections import Counter
from pathlib import Path

import pytest

from htp_core import load_run, plan
from htp_core.runs.reading import find_runs
from tests.fake_server import OUTPUT_TOKENS, error, replies_of

KEY = "secret-key-0123456789"


@pytest.fixture
def model(server):
    """The flags for a model that plans the first four Blocksworld tasks as rules would."""
    server.respond = replies_of(*(plan("blocksworld", task=task, out="rules") for task in range(1, 5)))
    return f"--model m --base-url {server.url}"


def calls_in(folder):
    return sum(load_run(path).api_calls for path in find_runs(Path(folder)))


def test_the_call_limit_stops_with_the_command_that_resumes(htp, server, model, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    stopped = htp(f"plan blocksworld {model} --temperature 0.5 --max-calls 2 --out 'my runs'")
    assert (stopped.code, len(server.requests)) == (1, 2)
    done = htp(f"{stopped.next_command} --json")
    assert (done.code, done.line["success"], done.line["api_calls"]) == (0, True, len(server.requests))
    assert done.line["output_tokens"] == OUTPUT_TOKENS * len(server.requests)
    assert {(r.headers["authorization"], r.body["temperature"]) for r in server.requests} == {(f"Bearer {KEY}", 0.5)}
    assert KEY not in Path(done.line["run"]).read_text()


def test_an_address_from_a_run_file_gets_no_key(htp, server, model, monkeypatch):
    path = htp(f"plan blocksworld {model} --max-calls 0 --json").line["run"]
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    assert htp("resume --json", path).line["success"]
    assert KEY not in str(server.requests)


def test_a_model_can_take_over_a_manual_run_that_bears_its_name(htp, model):
    path = htp("plan blocksworld --model manual --answered-by m --json").line["run"]
    assert htp(f"resume {model} --json", path).line["success"]


def test_a_reply_by_hand_starts_no_paid_call(htp, server, model):
    path = htp(f"plan blocksworld {model} --max-calls 0 --json").line["run"]
    assert htp("resume --reply - --json", path, stdin="hm").line["status"] == "waiting"
    assert server.requests == []


def test_a_refused_key_stops_the_whole_batch_and_the_same_command_finishes_it(htp, server, model):
    line = f"plan blocksworld --count 4 --workers 1 {model} --json"
    server.script.append(error(401, "No"))
    ran = htp(line)
    assert (ran.code, len(server.requests)) == (1, 1)
    assert "HTTP 401" in ran.err
    assert "Unfinished runs: 4" in ran.err
    assert [line["success"] for line in htp(line).lines] == [True] * 4


def test_a_kill_at_any_call_costs_only_that_call(server, model, htp_process):
    """Each process is killed at a later call than the one before, with that call under way."""
    answer, arrived, allowed = server.respond, threading.Event(), []

    def respond(request):
        if not allowed or allowed.pop():
            return answer(request)
        process.kill()
        process.wait()
        arrived.set()
        return "too late"

    server.respond = respond
    line, kills = f"plan blocksworld --count 2 --workers 1 {model}", (0, 1, 2, 3)
    for answered in kills:
        allowed[:] = [False] + [True] * answered
        arrived.clear()
        process = htp_process(line)
        assert arrived.wait(60)
    assert calls_in("runs") == sum(kills)
    assert htp_process(line).wait(60) == 0
    assert calls_in("runs") == len(server.requests) - len(kills)
    assert [load_run(path).success for path in find_runs(Path("runs"))] == [True, True]


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send Ctrl-C to one process")
def test_ctrl_c_keeps_the_call_under_way(htp, server, model, htp_process):
    answer, said = server.respond, []

    def respond(request):
        process.send_signal(signal.SIGINT)
        said.append(process.stderr.readline() + process.stderr.readline())
        server.respond = answer
        return answer(request)

    server.respond = respond
    line = f"plan blocksworld --count 4 --workers 1 {model} --json"
    process = htp_process(line)
    assert process.wait(60) == 130
    assert "Stopping" in said[0]
    assert "Traceback" not in process.stderr.read()
    assert calls_in("runs") == len(server.requests) == 1
    assert [line["success"] for line in htp(line).lines] == [True] * 4


def test_two_processes_on_one_folder_pay_once_and_both_report_every_run(server, model, htp_process):
    server.latency = 0.05
    processes = [htp_process(f"plan blocksworld --count 4 --workers 2 {model} --json") for _ in range(2)]
    first, second = (process.communicate(timeout=60)[0] for process in processes)
    assert first == second
    assert first.count('"status": "solved"') == 4
    assert calls_in("runs") == len(server.requests)
    assert set(Counter(request.prompt for request in server.requests).values()) == {1}


def test_a_closed_pipe_is_no_traceback(htp_process):
    process = htp_process("plan blocksworld --count 50 --json")
    process.stdout.close()
    assert (process.wait(60), process.stderr.read()) == (141, "")
