import gzip
from dataclasses import replace

import pytest

from htp_core.runs.reading import find_runs, load_run
from htp_core.runs.writing import run_bytes, save_run
from tests.browser import ROOT
from tests.importers import logs
from tests.ui.support import in_address, labelled, opened, ran, said
from tests.views.support import sample

BLOCKS = "hypertree/rules-blocks"


def upload(data, name="run.jsonl"):
    return ran(opened("Runs").file_uploader[0].set_value([(name, data, "text/plain")]))


def listed(app):
    return [box.key.removeprefix("tick ") for box in app.checkbox]


def test_own_runs_come_first_and_filters_narrow_the_list(runs):
    save_run(sample(BLOCKS), runs / "kept.jsonl")
    app = opened("Runs")
    assert listed(app)[0] == "mine/kept.jsonl"
    labelled(app.selectbox, "Any result").set_value("failed")
    app = ran(labelled(app.text_input, "Search").set_value("BLOCKS rule-based"))
    assert sorted(listed(app)) == [f"sample/{BLOCKS}-fork", "sample/plans/rules-blocks-fork"]


def test_a_damaged_or_newer_file_does_not_break_the_list(runs):
    save_run(sample(BLOCKS), runs / "good.jsonl")
    (runs / "damaged.jsonl").write_text("nonsense")
    (runs / "newer.jsonl").write_text('{"type": "header", "format": 99}\n')
    app = opened("Runs")
    assert listed(app)[0] == "mine/good.jsonl"
    assert "damaged.jsonl, line 1" in said(app.text)
    assert "newer HTP Explorer" in said(app.text)


def test_ticked_runs_open_side_by_side_and_only_ones_own_can_be_deleted(runs):
    save_run(sample(BLOCKS), runs / "kept.jsonl")
    app = ran(opened("Runs").checkbox[0].check())
    assert labelled(app.button, "Delete 1 run")
    app = ran(labelled(app.text_input, "Search").set_value("rules-blocks-fork"))
    app = ran(app.checkbox[0].check())
    assert not [button for button in app.button if button.label.startswith("Delete")]
    app = ran(labelled(app.button, "Open side by side").click())
    assert in_address(app, "run") == ["mine/kept.jsonl", "sample/plans/rules-blocks-fork"]

    ran(labelled(ran(opened("Runs").checkbox[0].check()).button, "Delete 1 run").click())
    assert find_runs(runs) == []


def test_delete_names_ticked_runs_that_are_out_of_sight(runs):
    save_run(sample(BLOCKS), runs / "blocks.jsonl")
    save_run(sample("plans/claude-trip-2"), runs / "trip.jsonl")
    app = ran(opened("Runs").checkbox(key="tick mine/blocks.jsonl").check())
    app = ran(labelled(app.text_input, "Search").set_value("mine trip"))
    app = ran(app.checkbox(key="tick mine/trip.jsonl").check())
    assert "Ticked, but not on this page: Blocksworld" in said(app.caption)
    app = ran(labelled(app.button, "Delete 2 runs").click())
    assert "Deleted Blocksworld" in said(app.info)
    assert find_runs(runs) == []


def test_ticks_end_with_the_page(runs):
    app = ran(opened("Runs").checkbox[0].check())
    app = ran(ran(app.switch_page("pages/Learn.py")).switch_page("pages/Runs.py"))
    assert not any(box.value for box in app.checkbox)


def test_runs_that_cannot_open_together_get_the_reason(runs):
    save_run(sample(BLOCKS), runs / "plan.jsonl")
    app = ran(opened("Runs").checkbox(key="tick mine/plan.jsonl").check())
    app = ran(labelled(app.text_input, "Search").set_value("coin"))
    app = ran(app.checkbox[0].check())
    assert "Planning runs and episodes cannot be shown side by side" in said(app.caption)
    for box in range(1, 4):
        app = ran(app.checkbox[box].check())
    assert "At most 4 runs" in said(app.caption)
    assert labelled(app.button, "Open side by side").disabled


