"""Task files, the database folder, and files of plans."""

import csv
import json
import re

import pytest

from htp_core.domains.travel import query_parser
from htp_core.domains.travel.entries import read_entries
from htp_core.domains.travel.sandbox import Problem
from htp_core.domains.travel.scoring import score_plans, submission_line
from htp_core.domains.travel.tasks import load_tasks
from htp_core.errors import InputError
from htp_core.methods.settings import PlanSettings
from htp_core.models.rules import Rules
from htp_core.runs.events.common import RULES
from htp_core.runs.kinds import engine, new_header
from htp_core.runs.replay import drive
from htp_core.runs.run import Run
from htp_core.runs.writing import save_run

QUERY = "Three days from Home to São Paulo for two people, with $1,200. We bring pets and won’t fly."
TASK = {"org": "Home", "dest": "São Paulo", "days": 3, "date": ["d1", "d2", "d3"], "query": QUERY}
REFERENCE = {
    "Restaurants in São Paulo": (
        "           Name  Average Cost Cuisines      City\n"
        "7    3 Big Pots            13 Tea, BBQ São Paulo\n"
        "120       Crumb             9      NaN São Paulo"
    ),
    "Taxi from Home to São Paulo": "taxi, from Home to São Paulo, duration: 9 hours, distance: 1,020 km, cost: 1020",
    "Flight from Home to São Paulo on d1": "There is no flight from Home to São Paulo on d1.",
}


def write_lines(path, *records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records), encoding="utf-8")
    return path


def planned(task):
    return drive(Run(new_header(task, PlanSettings(), RULES), ()), engine, Rules()).run


@pytest.fixture
def database(tmp_path):
    """Home reaches the state only by air."""
    cities = ("Ash", "Birch", "Cedar")
    tables = {
        "background/citySet_with_states.txt": ["Home\tEast", "Bare\tWest", *(f"{city}\tWest" for city in cities)],
        "restaurants/clean_restaurant_2022.csv": [",Name,City,Cuisines,Average Cost"]
        + [f"0,Table {n},{city},Tea,10" for city in cities for n in range(6)],
        "accommodations/clean_accommodations_2022.csv": [
            "NAME,room type,price,minimum nights,house_rules,maximum occupancy,city",
            "Unruled,Private room,1.0,1.0,,2,Ash",
            *(f"Inn,Private room,50.0,1.0,No pets,2,{city}" for city in cities),
        ],
        "attractions/attractions.csv": ["Name,City", *(f"Park {n},{city}" for city in cities for n in range(3))],
        "googleDistanceMatrix/distance.csv": [
            "origin,destination,cost,duration,distance",
            'Home,Ash,,1 day 2 hours,"2,900 km"',
            "Birch,Cedar,,1 hour,80 km",
        ],
        "flights/clean_Flights_2022.csv": [
            "Flight Number,Price,DepTime,ArrTime,FlightDate,OriginCityName,DestCityName",
            "F1,100,09:00,11:00,d1,Home,Birch",
            "F2,100,09:00,11:00,d5,Cedar,Home",
            "F3,1,09:00,11:00,d9,Cedar,Home",
        ],
    }
    for name, lines in tables.items():
        path = tmp_path / "database" / name
        path.parent.mkdir(parents=True)
        path.write_text("\n".join(lines), encoding="utf-8")
    return tmp_path / "database"


@pytest.fixture
def tour(tmp_path):
    dates = [f"d{day}" for day in range(1, 6)]
    task = {"idx": 7, "org": "Home", "dest": "West", "days": 5, "date": dates, "query": "West from Home, for $900."}
    return write_lines(tmp_path / "tour.jsonl", task)


@pytest.mark.parametrize(("encoding", "delimiter"), [("utf-8", ","), ("cp1252", ";"), ("utf-16", "\t")])
def test_the_test_splits_csv_is_read_however_it_was_saved(tmp_path, encoding, delimiter):
    sections = [{"Description": title, "Content": content} for title, content in REFERENCE.items()]
    with (tmp_path / "test.csv").open("w", encoding=encoding, newline="") as file:
        rows = [["My tasks"], [], [*map(str.title, TASK), "Reference Information"], [*TASK.values(), sections]]
        csv.writer(file, delimiter=delimiter).writerows(rows)
    [task] = load_tasks(tmp_path / "test.csv", None)
    request, sandbox = Problem.of(task).request, Problem.of(task).sandbox
    assert (task.id, request.people_number, request.budget, request.inferred) == ("1", 2, 1200, True)
    assert (request.house_rule, request.transportation) == ("pets", "no flight")
    assert [(row.name, row.price) for row in sandbox.restaurants] == [("3 Big Pots", 13)]
    assert [road.km for road in sandbox.roads] == [1020]


