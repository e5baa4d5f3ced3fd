"""A file as people save it gives the result of the clean one, or a message that names the cause."""

import csv
import json
from pathlib import Path

import pytest

from htp_core.domains.custom import read_knowledge
from htp_core.domains.travel.entries import read_entries
from htp_core.errors import InputError
from htp_core.files import parse_json, parse_table, plain_number
from htp_core.runs.replies import Reply, read_json
from tests.cli.conftest import htp, no_real_model
from tests.domains.test_travel_files import REFERENCE, TASK, database

__all__ = ["htp", "no_real_model"]

__all__ = ["database"]

TRIP = (
    "Plan a trip of 7 days. Spend 3 days in São Paulo. Spend 2 days in Den Haag. Spend 4 days in St. John’s. "
    "Be in Den Haag from day 1 to day 2.\nDirect flights: Den Haag and São Paulo, from São Paulo to St. John's."
)


@pytest.mark.parametrize(
    ("spell", "encoding"), [(str, "utf-8"), (str, "cp1252"), (str.upper, "utf-16"), (str.lower, "utf-8-sig")]
)
def test_a_trip_with_accents_and_names_of_several_words(htp, spell, encoding):
    Path("trip.json").write_text(json.dumps({spell("Prompt_0shot"): spell(TRIP)}, ensure_ascii=False), encoding)
    planned = htp("plan trip --tasks trip.json --json").line
    assert planned["success"] and "**day 4:** fly from são paulo to st. john's." in planned["plan"].lower()

    retyped = planned["plan"].upper().replace("Ã", "A").replace("'", "’").replace("-", "–")
    Path("plans.json").write_text(json.dumps({"ID": 1.0, "Plan": retyped}, ensure_ascii=False), encoding)
    assert htp("score trip plans.json --tasks trip.json --json").line["success"]


def travel_task(folder=None, **changes):
    task = TASK | {"budget": "1200.5", "reference_information": None if folder else REFERENCE} | changes
    with Path("tasks.csv").open("w", encoding="cp1252", newline="") as file:
        csv.writer(file, delimiter=";").writerows([["Our trips"], [], map(str.upper, task), task.values()])
    [entry] = read_entries(Path("tasks.csv"), folder)
    return entry


@pytest.mark.parametrize(
    "changes",
    [
        {"budget": "1200,5"},
        {"budget": "1.200,50"},
        {"org": "HOME", "dest": "sao paulo"},
        {"idx": "1.0"},
        {"reference_information": [{"DESCRIPTION": title, "content": rows} for title, rows in REFERENCE.items()]},
    ],
    ids=lambda changes: next(iter(changes)),
)
def test_a_travel_task_from_a_spreadsheet(changes):
    entry = travel_task(**changes)
    assert entry == travel_task()
    assert (entry.id, entry.request.org, entry.request.dest, entry.request.budget) == ("1", "Home", "São Paulo", 1200.5)


def test_the_database_spells_a_travel_tasks_places(database):
    request = travel_task(database, org="home", dest="WEST", days=5).request
    assert (request.org, request.dest) == ("Home", "West")


def test_cuisines_and_dates_are_put_as_the_tables_have_them():
    request = travel_task(local_constraint={"Cuisine": "chinese, INDIAN"}, date=["2022/3/6"]).request
    assert (request.cuisine, request.date) == (("Chinese", "Indian"), ("2022-03-06",))


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"date": ["03/04/2022"]}, "year first"),
        ({"org": "Elsewhere"}, "no journey from Elsewhere"),
        ({"dest": "Den Haag"}, "Restaurants in Den Haag"),
        ({"Budget": 7}, "two columns are called budget"),
    ],
)
def test_a_travel_task_that_would_be_misread_is_refused(changes, words):
    with pytest.raises(InputError, match=rf"tasks\.csv, line \d.*{words}"):
        travel_task(**changes)


@pytest.mark.parametrize("cell", ["1200.5", "$1,200.50", "1 200,5", "1.200,50", "1200,5", "1’200.5"])
def test_a_number_in_any_custom(cell):
    assert float(plain_number(cell)) == 1200.5


def test_columns_that_share_a_name_keep_their_cells():
    assert parse_table("a;a;;;\n1;2;3;4;\n5;6;7;8;", "t")[0][1] == {"a": "1", "a_2": "2", "": "3", "_2": "4"}
    assert read_knowledge(b"hall,price,price\nA,1,2", "halls.csv")[1] == "hall | price | price_2\nA | 1 | 2"


@pytest.mark.parametrize(
    ("text", "words"),
    [("// ours\n{}", "no comments"), ("{'a': 1}", "double quotes"), ("```json\n{}\n```", "fence"), ("[1,\n]", "comma")],
)
def test_a_slip_in_json_is_named(text, words):
    with pytest.raises(InputError, match=words):
        parse_json(text, "tasks.json")


def test_half_a_surrogate_pair_becomes_a_character_that_can_be_stored():
    assert parse_json(r'["\ud800", "\ud83d\ude00", "\\ud800"]', "t") == ["\ufffd", "😀", r"\ud800"]


def test_a_replys_keys_may_be_in_any_case():
    class Rated(Reply):
        confidence: float = 1.0

    assert read_json('{"Confidence": 0.2}', Rated).confidence == 0.2


def test_a_room_may_have_a_no_break_space(htp):
    rooms = {"rooms": ["Den\u00a0Haag", "São Paulo"], "connections": [["den haag", "East", "SAO PAULO"]]}
    Path("map.json").write_text(json.dumps(rooms | {"Start": "Den Haag", "COIN": "São Paulo"}))
    assert htp("play coin --tasks map.json --strategy conservative-planner --json").line["success"]
