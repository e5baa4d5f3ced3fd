import json
import re

import pytest

from htp_core.analysis.rows import frame_of, row_of
from htp_core.analysis.sets import result_sets
from htp_core.commitment.figures import episode_figures
from htp_core.commitment.knowledge import Knowledge
from htp_core.importers import IMPORTERS
from htp_core.importers.importer import Given
from htp_core.importers.importing import read_log
from htp_core.runs import load_run
from htp_core.runs.events.episodes import Acted, Began, Formalized, Restarted, Thought, Tried
from htp_core.runs.events.planning import Expanded
from htp_core.views.payload import player_data
from tests.browser import ROOT
from tests.importers import logs


def only_run(tmp_path, text, name="log.json"):
    (tmp_path / name).write_text(text)
    (run,) = read_log(tmp_path / name, Given())
    return run


def known_at_the_end(run):
    knowledge = Knowledge.at_start(run.last(Began), False)
    for event in run.events:
        knowledge = knowledge.after(event) if isinstance(event, Acted | Restarted) else knowledge
    return knowledge


@pytest.mark.parametrize(
    ("format", "text", "calls", "success"),
    [
        ("react", json.dumps({"demo": f"{logs.ROOM}\n{logs.TRACE}"}), 5, None),
        ("react", f"{logs.ROOM}\n{logs.TRACE}", 5, None),
        ("knowagent", logs.knowagent(), 5, False),
        ("chat", logs.chat(), 4, None),
        ("adapt", logs.adapt(["put a hot mug in shelf. at depth 1, success: False"], logs.TRACE[1:]), 5, False),
        ("episodes", logs.line(), None, None),
    ],
    ids=lambda value: value if isinstance(value, str) and value in IMPORTERS else "",
)
def test_one_episode_reads_alike_in_every_format(tmp_path, format, text, calls, success):
    run = only_run(tmp_path, text, "renamed.dat")
    assert (run.header.imported.format, run.api_calls, run.success) == (format, calls, success)
    assert [(each.action, each.observation) for each in run.all(Acted)] == logs.TURNS
    assert [each.text for each in run.all(Thought)] == ([] if format == "episodes" else ["I need a mug."])
    figures, known = episode_figures(run), known_at_the_end(run)
    assert (figures["steps"], figures["failed_attempts"], figures["attempts"]) == (3, 1, None)
    assert (known.at, known.holding, known.open, known.place_of["pen 2"]) == (
        "drawer 1",
        "mug 1",
        ("drawer 1",),
        "drawer 1",
    )
    assert (run.answered_by, run.input_tokens, run.header.task.domain) == ("unknown", None, "alfworld")
    assert player_data([run])["board"] == "map"


def test_a_formalizers_log_has_its_pddl_its_retry_and_none_of_its_echoes(tmp_path):
    run = only_run(tmp_path, logs.FORMALIZER, "2025-01-02_some-model_PDDL_detailed_3_7.txt")
    assert (run.answered_by, run.api_calls, run.success, run.header.task.difficulty) == (
        "some-model",
        3,
        True,
        "3 rooms",
    )
    versions = [(each.revision, each.solved, each.message, each.problem) for each in run.all(Formalized)]
    assert versions[:2] == [(0, False, "no goal", "(define (problem p))"), (1, True, "", "(define (problem p))")]
    assert [each.action for each in run.all(Acted)] == ["move west", "move north", "open door to south"]
    assert [(each.room, each.undone) for each in run.all(Restarted)] == [("kitchen", 1)]
    assert known_at_the_end(run).exits["kitchen"] == {"hall": "west", "cellar": "south"}
    assert "“move south”, which is not counted" in run.finished.reason