def test_reference_records_are_joined_with_the_queries_beside_them(tmp_path):
    queries = write_lines(tmp_path / "val_queries.jsonl", TASK)
    with pytest.raises(InputError, match=r"val_queries.jsonl, record 1: .*--database"):
        load_tasks(queries, None)
    records = write_lines(tmp_path / "val_ref_info.jsonl", REFERENCE)
    assert load_tasks(queries, None)[0].data == load_tasks(records, None)[0].data
    write_lines(records, REFERENCE, REFERENCE)
    with pytest.raises(InputError, match="2 rows and there are 1"):
        load_tasks(queries, None)


def test_fixed_width_tables_hold_the_same_rows_as_the_records(shared_data):
    folder = shared_data / "travelplanner"
    from_text, from_records = (read_entries(folder / name, None) for name in ("train.csv", "train_ref_info.jsonl"))
    assert [entry.reference for entry in from_text] == [entry.reference for entry in from_records]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"days": "many"}, "days"),
        ({"days": 400}, "days"),
        ({"budget": "1.700"}, "ambiguous"),
        ({"org": ""}, "needs org"),
        ({"query": "Anywhere."}, "no budget"),
        ({"local_constraint": "{'cuisine"}, "local_constraint"),
        ({"local_constraint": {"room type": "tent"}}, "room_type"),
        ({"reference_information": [1]}, "list of sections"),
    ],
)
def test_a_bad_task_is_named_with_its_place(tmp_path, change, message):
    task = TASK | {"reference_information": REFERENCE}
    bad, sound = load_tasks(write_lines(tmp_path / "tasks.jsonl", task | change, task), None)
    assert re.match(f"tasks.jsonl, record 1: .*{message}", bad.cause) and (bad.id, sound.id) == ("1", "2")
    with pytest.raises(InputError, match=f"tasks.jsonl, record 2: .*{message}"):
        load_tasks(write_lines(tmp_path / "tasks.jsonl", TASK, TASK | change), None)


@pytest.mark.parametrize(
    ("query", "people"), [("A trip for 3 days", 1), ("for a group of five", 5), ("a couple with $2,000", 2)]
)
def test_the_party_is_read_from_the_query(query, people):
    assert query_parser.party_size(query) == people


def test_a_task_without_reference_information_is_planned_from_the_database(tour, database):
    [task] = load_tasks(tour, database)
    sandbox = Problem.of(task).sandbox
    assert [flight.number for flight in sandbox.flights] == ["F1", "F2"]
    assert (len(sandbox.roads), {stay.name for stay in sandbox.stays}) == (1, {"Inn"})
    assert "Bare" not in sandbox.states
    run = planned(task)
    assert run.success
    assert "Taxi, from Birch to Cedar" in run.plan
    with pytest.raises(InputError, match="not TravelPlanner's database"):
        load_tasks(tour, database / "flights")


def test_submissions_and_our_own_lines_are_scored(tmp_path, tour, database):
    run = planned(load_tasks(tour, database)[0])
    save_run(run, tmp_path / "run.jsonl")
    ours = write_lines(tmp_path / "ours.jsonl", {"task": "7", "run": "run.jsonl", "plan": run.plan})
    assert [(each.task, each.verdict.success) for each in score_plans(ours, None, None)] == [("7", True)]

    wrong = {"task": "7", "plan": run.plan.replace("F1", "F9")}
    plans = write_lines(tmp_path / "plans.jsonl", submission_line(run), wrong, {"idx": 7, "plan": None}, None)
    assert [each.verdict.success for each in score_plans(plans, tour, database)] == [True, False, False]
    with pytest.raises(InputError, match="--tasks"):
        score_plans(plans, None, database)
    with pytest.raises(InputError, match="has this plan's query"):
        score_plans(write_lines(plans, {"idx": 7, "query": "Another trip.", "plan": []}), tour, database)
