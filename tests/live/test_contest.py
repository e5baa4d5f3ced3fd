import json

import pytest

from htp_core.classroom import references
from htp_core.classroom.contest import Contest
from htp_core.classroom.exercises import SEED, first_task, rules_cost
from htp_core.classroom.roster import class_folder
from htp_core.classroom.visitor import Visitor
from htp_core.errors import InputError
from htp_core.runs import load_run
from htp_core.worlds import WORLDS
from tests.live.support import play_carefully


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    monkeypatch.setattr("secrets.randbits", lambda bits: SEED)


def test_on_each_map_guessing_fails_but_takes_fewer_calls_than_any_careful_play_could():
    opening = WORLDS["coin"].generate(SEED)[first_task("coin") - 1]
    for task in (*Contest.drawn(5).tasks, opening):
        bold, careful = rules_cost(task, "aggressive-planner"), rules_cost(task, "conservative-planner")
        assert bold.calls < int(task.difficulty.split()[0]) <= careful.calls
        assert bold.failed > careful.failed


def test_a_map_reaches_neither_browser_nor_downloads_until_it_is_finished(classroom):
    ada = classroom.student("Ada")
    classroom.do("start_contest", maps=2)
    first = ada.post("class/contest")
    assert not list(ada.folder.glob("*.jsonl"))
    for path in (ada.folder / ".contest").glob("*.jsonl"):
        with pytest.raises(InputError):
            references.load(f"mine/.contest/{path.name}", Visitor(ada.folder, in_class=True))

    *playing, ended = play_carefully(ada, first)
    for view in playing:
        pane = view["runs"]["panes"][0]
        visited = {room["name"] for room in pane["rooms"] if room["visited"] is not None}
        assert pane["hidden"] is None
        assert all(visited & {link["start"], link["end"]} for link in pane["links"])
    assert ended["runs"]["panes"][0]["hidden"]
    assert ada.move(ended, "next")["map"] == 2
    [download] = map(load_run, ada.folder.glob("*.jsonl"))
    assert (download.header.task.id, download.header.seed) == ("1", 0)
    assert "seed" not in download.header.task.source


def test_a_repeated_or_made_up_move_changes_nothing(classroom):
    ada = classroom.student("Ada")
    classroom.do("start_contest", maps=2)
    first = ada.post("class/contest")
    assert ada.move(first, "next") == ada.move(first, "send") == ada.move(first, "pick", option=99) == first
    assert ada.move(first | {"picks": ["take the coin (known)"]}, "send") == first
    picked = ada.move(first, "pick", option=0)
    sent = ada.move(picked, "send")
    assert ada.move(picked, "send")["turn"] == sent["turn"]
    classroom.do("stop")
    assert ada.move(sent, "pick") == {"problem": "The contest has ended."}


def test_the_chart_has_each_student_among_the_strategies_and_the_paper(classroom, runs):
    ada, grace, alan = map(classroom.student, ("Ada", "Grace", "Alan"))
    classroom.do("start_contest", maps=2)
    classroom.do("start_contest", maps=3)
    ended = play_carefully(ada, ada.post("class/contest"))[-1]
    play_carefully(ada, ada.move(ended, "next"))
    play_carefully(grace, grace.post("class/contest"))
    alan.post("class/contest")
    classroom.restart()

    standings = classroom.view()["standings"]
    points = {(point["kind"], point["name"]): point for point in standings["points"]}
    calls = [load_run(path).api_calls for path in ada.folder.glob("*.jsonl")]
    hers, unfinished = points["student", "Ada"], points["student", "Grace"]
    assert (hers["calls"], hers["failed"], hers["maps"], hers["unbeaten"]) == (sum(calls) / 2, 0, 2, True)
    assert (unfinished["maps"], unfinished["unbeaten"], standings["playing"]) == (1, False, 3)
    assert ("student", "Alan") not in points
    assert (points["paper", "Aggressive"]["calls"], points["paper", "Aggressive"]["failed"]) == (2.47, 1.47)
    tasks = Contest.model_validate(json.loads((class_folder(runs) / ".contest.json").read_text())).tasks
    assert (
        points["strategy", "Aggressive"]["calls"] == sum(rules_cost(t, "aggressive-planner").calls for t in tasks) / 2
    )
