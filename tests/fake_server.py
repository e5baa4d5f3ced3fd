"""An OpenAI-compatible server on loopback, for tests and benchmarks.

with FakeServer(replies_of(rule_based_run), latency=0.2) as server:
    ...  # ask server.url, then read server.requests
"""

import json
import threading
import time
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

INPUT_TOKENS, OUTPUT_TOKENS = 11, 7


@dataclass
class Request:
    path: str
    headers: dict
    """By their names in lower case."""
    body: dict

    @property
    def prompt(self):
        return self.body["messages"][-1]["content"]


@dataclass
class Response:
    body: object
    """JSON data, or bytes to send as they are."""
    status: int = 200
    headers: dict = field(default_factory=dict)


def completion(content, finish_reason="stop", usage=True, logprobs=None, **message):
    message = {"role": "assistant", "content": content, **message}
    body = {"choices": [{"index": 0, "message": message, "finish_reason": finish_reason, "logprobs": logprobs}]}
    if usage:
        body["usage"] = {"prompt_tokens": INPUT_TOKENS, "completion_tokens": OUTPUT_TOKENS} if usage is True else usage
    return Response(body)


def error(status, message, headers=None, **fields):
    return Response({"error": {"message": message, **fields}}, status, headers or {})


def with_choice(response, **fields):
    response.body["choices"][0].update(fields)
    return response


FILTERS = [
    completion(None, "content_filter"),
    completion("half", "content_filter"),
    completion("half", "SAFETY"),
    completion(None, refusal="I cannot help with that."),
    completion([{"type": "text", "text": "half"}, {"type": "refusal", "refusal": "No."}]),
    with_choice(completion("half"), native_finish_reason="RECITATION"),
    with_choice(completion("half"), content_filter_results={"violence": {"filtered": True}}),
    Response({"choices": [{"finish_reason": "content_filter: PROHIBITED_CONTENT"}]}),
    Response({"promptFeedback": {"blockReason": "OTHER"}}),
    error(400, "The response was withheld.", code="content_filter"),
    error(400, "Your prompt was flagged.", code="invalid_prompt"),
    error(403, "m requires moderation. Your input was flagged: the temperature of the oven"),
    error(200, "Your input was flagged", code=403),
]
"""The ways in which a server withholds a reply, or a part of it."""


def replies_of(*runs):
    """A responder that gives each prompt the reply that it got in one of these runs."""
    replies = {asked.prompt: run.answers[asked.question][-1].reply for run in runs for asked in run.questions}
    return lambda request: replies.get(request.prompt, "I have not seen this prompt.")


class FakeServer:
    """`respond` turns a request into a reply's text or a `Response`. Responses put in `script` are sent first."""

    def __init__(self, respond=lambda request: "ok", latency=0.0):
        self.respond = respond
        self.latency = latency
        self.script = deque()
        self.requests = []
        self.most_at_once = 0
        self._at_once = 0
        self._lock = threading.Lock()
        self._http = _Http(("127.0.0.1", 0), _Handler)
        self._http.answer = self._answer
        self.url = f"http://127.0.0.1:{self._http.server_port}/v1"

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *exception):
        self._http.shutdown()
        self._http.server_close()

    def _answer(self, request):
        with self._lock:
            self.requests.append(request)
            self._at_once += 1
            self.most_at_once = max(self.most_at_once, self._at_once)
            scripted = self.script.popleft() if self.script else None
        try:
            time.sleep(self.latency)
            response = scripted or self.respond(request)
            return completion(response) if isinstance(response, str) else response
        finally:
            with self._lock:
                self._at_once -= 1


class _Http(ThreadingHTTPServer):
    request_queue_size = 256


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        with suppress(ConnectionError):  # some tests kill the client
            super().handle()

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        response = self.server.answer(Request(self.path, {k.lower(): v for k, v in self.headers.items()}, body))
        data = response.body if isinstance(response.body, bytes) else json.dumps(response.body).encode()
        self.send_response(response.status)
        for name, value in {
            "Content-Type": "application/json",
            "Content-Length": len(data),
            **response.headers,
        }.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *details):
        pass