def test_the_search_comes_from_the_address_and_finds_titles_dates_and_queries(runs):
    release = sample("plans/claude-custom-release")
    save_run(release, runs / "own.jsonl")
    assert all("travel" in each for each in listed(opened("Runs", search="TravelPlanner")) or [""])
    for words in (str(release.header.created)[:10], " ".join(release.header.task.query.split()[:4])):
        assert "mine/own.jsonl" in listed(opened("Runs", search=words))


def test_an_upload_that_was_deleted_is_no_longer_offered(runs):
    app = upload(run_bytes(sample(BLOCKS)))
    app = ran(labelled(ran(app.checkbox[0].check()).button, "Delete 1 run").click())
    assert "run.jsonl has been deleted" in said(app.caption)


def test_an_upload_is_kept_once_and_never_over_another_run(runs):
    run = sample(BLOCKS)
    upload(gzip.compress(run_bytes(run)), "run.jsonl.gz")
    upload(run_bytes(run).replace(b"\n", b"\r\n"))
    assert [load_run(path).events for path in find_runs(runs)] == [run.events]

    app = upload(run_bytes(replace(run, events=run.events[:9]))[:-20])
    assert "cut short" in said(app.warning)
    assert sorted(len(load_run(path).events) for path in find_runs(runs)) == [8, len(run.events)]


def test_a_format_1_run_that_is_in_the_folder_is_not_uploaded_again(runs):
    stored = next((ROOT / "tests/fixtures/format-1/runs").glob("mystery-*"))
    runs.mkdir(exist_ok=True)
    (path := runs / stored.stem).write_bytes(gzip.decompress(stored.read_bytes()))
    upload(path.read_bytes())
    assert find_runs(runs) == [path]


def test_an_upload_that_is_no_run_is_refused(runs):
    assert "holiday.png" in said(upload(b"\x89PNG\r\n\x1a\n\x00\x00\x01", "holiday.png").error)
    assert not runs.exists()


@pytest.mark.parametrize("page", ["Hypertree", "Episodes", "New_run", "Be_the_model"])
@pytest.mark.parametrize(
    "reference", ["mine/nothing", "play/coin/x/1/", "plan/trip/0/1/999/", "plan/trip/0/1/5/width:200"]
)
def test_an_address_that_names_no_run_gets_a_message(runs, page, reference):
    assert "no run" in said(opened(page, run=reference).error)


def test_an_uploaded_log_becomes_runs_and_naming_its_model_replaces_them(runs):
    app = upload("\n".join([logs.knowagent("one"), "{broken", logs.knowagent("two")]).encode(), "log.jsonl")
    assert "2 runs from KnowAgent trajectories, answered by unknown: 2 failed" in said(app.caption).replace("\\", "")
    assert "line 2" in said(app.warning)
    app = ran(labelled(app.text_input, "The model that made it").set_value("Llama"))
    assert [load_run(path).answered_by for path in find_runs(runs)] == ["Llama", "Llama"]
    assert "≈ 5 calls" in said(app.markdown)
    assert "ADaPT results" in said(upload(b"a,b\n1,2", "table.csv").error)


def test_all_of_ones_own_that_pass_the_filters_are_deleted_at_once(runs):
    save_run(sample(BLOCKS), runs / "kept.jsonl")
    app = upload("\n".join(map(logs.knowagent, map(str, range(25)))).encode())
    app = ran(ran(labelled(app.text_input, "Search").set_value("imported")).checkbox[0].check())
    app = ran(labelled(app.button, "Tick all 25").click())
    ran(labelled(app.button, "Delete 25 runs").click())
    assert find_runs(runs) == [runs / "kept.jsonl"]


def test_runs_saved_together_are_listed_in_the_order_of_their_numbers(runs):
    upload(logs.knowagent("one").encode())
    (path,) = find_runs(runs)
    run = load_run(path)
    path.unlink()
    for number in ("10", "2", "1"):
        save_run(
            replace(
                run, header=run.header.model_copy(update={"task": run.header.task.model_copy(update={"id": number})})
            ),
            runs / f"{number}.jsonl",
        )
    assert listed(opened("Runs"))[:3] == ["mine/1.jsonl", "mine/2.jsonl", "mine/10.jsonl"]
