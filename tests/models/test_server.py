import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from htp_core.errors import RunStopped
from htp_core.models.choice import ModelChoice
from htp_core.models.server import RETRIES
from htp_core.runs.questions import Question, Unavailable
from tests.fake_server import INPUT_TOKENS, OUTPUT_TOKENS, FakeServer, Response, completion, error

QUESTION = Question(id="q", kind="test", title="A question", facts=1, prompt="Say it.", parse=str)
KEY = "secret-key-0123456789"


def ask(server, question=QUESTION, stop=None, **choice):
    return ModelChoice("m", server.url, **choice).answerer(stop).answer(question, question.prompt)


class Waits(threading.Event):
    """Notes each wait, and takes no time over it."""

    def __init__(self):
        super().__init__()
        self.seconds = []

    def wait(self, timeout=None):
        self.seconds.append(timeout)
        return self.is_set()


def test_a_call_records_the_reply_its_tokens_and_what_was_sent(server):
    answer = ask(server, temperature=0)
    (request,) = server.requests
    assert (request.path, request.prompt) == ("/v1/chat/completions", "Say it.")
    assert (answer.reply, answer.input_tokens, answer.output_tokens) == ("ok", INPUT_TOKENS, OUTPUT_TOKENS)
    assert answer.sent == {"model": "m", "temperature": 0, "max_tokens": 8192}
    # Nothing that some servers refuse, such as `seed` or `response_format`, is sent at all.
    assert set(request.body) == {*answer.sent, "messages"}
    assert (answer.by.name, answer.by.server) == ("m", server.url)


def test_a_reasoning_model_is_adapted_to_once(server):
    def respond(request):
        if "max_tokens" in request.body:
            return error(400, "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.")
        return (
            error(400, "Only the default is supported.", param="temperature") if "temperature" in request.body else "ok"
        )

    server.respond = respond
    first, second = ask(server, temperature=0, max_tokens=99), ask(server, temperature=0, max_tokens=99)
    assert first.sent == second.sent == {"model": "m", "max_completion_tokens": 99}
    assert (first.retries, second.retries, len(server.requests)) == (2, 0, 4)


@pytest.mark.parametrize(
    "refusal",
    [
        Response([{"error": {"code": 400, "message": 'Unknown name "logprobs": Cannot find field.'}}], 400),
        error(403, "You are not allowed to request logprobs from this model"),
        Response({"detail": [{"loc": ["body", "logprobs"], "msg": "Extra inputs are not permitted"}]}, 422),
    ],
)
def test_refused_logprobs_are_done_without(server, refusal):
    server.script.append(refusal)
    answer = ask(server, replace(QUESTION, wants_logprobs=True))
    assert server.requests[0].body["logprobs"] is True
    assert (answer.reply, answer.logprobs) == ("ok", None)
    assert "logprobs" not in answer.sent


@pytest.mark.parametrize(
    ("given", "kept"),
    [
        (None, None),
        ({"content": None}, None),
        ({"content": [{"token": "ok", "logprob": None}]}, None),
        ({"content": [{"token": "ok", "logprob": float("nan")}]}, None),
        (
            {"content": [{"token": "o", "logprob": -0.5}, {"token": "k", "logprob": float("-inf")}]},
            (("o", -0.5), ("k", -9999)),
        ),
    ],
)
def test_logprobs_are_kept_where_they_are_usable(server, given, kept):
    server.script.append(completion("ok", logprobs=given))
    assert ask(server, replace(QUESTION, wants_logprobs=True)).logprobs == kept


@pytest.mark.parametrize("content", [None, "half a rep"])
def test_a_cut_off_reply_is_marked(server, content):
    server.script.append(completion(content, "length"))
    answer = ask(server)
    assert answer.reply == (content or "")
    assert "cut off" in answer.problem


@pytest.mark.parametrize("usage", [False, {"prompt_tokens": None, "completion_tokens": "many"}])
def test_missing_usage_is_unknown_and_not_zero(server, usage):
    server.script.append(completion("ok", usage=usage))
    answer = ask(server)
    assert (answer.input_tokens, answer.output_tokens) == (None, None)


@pytest.mark.parametrize("body", [{}, {"choices": []}, b"<html>", [1], None])
def test_http_200_without_choices_is_a_provider_error(server, body):
    server.script.append(Response(body))
    with pytest.raises(RunStopped, match="without a reply"):
        ask(server)


@pytest.mark.parametrize(
    "response",
    [
        completion("<think>hm</think>\nok"),
        completion("hm</think>ok"),
        completion("ok", reasoning="hm"),
        completion("ok", reasoning_content="hm"),
        completion([{"type": "text", "text": "<think>hm</think>"}, {"type": "text", "text": "ok"}]),
    ],
)
def test_reasoning_is_kept_apart_from_the_answer(server, response):
    server.script.append(response)
    answer = ask(server)
    assert (answer.reply, answer.reasoning) == ("ok", "hm")


def test_half_a_surrogate_pair_can_still_be_stored(server):
    server.script.append(completion("a\ud83d", reasoning="\ud83d"))
    assert '"a?"' in ask(server).model_dump_json()


