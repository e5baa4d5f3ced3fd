import pickle

import pytest

from htp_core.errors import InputError
from htp_core.models import addresses
from htp_core.models.choice import ModelChoice, recorded_address
from htp_core.runs.events.common import Who
from tests.fake_server import FakeServer
from tests.models.test_server import KEY, QUESTION


@pytest.mark.parametrize(
    ("environment_key", "set_for", "gets_key"),
    [
        ("own-server", "this", True),
        ("own-server", "another", False),
        ("own-server", None, False),
        ("typed-address", "this", True),
        ("typed-address", "another", False),
        ("typed-address", None, True),
        ("never", "this", False),
        ("never", None, False),
    ],
)
def test_the_environments_key_goes_only_where_it_belongs(server, monkeypatch, environment_key, set_for, gets_key):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    with FakeServer() as another:
        if set_for:
            monkeypatch.setenv("OPENAI_BASE_URL", f"{server.url}/" if set_for == "this" else another.url)
        ModelChoice("m", server.url, environment_key=environment_key).answerer().answer(QUESTION, "Say it.")
    assert (KEY in str(server.requests[0].headers)) == gets_key
    assert another.requests == []


def test_the_environments_other_headers_stay_with_its_server(server, monkeypatch):
    monkeypatch.setenv("OPENAI_ORG_ID", "private-org")
    monkeypatch.setenv("OPENAI_ADMIN_KEY", "private-admin")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Gate: private-gate\nAuthorization: Bearer private-key")
    ModelChoice("m", server.url).answerer().answer(QUESTION, "Say it.")
    assert "private" not in str(server.requests[0].headers)


def test_with_no_key_and_no_address_there_is_a_message():
    with pytest.raises(InputError, match="needs a key or a server"):
        ModelChoice("gpt-4o").answerer()


def test_a_choice_travels_between_processes_and_shows_no_key():
    choice = ModelChoice("m", api_key=KEY)
    assert pickle.loads(pickle.dumps(choice)) == choice
    assert KEY not in repr(choice)


def test_only_a_model_has_a_default_limit_on_calls():
    assert [ModelChoice(model).call_limit for model in ("m", "Rules", "manual")] == [200, None, None]
    assert ModelChoice("m", max_calls=0).call_limit == 0


@pytest.mark.parametrize(
    "wrong",
    [
        {"model": " "},
        {"temperature": float("nan")},
        {"temperature": 3},
        {"max_calls": -1},
        {"max_tokens": 0},
        {"timeout": 0},
        {"timeout": float("inf")},
        {"timeout": float("nan")},
    ],
)
def test_a_senseless_choice_is_refused(wrong):
    with pytest.raises(InputError):
        ModelChoice(**wrong)


def test_a_run_file_may_name_only_loopback_or_the_environments_server(monkeypatch):
    def address(server):
        return recorded_address(Who(kind="model", name="m", server=server), "run.jsonl")

    for local in ("http://127.0.0.1:9/v1", "http://localhost:9/v1", "http://[::1]:9/v1"):
        assert address(local) == local
    for foreign in ("https://models.example/v1", "http://localhost.example/v1", "http://localhost@models.example"):
        with pytest.raises(InputError, match="--base-url"):
            address(foreign)
    monkeypatch.setenv("OPENAI_BASE_URL", "https://Models.example:443/v1/")
    assert address("https://models.example/v1") == "https://models.example/v1"


@pytest.mark.parametrize(
    "address", ["localhost:8000", "ftp://host", "http://", "http://h:port", "http://u:pass/word@h"]
)
def test_a_malformed_address_is_refused_and_not_repeated(address):
    with pytest.raises(InputError, match="address is not valid") as caught:
        addresses.public(address)
    assert "word" not in str(caught.value)
