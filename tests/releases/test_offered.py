"""A program written against a release keeps working. Things may be added, and nothing may go or change."""

import csv
import io
import json

import pytest

from htp_core.ui import references
from tests.lessons.support import lesson_sent
from tests.releases import surface
from tests.releases.pinned import each_release
from tests.ui.support import in_address, opened, said


@each_release
def test_every_command_keeps_its_flags(release):
    now = surface.commands()
    for name, flags in release["commands"].items():
        for flag, (required, repeats, *rest) in flags.items():
            assert now[name][flag] in ([required, repeats, *rest], [required, True, *rest]), (name, flag)
        assert [flag for flag, (required, *_) in now[name].items() if required and flag not in flags] == []


@each_release
def test_every_function_keeps_its_parameters(release):
    def positional(parameters):
        return [name for name, (kind, _) in parameters.items() if kind == "POSITIONAL_OR_KEYWORD"]

    now = surface.functions()
    for name, parameters in release["functions"].items():
        assert parameters.items() <= now[name].items(), name
        assert positional(now[name])[: len(positional(parameters))] == positional(parameters)


@each_release
def test_json_keys_stay_and_csv_columns_keep_their_places(release):
    keys = surface.json_keys()
    assert [(line, key) for line, old in release["json_keys"].items() for key in old if key not in keys[line]] == []
    columns = surface.csv_columns()
    assert {name: columns[name][: len(old)] for name, old in release["csv_columns"].items()} == release["csv_columns"]


@each_release
def test_an_address_makes_the_same_run_anew(release):
    for address, known in release["addresses"].items():
        now = surface.outcome(references.load(address))
        reworded = {"replies": now["replies"]} if "/travel/" in address else {}  # they now keep count of the money
        assert now == known | reworded


@each_release
def test_every_samples_address_still_opens(release):
    assert all(references.load(f"sample/{name}").finished for name in release["samples"])


@pytest.mark.parametrize(
    ("page", "query", "words"),
    [
        ("Home", {}, "hypertree"),
        ("Hypertree", {"run": "plan/trip/0/38/5/width:1", "step": "3"}, "trip, task 38"),
        ("Episodes", {"run": "play/coin/0/8/strategy:guided-planner", "clock": "call"}, "coin, task 8"),
        ("Be_the_model", {"exercise": "household"}, "Goal: move"),
        ("Be_the_model", {"run": "sample/hypertree/rules-blocks", "fork": "1"}, "Change this answer"),
        ("Strategies", {"view": "Head to head"}, "A bubble counts problems"),
        ("Benchmarks", {"view": "Pruning", "benchmark": "Blocksworld"}, "width 16"),
        ("New_run", {"what": "travel"}, "day by day"),
        ("New_run", {"what": "outline"}, "Paste an outline"),
        ("Runs", {}, "Answered by"),
    ],
)
def test_a_pages_address_shows_what_it_names(page, query, words):
    app = opened(page, **query)
    assert not app.error and words in said([*app.markdown, *app.caption])
    assert {key: in_address(app, key) for key in query} == {key: [value] for key, value in query.items()}


def test_the_address_of_a_lesson_sends_that_lesson():
    """The browser reads the page and the guesses: see tests/lessons/test_learn_browser.py."""
    app = opened("Learn", lesson="rules", page="2", guess="2.1")
    assert json.loads(lesson_sent(app)["lesson"])["name"] == "rules"
    assert [in_address(app, key) for key in ("lesson", "page", "guess")] == [["rules"], ["2"], ["2.1"]]


EPISODES = (
    "kind,domain,task,task_key,difficulty,source,seed,repeat,label,strategy,priors,prior_noise,observability,"
    "switch_after,threshold,answered_by,status,success,fork,truncated,api_calls,attempts,failed_attempts,steps,"
    "path_length,plans,plans_on_unseen,plans_on_priors,mismatches,revisions,failed_pddl,failed_location,failed_known,"
    "failed_assumed,version,several_servers,share_on_unseen,share_on_priors"
)
PLANS = (
    "kind,domain,task,task_key,difficulty,source,seed,repeat,label,method,width,branches,depth,pruning,without,"
    "answered_by,temperature,max_tokens,status,success,fork,parent,truncated,api_calls,input_tokens,"
    "output_tokens,seconds,meets_constraints,exact_match,size,id,path,created,server"
)
TRAVEL_RATES = '"Commonsense, micro","Commonsense, macro","Hard, micro","Hard, macro"'


@pytest.mark.parametrize(
    ("page", "query", "file", "columns"),
    [
        ("Strategies", {}, "episodes.csv", EPISODES),
        ("Benchmarks", {"view": "Methods"}, "trip-runs.csv", PLANS),
        (
            "Benchmarks",
            {"benchmark": "Trip Planning"},
            "trip-methods.csv",
            "Method,n,Success,Meets the constraints,Answered by,Tasks",
        ),
        ("Benchmarks", {"view": "Cost"}, "trip-cost.csv", "Method,n,Planning calls,Answered by,Tasks"),
        ("Benchmarks", {"view": "Difficulty"}, "trip-difficulty.csv", "Method,Difficulty,n,Success,Planning calls"),
        ("Benchmarks", {"view": "Pruning"}, "trip-pruning.csv", "Pruning,Width,n,Success,Planning calls"),
        (
            "Benchmarks",
            {"benchmark": "TravelPlanner"},
            "travel-methods.csv",
            f"Method,n,Success,Delivery,{TRAVEL_RATES}",
        ),
    ],
    ids=range(7),
)
def test_a_pages_download_keeps_its_columns(monkeypatch, page, query, file, columns):
    offered = {}

    def download_button(label, data, file_name, *more, **options):
        offered[file_name] = data() if callable(data) else data

    monkeypatch.setattr("streamlit.download_button", download_button)
    opened(page, **query)
    released, now = (next(csv.reader(io.StringIO(text))) for text in (columns, offered[file]))
    assert now[: len(released)] == released
