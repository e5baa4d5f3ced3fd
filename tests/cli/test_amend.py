from pathlib import Path

import pytest

from htp_core.runs import load_run


@pytest.fixture
def trip(htp):
    return Path(htp("plan trip --size 3 --json").line["run"])


def test_a_rule_based_plan_is_amended_by_hand_and_the_original_is_kept(htp, trip):
    before = trip.read_bytes()
    listed = [line.split(None, 1) for line in htp("amend", trip).out.splitlines() if "[day " in line]
    number, dates = listed[0]

    ran = htp(f"amend {trip} --node {number} --say 'Stay a day longer'")
    assert "Rules cannot read words" in ran.err
    assert f"At {dates}: Stay a day longer" in ran.out
    parent = load_run(trip)
    replies = ['{"also": []}', '{"branches": [["day 1 to 9"]]}', *['{"result": "As dated."}'] * 2]
    for reply in [*replies, parent.plan.replace("Day 1-", "Day 0-")]:
        ran = htp(ran.next_command.replace("reply.txt", "-"), stdin=reply)

    assert "on the wish “Stay a day longer”" in ran.out
    assert "[-1-]" in ran.out
    assert f"It took 5 new calls; the original took {parent.api_calls}." in ran.out
    assert trip.read_bytes() == before
    again = htp(f"amend {trip} --node '{dates}' --say 'Stay a day longer' --json").line
    assert again == htp("show --json", again["run"]).line
    assert len(list(trip.parent.glob("*amended*"))) == 1
    assert "Left out: 1 amended plan." in htp("report", trip.parent).out


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--node 1", "both --node and --say"),
        ("--node 999 --say more", "no node '999'"),
        ("--node 1 --say ' '", "Say what should change"),
        ("--node 1 --say more --model rules", "Rules cannot read a wish"),
    ],
)
def test_bad_input_gets_one_message_and_makes_no_run(htp, trip, flags, cause):
    ran = htp(f"amend {trip} {flags}")

    assert (ran.code, cause in ran.err) == (2, True)
    assert list(trip.parent.glob("*.jsonl")) == [trip]


def test_an_unfinished_run_has_no_plan_to_amend(htp):
    path = htp("plan trip --model manual --json").line["run"]

    assert "no finished plan" in htp(f"amend {path} --node 0 --say more").err


def test_a_report_sets_repairs_beside_a_wider_beam(htp):
    htp("plan trip --size 7 --count 8 --width 1 --width 4 --repairs 0 --repairs 10")

    report = " ".join(htp("report runs").out.split())
    assert "At width 1, with up to 10 repairs (beyond the paper), it solves" in report
    assert "earlier prompts" not in report
