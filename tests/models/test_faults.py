"""No fault of a server counts against its model."""

import json
import sys

import pytest

import htp_core
from htp_core.errors import InputError, RunStopped
from htp_core.models.choice import ModelChoice
from htp_core.models.server import RETRIES
from htp_core.runs.questions import Unavailable
from tests.fake_server import FILTERS, Response, completion, error, with_choice
from tests.models.test_server import KEY, Waits, ask


def stop_of_one_run(server, words, **choice):
    with pytest.raises(RunStopped, match=words) as caught:
        ask(server, **choice)
    assert not isinstance(caught.value, Unavailable)


def limits(server):
    return [request.body.get("max_tokens") for request in server.requests]


def passed_on(raw, status=400):
    return error(status, "Provider returned error", code=status, metadata={"raw": raw})


@pytest.mark.parametrize(
    "broken",
    [
        *(completion("half", why) for why in ("error", "insufficient_system_resource", "abort", "OTHER", "new word")),
        with_choice(completion("half"), error={"code": 502, "message": "Dropped"}),
        with_choice(completion("half"), native_finish_reason="network_error"),
        Response({"choices": [{"finish_reason": "error"}]}),
        error(200, "Slow down", code=429),
        Response({"error": "overloaded"}),
        Response({"object": "error", "message": "Engine dead", "code": 500}),
        completion("", None),
        completion(None, usage={"completion_tokens": 0}),
    ],
)
def test_a_reply_that_the_server_broke_off_is_asked_for_again(server, broken):
    server.script.append(broken)
    answer = ask(server)
    assert (answer.reply, answer.problem, answer.retries) == ("ok", None, 1)
    server.respond = lambda request: broken
    stop_of_one_run(server, f"tried {RETRIES + 1} times")


@pytest.mark.parametrize("reason", ["stop", "STOP", "eos", "eos_token", "end_turn", "stop_sequence", "COMPLETE", None])
def test_a_real_ending_has_many_names(server, reason):
    server.script.append(completion("first", reason))
    assert ask(server).reply == "first"


def test_a_model_that_says_nothing_has_answered(server):
    server.script.append(completion(""))
    assert (ask(server).reply, len(server.requests)) == ("", 1)


@pytest.mark.parametrize("withheld", FILTERS)
def test_a_filter_is_named_and_stops_that_run_only(server, withheld):
    server.script.append(withheld)
    stop_of_one_run(server, "content filter", temperature=0)
    assert ask(server, temperature=0).sent["temperature"] == 0


@pytest.mark.parametrize(
    ("usage", "output", "hidden"),
    [
        ({"total_tokens": 2355}, 2045, 2000),
        ({"total_tokens": 2355, "completion_tokens_details": {"reasoning_tokens": 2000}}, 2045, 2000),
        ({"completion_tokens_details": {"reasoning_tokens": 2000}}, 2045, 2000),
        ({"total_tokens": 355, "completion_tokens_details": {"reasoning_tokens": 40}}, 45, 40),
        ({"total_tokens": 355, "completion_tokens": None}, 45, None),
        ({"total_tokens": 0}, 45, None),
    ],
)
def test_thinking_counts_as_output_once(server, usage, output, hidden):
    server.script.append(completion("ok", usage={"prompt_tokens": 310, "completion_tokens": 45, **usage}))
    answer = ask(server)
    assert (answer.input_tokens, answer.output_tokens, answer.reasoning_tokens) == (310, output, hidden)


OK = {"type": "text", "text": "ok"}
FINAL = "<|end|><|start|>assistant<|channel|>final<|message|>ok"


