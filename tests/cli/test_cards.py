"""`htp cards`, and planning with the cards that it saves."""

import json
from pathlib import Path

import pytest

import htp_core
from htp_core.analysis.rows import row_of, settings_of
from htp_core.errors import InputError
from htp_core.experiments.card_search import seed_tasks
from htp_core.experiments.grid import variant
from htp_core.methods.hiar_icl.events import CardsChosen
from htp_core.methods.settings import PlanSettings
from htp_core.runs import new_header
from tests.fake_server import OUTPUT_TOKENS
from tests.methods.support import SCRIPT, generated, run_task

STORED = Path(__file__).parents[1] / "fixtures" / "cards-1" / "cards.json"
CARDS = json.loads(STORED.read_text())
NAME = "trip-12a451c8"
BY_HAND = "plan trip --method hiar-icl --model manual --json --cards"


@pytest.fixture
def build(server):
    """The command for a model that gets the first of two seed tasks right, and only after some reasoning."""
    first, _ = seed_tasks("blocksworld", 2, 0, [3])
    right = run_task(first).plan

    def respond(request):
        if '{"conditions"' in request.prompt:
            return '{"conditions": ["a", "b", "c"]}'
        return right if first.query in request.prompt and "SO FAR" in request.prompt else "[PLAN][PLAN END]"

    server.respond = respond
    return f"cards blocksworld --size 3 --count 2 --rollouts 4 --votes 1 --model m --base-url {server.url} -o c.json"


def test_building_goes_on_where_it_stopped_and_reports_all_that_it_cost(htp, server, build):
    assert htp(f"{build} --max-calls 2").code == 1 and not Path("c.json").exists()
    done, paid = htp(build), len(server.requests)
    saved = json.loads(Path("c.json").read_text())
    [card], built = saved["cards"], saved["built"]
    assert (card["conditions"], card["tasks"]) == (3, 1) and len(card["actions"]) > 1
    assert (built["answered_by"], built["calls"], built["output_tokens"]) == ("m", paid, paid * OUTPUT_TOKENS)
    assert f"Building cost {paid} calls and" in done.out and "1 of 2 seed tasks" in done.out
    assert htp(build).out == done.out and len(server.requests) == paid
    assert len(htp_core.results("runs")) == 0

    planned = htp(f"plan blocksworld --method hiar-icl --cards c.json --votes 1 --model m --base-url {server.url}")
    assert f"for {paid} calls and" in planned.err and f"m; {1 + len(card['actions'])} calls" in planned.out


def test_with_no_correct_path_it_writes_nothing_and_says_what_was_paid(htp, server, build):
    failed = htp(f"{build} --seed 1")
    assert failed.code == 1 and f"cost {len(server.requests)} calls" in failed.err and not Path("c.json").exists()


def test_building_can_be_answered_by_hand(htp):
    command = "cards blocksworld --size 3 --count 1 --rollouts 1 --votes 1 --answered-by Ada -o c.json"
    right = run_task(seed_tasks("blocksworld", 1, 0, [3])[0]).plan
    while "waits for an answer" in (ran := htp(command)).out:
        htp(ran.next_command.replace("reply.txt", "-"), stdin="- a\n- b" if "Question 1 " in ran.out else right)
    built = json.loads(Path("c.json").read_text())["built"]
    assert (built["answered_by"], built["input_tokens"]) == ("Ada (manual route)", None)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("custom -o c.json", "no benchmark tasks"),
        ("blocksworld -o .", "this is a folder"),
        ("blocksworld -o c.json --size 99", "cannot have 99"),
        ("blocksworld -o c.json --model rules", "needs a model"),
    ],
)
def test_building_is_refused_with_the_reason(htp, line, said):
    ran = htp(f"cards {line}")
    assert ran.code == 2 and said in ran.err


def test_a_run_holds_its_cards_and_is_known_by_their_content(htp):
    Path("copy.json").write_text(json.dumps(CARDS, sort_keys=True), encoding="utf-16")
    Path("other.json").write_text(json.dumps(CARDS | {"cards": CARDS["cards"][1:]}))
    copied, stored, other = (htp(BY_HAND, file).line for file in ("copy.json", STORED, "other.json"))
    assert copied["run"] == stored["run"] != other["run"] and copied["cards"] == NAME != other["cards"]
    assert str(htp_core.plan("trip", method="hiar-icl", cards=STORED, model="manual").path) == stored["run"]

    Path("copy.json").unlink()
    htp("resume --reply -", copied["run"], stdin="- a")
    fork = htp("fork --at 1 --reply - --model manual --json", copied["run"], stdin="- a\n- b").line
    run = htp_core.load_run(fork["run"])
    assert set(run.last(CardsChosen).lanes) == {card["actions"] for card in CARDS["cards"]}
    row = row_of(run)
    assert row["label"] == settings_of(row).label == f"HiAR-ICL, cards {NAME}" and "actions" not in json.dumps(row)


def test_a_first_run_says_that_its_cards_are_not_learned(htp):
    assert "not learned" in htp("plan trip --method hiar-icl --model manual").err


def test_settings_never_read_a_path_and_a_name_alone_cannot_run():
    with pytest.raises(InputError, match="neither starter nor the text"):
        variant(PlanSettings, {"method": "hiar-icl", "cards": str(STORED)})
    with pytest.raises(InputError, match="only the name of its cards"):
        new_header(generated("trip"), PlanSettings(method="hiar-icl", cards=NAME), SCRIPT)


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("", "not a file of cards"),
        ('{"format": 1, "cards": [', "not valid JSON"),
        (CARDS | {"built": None}, "not a file of cards"),
        (CARDS | {"format": 2}, "later version"),
        (CARDS | {"cards": []}, "at least 1 item"),
        (CARDS | {"cards": CARDS["cards"] * 2}, "the same actions"),
        (CARDS | {"cards": [{"actions": "FC", "conditions": 3}]}, "cards.0.actions: 'FC' is no allowed path"),
        (CARDS | {"cards": [{"actions": "C", "conditions": float("nan")}]}, "cards.0.conditions"),
    ],
)
def test_a_bad_file_of_cards_gets_one_message(htp, content, said):
    Path("bad.json").write_text(content if isinstance(content, str) else json.dumps(content))
    ran = htp(BY_HAND, "bad.json")
    assert ran.code == 2 and ran.err.startswith("Error: bad.json") and said in ran.err and ran.err.count("\n") == 1