def test_adapts_divisions_are_hyperedges_and_brackets_nest(tmp_path):
    choice = ["Look in drawer", "Look on shelf"]
    plans = [
        "put a hot mug in shelf. at depth 1, success: False",
        f"{[{'steps': choice, 'logic': 'OR'}, 'Heat it']} at depth 2 and logic AND",
        f"{choice} at depth 2 and logic OR",
        "Look in drawer at depth 2, success: True",
        "Heat it at depth 2, success: False",
    ]
    run = only_run(tmp_path, logs.adapt(plans, logs.TRACE[1:]))
    shape = [(e.node, [[child.label for child in branch.children] for branch in e.branches]) for e in run.all(Expanded)]
    assert shape == [(0, [["One of these", "Heat it"]]), (1, [["Look in drawer"], ["Look on shelf"]])]
    assert [(each.node, each.success) for each in run.all(Tried)] == [(0, False), (3, True), (2, False)]
    assert run.api_calls == 6
    assert "lower bound" in " ".join(run.import_notes)
    assert only_run(tmp_path, logs.adapt(plans, logs.TRACE[1:], runs=41)).api_calls == 41
    treeless = only_run(tmp_path, logs.adapt([plans[0], plans[3]], logs.TRACE[1:]))
    assert (len(treeless.all(Acted)), treeless.all(Tried), "no tree" in treeless.import_notes[-1]) == (4, [], True)


def test_any_other_world_is_a_transcript_that_says_what_was_refused(tmp_path):
    steps = [{"action": "xyzzy", "observation": "No.", "refused": True, "thought": "Magic?"}]
    run = only_run(tmp_path, logs.line(opening="A cave.", steps=steps, goal="get out", api_calls=7, model="mine"))
    assert (episode_figures(run)["failed_attempts"], run.api_calls, run.answered_by) == (1, 7, "mine")
    assert player_data([run])["board"] == "transcript"


def test_a_bad_episode_does_not_stop_the_others_and_a_second_import_adds_nothing(htp, tmp_path):
    lines = [logs.knowagent("one"), '{"name": "cut', '{"name": "empty", "traj": 3}', logs.knowagent("two")]
    (tmp_path / "log.jsonl").write_text("\n".join(lines))
    for _ in range(2):
        ran = htp("import --json --answered-by Llama --out", tmp_path / "runs", tmp_path / "log.jsonl")
        assert [(line["task"], line["answered_by"]) for line in ran.lines] == [("one", "Llama"), ("two", "Llama")]
        assert (ran.code, len(list((tmp_path / "runs").iterdir()))) == (0, 2)
    assert "log.jsonl, line 2" in ran.err
    assert "log.jsonl, record 3" in ran.err
    assert htp("show --json", ran.lines[0]["run"]).line == ran.lines[0]


def test_an_import_counts_each_run_once_and_warns_of_an_edited_logs_earlier_runs(htp, tmp_path):
    log, copy, out = tmp_path / "log.jsonl", tmp_path / "copy.jsonl", tmp_path / "runs"
    for file in log, copy:
        file.write_text(logs.line(success=False, source="kitchens"))
    assert "Imported 1 run into" in htp("import --out", out, copy, log).out
    again = htp("import --out", out, log)
    assert ("1 was there already" in again.out, again.err) == (True, "")
    log.write_text(logs.line(success=True, source="kitchens"))
    assert "also holds 1 run of the same tasks" in htp("import --out", out, log).err


def test_two_agents_files_with_one_source_are_one_set(tmp_path):
    lines = {name: logs.line(success=True, strategy=name, source="kitchens") for name in "AB"}
    runs = [only_run(tmp_path, line, f"{name}.jsonl") for name, line in lines.items()]
    [results] = result_sets(frame_of(map(row_of, runs)), "play")
    assert (len(results.variants), set(results.rows["difficulty"])) == (2, {"heat"})


def test_a_thought_alone_is_a_step_and_a_misspelled_key_is_pointed_out(tmp_path):
    run = only_run(tmp_path, logs.line(steps=[{"thought": "I give up."}], difficulty=3, sucess=False, seed=1))
    assert (run.last(Thought).text, run.all(Acted), run.header.task.difficulty) == ("I give up.", [], "3")
    assert run.header.imported.notes == ("The key “sucess” was passed over. Was “success” meant?",)