@pytest.mark.parametrize(
    "response",
    [
        completion([{"type": "thinking", "thinking": [{"type": "text", "text": "Hm"}]}, OK]),
        completion([{"type": "thinking", "thinking": "Hm"}, {"type": "redacted_thinking", "data": "x"}, OK]),
        completion([{"type": "reasoning", "text": "Hm"}, OK]),
        completion([{"type": "reasoning", "summary": [{"text": "Hm"}]}, OK]),
        completion([{"thought": True, "text": "Hm"}, OK]),
        completion("ok", thinking="Hm"),
        completion("ok", reasoning_details=[{"type": "reasoning.text", "text": "Hm"}]),
        completion("ok", reasoning="Hm", reasoning_details=[{"text": "Hm"}]),
        completion("[THINK]Hm[/THINK]ok"),
        completion("<reasoning>Hm</reasoning>ok<|im_end|>"),
        completion("<|channel>thought\nHm<channel|>ok"),
        completion(f"<|channel|>analysis<|message|>Hm{FINAL}"),
        completion(f"<|start|>assistant<|channel|>analysis<|message|>Hm{FINAL}<|return|>"),
        completion(f"analysis<|message|>Hm{FINAL}"),
        completion(f"<|channel|>commentary<|message|>Hm{FINAL}"),
        completion(f"Hm{FINAL}"),
        completion("<|channel|>analysis<|message|>Hm<|end|>\n<|channel|>final <|constrain|>json<|message|>ok"),
        completion("<|channel|>analysis<|message|>Hm<|end|><|channel|>commentary to=user<|message|>ok<|call|>"),
        completion("<|channel|>final<|message|>ok", reasoning="Hm"),
        completion("analysisHmassistantfinalok"),
    ],
)
def test_thinking_in_any_shape_is_kept_apart(server, response):
    server.script.append(response)
    answer = ask(server)
    assert (answer.reply, answer.reasoning) == ("ok", "Hm")


@pytest.mark.parametrize(
    ("content", "reply"),
    [("<|channel|>analysis<|message|>Hm", ""), ("analysis of the final plan", None), ("[Think]\n[Act]", None)],
)
def test_only_markers_make_reasoning(server, content, reply):
    server.script.append(completion(content))
    assert ask(server).reply == (content if reply is None else reply)


CONTEXT = "This model's maximum context length is 8192 tokens. However, you requested"


@pytest.mark.parametrize(
    ("status", "message", "least", "most"),
    [
        (400, f"{CONTEXT} 8792 tokens (600 in the messages, 8192 in the completion).", 7500, 7592),
        (400, f"{CONTEXT} about 8,792 tokens (600 of text input, 8192 in the output).", 7500, 7592),
        (400, f"{CONTEXT} 8192 output tokens and your prompt contains at least 1 input tokens.", 8100, 8190),
        (400, f"{CONTEXT} 8192 output tokens.", 4000, 7000),
        (200, f"{CONTEXT} 8792 tokens.", 7500, 7592),
        (422, "`inputs` tokens + `max_new_tokens` must be <= 4096. Given: 3 `inputs` tokens", 4000, 4093),
        (400, "max_tokens is too large: 8192. This model supports at most 3000 completion tokens", 3000, 3000),
        (400, "Invalid max_tokens value, the valid range of max_tokens is [1, 2000]", 2000, 2000),
        (400, "Please reduce the length of the messages or completion.", 1024, 2000),
        (413, "Request too large on tokens per minute (TPM): Limit 8000, Requested 8792", 7300, 7400),
        (429, "Request too large on tokens per min (TPM): Limit 6000, Requested 8792.", 5300, 5400),
    ],
)
def test_a_limit_that_does_not_fit_is_lowered(server, status, message, least, most):
    server.respond = lambda request: error(status, message) if request.body["max_tokens"] > most else "ok"
    assert least <= ask(server).sent["max_tokens"] <= most


def test_a_prompt_that_overflows_alone_leaves_the_next_its_limit(server):
    server.respond = lambda request: error(
        400, f"{CONTEXT} 18192 tokens (10000 in the messages, 8192 in the completion)"
    )
    stop_of_one_run(server, "no room for this prompt")
    assert None not in limits(server)
    server.script.append(completion("ok"))
    assert ask(server).sent["max_tokens"] == 8192


def test_a_reply_cut_off_by_a_lowered_limit_counts_only_once_the_user_sets_that_limit(server):
    too_high = error(400, "`max_tokens` must be less than or equal to `1000`")
    server.respond = lambda request: too_high if request.body["max_tokens"] > 1000 else completion("half", "length")
    stop_of_one_run(server, "not counted against the model.*--max-tokens 1000")
    assert "cut off" in ask(server, max_tokens=1000).problem


@pytest.mark.parametrize(("reason", "prompt"), [("model_length", 500), ("length", 3996), ("length", 8091)])
def test_a_reply_cut_off_by_a_full_context_does_not_count(server, reason, prompt):
    server.respond = lambda request: completion("half", reason, {"prompt_tokens": prompt, "completion_tokens": 100})
    stop_of_one_run(server, "--max-tokens 100 ")
    assert "cut off" in ask(server, max_tokens=100).problem


def test_a_reply_cut_off_by_a_server_that_takes_no_limit_does_not_count(server):
    unknown = error(400, "Unknown fields: max_tokens, max_completion_tokens")
    server.respond = lambda request: unknown if len(request.body) > 2 else completion("half", "length")
    stop_of_one_run(server, "--max-tokens 7 ")
    assert "cut off" in ask(server, max_tokens=7).problem