def test_a_busy_server_is_given_the_time_it_asks_for(server):
    gemini = [{"error": {"message": "You exceeded your current quota", "details": [{"retryDelay": "7.5s"}]}}]
    past = {"Retry-After": "Wed, 21 Oct 2015 07:28:00 GMT"}
    server.script += [error(429, "Slow", {"Retry-After": "3"}), Response(gemini, 429), error(503, "Busy", past)]
    answer = ask(server, stop=(waits := Waits()))
    assert waits.seconds == [3, 7.5, 0]
    assert (answer.reply, answer.retries, len(server.requests)) == ("ok", 3, 4)


def test_there_is_one_layer_of_retries(server):
    server.respond = lambda request: error(500, "Broken")
    with pytest.raises(RunStopped, match="HTTP 500: Broken"):
        ask(server)
    assert len(server.requests) == RETRIES + 1


def test_a_stop_cuts_a_wait_short(server):
    stop = threading.Event()
    stop.set()
    server.script.append(error(429, "Slow", {"Retry-After": "100"}))
    with pytest.raises(RunStopped, match="on request"):
        ask(server, stop=stop)


@pytest.mark.parametrize(
    ("response", "words"),
    [
        (error(401, "No"), "wants a key"),
        (Response([{"error": {"message": "API key not valid."}}], 400), "wants a key"),
        (error(429, "Check your plan", code="insufficient_quota"), "quota is used up"),
        (error(402, "Insufficient Balance"), "quota is used up"),
        (error(404, "model 'm' not found"), "no such model"),
        (error(429, "Daily limit", {"Retry-After": "86400"}), "86,400 seconds"),
    ],
)
def test_a_lasting_refusal_stops_at_once(server, response, words):
    server.respond = lambda request: response
    with pytest.raises(Unavailable, match=words):
        ask(server)
    assert len(server.requests) == 1


def test_a_refusal_of_one_prompt_stops_that_run_only(server):
    server.script.append(error(400, "The prompt is too long"))
    with pytest.raises(RunStopped, match="too long") as caught:
        ask(server)
    assert not isinstance(caught.value, Unavailable)


def test_a_server_that_is_not_listening_is_named():
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{reserved.getsockname()[1]}/v1"
        with pytest.raises(Unavailable, match=f"{url} cannot be reached"):
            ModelChoice("m", url).answerer().answer(QUESTION, "Say it.")


def test_a_silent_server_times_out_and_is_not_asked_twice(server):
    released = threading.Event()
    server.respond = lambda request: released.wait(10) and "late"
    with pytest.raises(RunStopped, match=r"sent no reply in 0\.2 seconds.*--timeout"):
        ask(server, timeout=0.2)
    released.set()
    assert len(server.requests) <= 1


def test_a_redirect_is_not_followed(server):
    with FakeServer() as other:
        server.script.append(Response({}, 307, {"Location": f"{other.url}/chat/completions"}))
        with pytest.raises(Unavailable, match="redirects"):
            ask(server, api_key=KEY)
    assert other.requests == []


@pytest.mark.parametrize("status", [200, 400, 401, 403, 500])
def test_an_echoed_key_reaches_no_message(server, status):
    server.respond = lambda request: error(status, f"Bad {request.headers['authorization']}, or sk-ab***6789")
    with pytest.raises(RunStopped) as caught:
        ask(server, api_key=KEY)
    assert "6789" not in str(caught.value)


def test_an_echoed_key_reaches_no_reply(server):
    server.respond = lambda request: completion(f"You sent {KEY}", reasoning=KEY)
    assert KEY not in ask(server, api_key=KEY).model_dump_json()


def test_credentials_in_the_address_are_used_and_never_told(server):
    choice = ModelChoice("m", server.url.replace("//", "//ann:hunter%402@") + "?token=t0ken")
    server.script += [completion("ok"), error(400, "Not for ann, hunter@2, YW5uOmh1bnRlckAy or t0ken")]
    answer = choice.answerer().answer(QUESTION, "Say it.")
    with pytest.raises(RunStopped) as caught:
        choice.answerer().answer(QUESTION, "Say it.")
    assert server.requests[0].headers["authorization"] == "Basic YW5uOmh1bnRlckAy"
    assert server.requests[0].path.endswith("?token=t0ken")
    told = f"{answer.model_dump_json()} {caught.value} {choice!r}"
    assert not any(secret in told for secret in ("hunter", "t0ken", "YW5u"))


def test_questions_at_once_each_get_their_own_reply(server):
    together = threading.Barrier(8, timeout=20)

    def respond(request):
        together.wait()
        return request.prompt.upper()

    server.respond = respond
    answerer, prompts = ModelChoice("m", server.url).answerer(), [f"prompt {n}" for n in range(16)]
    with ThreadPoolExecutor(8) as pool:
        replies = list(pool.map(lambda prompt: answerer.answer(QUESTION, prompt).reply, prompts))
    assert replies == [prompt.upper() for prompt in prompts]
