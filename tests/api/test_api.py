import doctest
import re
from pathlib import Path

import pytest

import htp_core
from tests.fake_server import replies_of

DOCS = Path(__file__).resolve().parents[2] / "docs" / "python-api.md"


def test_the_documented_examples_work():
    examples = "\n".join(re.findall(r"```pycon\n(.*?)```", DOCS.read_text(encoding="utf-8"), re.DOTALL))
    test = doctest.DocTestParser().get_doctest(examples, {}, DOCS.name, str(DOCS), 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE).run(test)
    assert failed == 0 < attempted
    assert all(f"htp.{name}" in examples for name in htp_core.__all__ if name != "__version__")


def test_a_stopped_run_raises_and_the_same_call_goes_on(server):
    server.respond = replies_of(by_rules := htp_core.plan("blocksworld"))
    how = {"model": "m", "base_url": server.url, "api_key": "given-key"}
    with pytest.raises(htp_core.RunStopped, match="limit of 2 calls"):
        htp_core.plan("blocksworld", max_calls=2, **how)
    run = htp_core.plan("blocksworld", **how)
    assert (run.plan, run.answered_by, run.api_calls) == (by_rules.plan, "m", len(server.requests))
    assert server.requests[0].headers["authorization"] == "Bearer given-key"


@pytest.mark.parametrize(
    "wrong", [{"width": 0}, {"method": "cot"}, {"query": "x"}, {"task": 0}, {"tasks": "gone.json"}, {"model": "gpt-4o"}]
)
def test_bad_input_is_an_input_error(wrong):
    with pytest.raises(htp_core.InputError):
        htp_core.plan("blocksworld", **wrong)


@pytest.mark.parametrize("several", [[1, 2], (1, 2), range(1, 3)])
def test_one_run_refuses_several_values(several):
    with pytest.raises(htp_core.InputError, match="give 'width' to `batch`"):
        htp_core.plan("blocksworld", width=several)