@pytest.mark.parametrize(
    "refusal",
    [
        passed_on(json.dumps({"error": {"message": "Not with this model.", "param": "temperature"}})),
        passed_on({"error": {"message": "temperature is not supported"}}),
        passed_on("temperature is not supported"),
        Response(passed_on("temperature is not supported").body),
    ],
)
def test_a_providers_reason_is_read_through_a_gateway(server, refusal):
    server.script.append(refusal)
    assert "temperature" not in ask(server, temperature=0).sent


def test_a_providers_reason_is_told_without_the_key(server):
    server.script.append(passed_on(json.dumps({"error": {"message": f"Bad role, {KEY}"}})))
    stop_of_one_run(server, r"Bad role, \[hidden\]", api_key=KEY)


def gemini_quota(period):
    details = [{"violations": [{"quotaId": f"GenerateRequestsPer{period}PerProject"}]}, {"retryDelay": "9s"}]
    return Response([{"error": {"code": 429, "message": "You exceeded your current quota", "details": details}}], 429)


@pytest.mark.parametrize(
    "refusal",
    [
        gemini_quota("Day"),
        passed_on(json.dumps(gemini_quota("Day").body), 429),
        error(429, "Rate limit exceeded: free-models-per-day"),
        error(200, "No credits", code=402),
        error(403, "Not in your country"),
    ],
)
def test_a_daily_quota_or_a_closed_account_stops_everything_at_once(server, refusal):
    server.script.append(refusal)
    with pytest.raises(Unavailable):
        ask(server)


@pytest.mark.parametrize(
    "refusal",
    [
        gemini_quota("Minute"),
        error(402, "Too much is in flight", {"Retry-After": "9"}),
        error(429, "Rate limit reached on tokens per day (TPD)", {"Retry-After": "9"}),
        error(429, "Rate limit reached on tokens per minute (TPM): Limit 8000, Requested 900", {"Retry-After": "9"}),
    ],
)
def test_a_passing_refusal_is_waited_out(server, refusal):
    server.script.append(refusal)
    assert (ask(server, stop=(waits := Waits())).reply, waits.seconds, limits(server)) == ("ok", [9], [8192, 8192])


@pytest.mark.parametrize("proxy", ["socks5://ann:word@127.0.0.1:1", "socks://ann:word@127.0.0.1:1", "http://ann:word"])
def test_a_proxy_that_cannot_be_used_gets_a_message_and_spares_a_local_server(server, monkeypatch, proxy):
    monkeypatch.setitem(sys.modules, "socksio", None)
    monkeypatch.setattr("os.environ", {"ALL_PROXY": proxy})
    with pytest.raises(InputError, match="ALL_PROXY") as caught:
        ModelChoice("m", "https://models.example/v1").answerer()  # it makes no request
    assert "word" not in str(caught.value)
    assert ask(server).reply == "ok"


def planned(server, tmp_path, **chosen):
    return htp_core.plan("blocksworld", method="cot", model="m", base_url=server.url, out=tmp_path, **chosen)


def test_a_cut_below_the_limit_uses_up_no_try_and_a_second_one_stops_the_run(server, tmp_path):
    server.script.extend([completion("half", "length"), *[completion("No.")] * 2, completion("[PLAN][PLAN END]")])
    assert planned(server, tmp_path).plan
    server.respond = lambda request: completion("half", "length")
    with pytest.raises(RunStopped, match="--max-tokens 7"):
        planned(server, tmp_path, task=2)
    assert planned(server, tmp_path, task=2, max_tokens=7).status == "failed"


def test_a_whole_plan_counts_though_what_follows_it_is_cut_off(server, tmp_path):
    server.script.append(completion("Final plan:\n[PLAN]\npick up red\n[PLAN END]\nAnd so", "length"))
    assert planned(server, tmp_path, max_tokens=7).api_calls == 1


def test_results_name_no_dropped_temperature_and_no_tokens_of_zero(server, tmp_path):
    zeros = completion("[PLAN][PLAN END]", usage={"prompt_tokens": 0, "completion_tokens": 0})
    refusal = error(400, "Unsupported parameter: 'temperature'", param="temperature")
    server.respond = lambda request: refusal if "temperature" in request.body else zeros
    row = htp_core.results(planned(server, tmp_path, temperature=0)).iloc[0]
    assert row[["temperature", "input_tokens", "output_tokens"]].isna().all()
