import os
import signal
import threading
from collections import Counter
from pathlib import Path

import pytest

from htp_core import load_run, plan, play
from htp_core.runs.reading import find_runs
from tests.fake_server import FILTERS, OUTPUT_TOKENS, completion, error, replies_of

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


@pytest.mark.parametrize("refusal", [FILTERS[1], FILTERS[-2], error(400, "The prompt is too long")])
def test_one_refused_prompt_stops_one_run_of_a_batch(htp, server, model, refusal):
    line = f"plan blocksworld --count 3 --workers 1 {model} --json"
    server.script.append(refusal)
    assert [each["status"] for each in htp(line).lines] == ["stopped", "solved", "solved"]
    assert [each["status"] for each in htp(line).lines] == ["solved"] * 3


def test_a_servers_faults_are_no_failed_attempts_in_an_episode(htp, server):
    reference = play("coin", out="rules")
    server.respond = replies_of(reference)
    server.script += [completion("half", "error"), FILTERS[0]]
    stopped = htp(f"play coin --count 1 --strategy conservative-planner --model m --base-url {server.url} --json")
    assert (stopped.code, stopped.line["api_calls"], "content filter" in stopped.err) == (1, 0, True)
    done = htp(f"{stopped.next_command} --json").line
    assert (done["success"], done["failed_attempts"], done["api_calls"]) == (True, 0, reference.api_calls)


def test_a_time_out_is_got_past_with_a_longer_one(htp, server, model):
    answer, released = server.respond, threading.Event()
    server.respond = lambda request: released.wait(60) and answer(request)
    path = htp(f"plan blocksworld {model} --timeout 0.05 --json").line["run"]
    Path("reply.txt").write_text(next(iter(plan("blocksworld", out="rules").answers.values()))[0].reply)
    for line in (f"resume {path}", f"play coin --count 1 {model}", f"fork {path} --at 1 --reply reply.txt {model}"):
        assert "in 0.05 seconds. Allow more with --timeout" in htp(f"{line} --timeout 0.05").err
    released.set()
    run = plan("blocksworld", model="m", base_url=server.url, timeout=60)
    assert (run.path, run.success) == (Path(path), True)


def test_several_models_run_in_one_batch_and_stay_apart(htp, server, model):
    answer = server.respond
    server.respond = lambda request: answer(request) if request.body["model"] == "m" else "No idea."
    line = f"plan blocksworld --count 2 {model} --model poor --model rules --model m"
    told = [(each["answered_by"], each["success"]) for each in htp(f"{line} --json").lines]
    assert told == [("m", True)] * 2 + [("poor", False)] * 2 + [("rule-based", True)] * 2
    totals = [row for row in htp(line).out.splitlines() if " of 2" in row]
    assert [("poor" in row, "0 of 2" in row) for row in totals] == [(False, False), (True, True), (False, False)]
    assert len(htp("play coin --count 1 --model rules --model manual --json").lines) == 4


def test_rules_beside_a_model_skip_what_they_cannot_answer(htp, model):
    ran = htp(f"plan blocksworld --method cot --model rules {model} --json")
    assert (ran.line["answered_by"], "Skipped" in ran.err) == ("m", True)


def test_the_command_that_resumes_names_no_other_model(htp, model):
    assert "--model" not in htp(f"plan blocksworld --model rules {model} --max-calls 3").next_command


@pytest.mark.parametrize(
    ("line", "flag"),
    [
        ("resume run.jsonl --model a --model b", "--model"),
        ("fork run.jsonl --at 1 --reply - --model=a --model b", "--model"),
        ("plan trip --size 4 --size 5", "--size"),
        ("play coin --priors none --priors accurate", "--priors"),
        ("report runs --csv a.csv --csv b.csv", "--csv"),
        ("export run.jsonl -o a.html -o b.html", "-o"),
    ],
)
def test_a_flag_that_takes_one_value_says_so_when_given_two(htp, line, flag):
    [message] = [each for each in htp(line).err.splitlines() if "takes one" in each]
    assert flag in message and "only the last" in message


def test_the_same_value_twice_is_one(htp):
    assert htp("plan trip --size 4 --size 4 --json --json").line["success"]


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