@pytest.mark.parametrize(("shown", "is_noted"), [("", True), ("There is also a coin.", False)])
def test_a_coin_that_the_model_was_not_shown_is_noted(tmp_path, shown, is_noted):
    log = logs.FORMALIZER.replace("kitchen. ", "kitchen. There is also a coin. ", 1)
    run = only_run(tmp_path, log.replace("====Step 0", f"brief_obs: You are in the kitchen. {shown}\n====Step 0"))
    assert any("does not show it to the model" in note for note in run.import_notes) == is_noted


def test_an_unknown_format_is_told_the_known_ones(htp, tmp_path):
    (tmp_path / "notes.json").write_text('{"shopping": ["milk"]}')
    (tmp_path / "log.jsonl").write_text(logs.line())
    ran = htp("import --out", tmp_path / "runs", tmp_path / "notes.json", tmp_path / "log.jsonl")
    assert ran.code == 2
    assert all(importer.title in ran.err for importer in IMPORTERS.values())
    assert "Imported 1 run" in ran.out
    ran = htp("import --out", tmp_path / "elsewhere", tmp_path)
    assert (ran.code, "Passed over 2 files" in ran.err) == (0, True)


def test_an_imported_run_is_shown_reported_and_exported_but_not_forked(htp, tmp_path):
    (tmp_path / "log.json").write_text(logs.chat())
    (tmp_path / "reply.txt").write_text("Action: look")
    path = htp("import --json --out", tmp_path / "runs", tmp_path / "log.json").line["run"]
    assert "Calls are inferred" in htp("show", path).out
    assert htp("report --json", path).line["imported"] == "chat"
    assert htp("export -o", tmp_path / "run.html", path).code == 0
    forked = htp("fork --at 1 --reply", tmp_path / "reply.txt", "--out", tmp_path / "runs", path)
    assert (forked.code, "imported" in forked.err) == (2, True)


def test_the_example_in_the_docs_imports(htp, tmp_path):
    example = re.search(r"```json\n(.*?)```", (ROOT / "docs/importing.md").read_text(encoding="utf-8"), re.DOTALL)[1]
    (tmp_path / "mine.jsonl").write_text(json.dumps(json.loads(example)))
    line = htp("import --json --out", tmp_path / "runs", tmp_path / "mine.jsonl").line
    assert (line["answered_by"], line["failed_attempts"], line["api_calls"]) == ("my-model", 1, 2)


@pytest.mark.parametrize("folder", ["react", "adapt", "knowagent", "chat", "pddlego-coin", "pddlego-alfworld"])
def test_each_public_log_gives_its_expected_counts(htp, shared_data, tmp_path, folder):
    source = shared_data / "logs" / folder
    expected = json.loads((source / "expected.json").read_text())["episodes"]
    runs = [load_run(tmp_path / line["run"]) for line in htp("import --json --out", tmp_path, source).lines]
    by_id = {run.header.task.id: run for run in runs} | {run.header.imported.file: run for run in runs}
    assert len(runs) == len(expected)
    for episode in expected:
        run = by_id.get(episode["id"]) or by_id[episode["id"].partition("/")[2] + ".gz"]
        refusals = sum(episode.get(name, 0) for name in ("nothing_happens", "unknown_action", "door_closed", "already"))
        counts = {
            "success": run.success,
            "actions": len(run.all(Acted)),
            "thoughts": len(run.all(Thought)),
            "retries": len(run.all(Restarted)),
            "plan_lines": len(run.all(Tried)) + len(run.all(Expanded)),
        }
        assert counts == {name: episode.get(name, 0) for name in counts}, episode["id"]
        assert episode_figures(run)["failed_attempts"] == refusals
