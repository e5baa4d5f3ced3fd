import json
from dataclasses import replace

import pytest

import htp_core
from htp_core.analysis.failures import episodes, failure_of, plans
from htp_core.analysis.failures.groups import by_kind, by_stage, count
from htp_core.analysis.rows import frame_of, row_of
from htp_core.analysis.selection import select
from htp_core.analysis.sets import result_sets
from htp_core.commitment.settings import PlaySettings
from htp_core.models.rules import Rules
from htp_core.runs import Run, Unavailable, engine, load_run, new_header
from htp_core.runs.events.planning import Checked
from htp_core.runs.replay import drive
from htp_core.views.charts.frame import Frame
from htp_core.views.failure_steps import failure_step
from htp_core.views.results.failures import failures_view, groupings
from htp_core.worlds import WORLDS
from tests.analysis.episodes import episode, only_set, rows
from tests.analysis.imported import imported, steps
from tests.browser import ROOT
from tests.importers import logs
from tests.methods.support import SCRIPT, Scripted, generated, run_task

NO_STEPS = "[PLAN]\n[PLAN END]"
LOOK, WALL = ("look", "You see nothing."), ("go to drawer 1", "Nothing happens.")
TOUR = [("go to shelf 1", "On the shelf 1, you see nothing."), *logs.TURNS]


def without_first_flight(question):
    return "\n".join(question.by_rules().splitlines()[:2])


@pytest.mark.parametrize(
    ("domain", "size", "plan"),
    [
        ("blocksworld", 4, NO_STEPS),
        ("trip", 3, without_first_flight),
        ("travel", 3, lambda question: question.by_rules().replace("Lunch: ", "Lunch: Nowhere, ")),
    ],
)
def test_an_outline_is_sound_if_it_passes_the_checker_where_the_plan_does_not(domain, size, plan):
    task = generated(domain, 1, size)
    assert run_task(task, Scripted()).success

    failure = failure_of(run := run_task(task, Scripted(plan=plan)))

    assert failure.stage == plans.SOUND_OUTLINE
    assert failure.kind == plans.fault_kinds(domain, run.last(Checked))[0] != plans.REJECTED


def test_an_outline_that_is_worked_out_wrongly_is_not_called_sound():
    idle = json.dumps({"steps": {}, "result": "Nothing has moved."})
    run = run_task(generated("blocksworld", 1, 4), Scripted(solve=idle, plan=NO_STEPS))
    assert failure_of(run).stage == plans.WRONG_OUTLINE


def test_a_method_with_no_search_has_no_stage_and_free_thoughts_are_not_judged():
    task = generated("blocksworld", 1, 4)
    plain = run_task(task, Scripted(plan=NO_STEPS, reason=NO_STEPS), method="one-shot")
    searched = run_task(task, Scripted(plan=NO_STEPS))
    as_thoughts = searched.header.model_copy(
        update={"settings": plain.header.settings.model_copy(update={"method": "tot"})}
    )

    assert failure_of(plain).stage is None and failure_of(plain).kind == failure_of(searched).kind
    assert failure_of(replace(searched, header=as_thoughts)).stage == plans.UNTESTED_OUTLINE


@pytest.mark.parametrize(
    ("replies", "kind"),
    [
        ({"expand": "No idea."}, plans.UNREADABLE),
        ({"plan": "No idea."}, plans.UNREADABLE),
        ({"expand": '{"branches": []}'}, plans.DEAD_END),
    ],
)
def test_a_search_with_no_plan_is_named_for_where_it_was_lost(replies, kind):
    failure = failure_of(run_task(generated("blocksworld", 1, 4), Scripted(**replies)))
    assert (failure.kind, failure.stage) == (kind, kind)


def test_a_fault_of_the_server_is_no_failure():
    def down(question):
        raise Unavailable("The server is down.")

    row = row_of(run_task(generated("blocksworld", 1, 4), Scripted(plan=down)))
    assert (row["status"], row["failure"], row["reason"]) == ("stopped", None, None)


def test_a_stored_run_of_the_first_format_is_classed():
    stored = map(load_run, (ROOT / "sample_runs").rglob("rules-trip-width-1.jsonl.gz"))
    assert {failure_of(run).kind for run in stored} == {plans.DEAD_END}


def test_our_own_episode_is_named_for_its_cause_and_its_limit():
    header = new_header(WORLDS["coin"].generate(0)[0], PlaySettings(strategy="aggressive-planner"), SCRIPT)
    mute = Scripted()
    mute.answer = lambda question, prompt: Rules().answer(question, prompt).model_copy(update={"reply": "No idea."})

    failure = failure_of(drive(Run(header, ()), engine, mute).run)

    assert (failure.kind, failure.stage) == ("Unusable: a misworded action, or no plan", episodes.ATTEMPT_LIMIT)


def test_a_solved_episode_has_no_failure_though_its_attempts_failed():
    row = row_of(episode())
    assert row["failed_attempts"] and (row["failure"], row["failure_stage"], row["failure_also"]) == (None,) * 3


@pytest.mark.parametrize(
    ("turns", "kind", "also"),
    [
        ([*TOUR, LOOK, LOOK, LOOK], episodes.LOOP, episodes.BY_CAUSE["Known"]),
        (logs.TURNS[:2], episodes.BY_CAUSE["Known"], None),
        (TOUR, episodes.SHORT, episodes.BY_CAUSE["Known"]),
        ([LOOK, LOOK, LOOK, *TOUR], episodes.SHORT, f"{episodes.BY_CAUSE['Known']}; {episodes.LOOP}"),
        ([], episodes.SHORT, None),
    ],
)
def test_what_an_imported_agent_got_over_is_only_a_further_kind(tmp_path, turns, kind, also):
    (row,) = map(row_of, imported(tmp_path, logs.line(success=False, steps=steps(turns))))
    assert (row["failure"], row["failure_stage"], row["failure_also"]) == (kind, None, also)


@pytest.mark.parametrize(("thoughts", "kind"), [(45, episodes.OUT_OF_STEPS), (44, episodes.SHORT)])
def test_an_imported_agent_ran_out_of_steps_only_at_its_programs_limit(tmp_path, thoughts, kind):
    record = json.loads(logs.knowagent())
    record["traj"] += "> Think: Hm.\n" * thoughts
    (run,) = imported(tmp_path, json.dumps(record))
    assert failure_of(run).kind == kind


def test_a_link_goes_to_the_step_that_went_wrong_and_not_to_the_end(tmp_path):
    (run,) = imported(tmp_path, logs.line(success=False, steps=steps(logs.TURNS[:3])))
    assert "take mug 1 from drawer 1" in failure_step(run)[1]


def test_a_failed_sub_task_is_linked_at_its_try(tmp_path):
    (run,) = imported(tmp_path, logs.adapt(["put a hot mug in shelf. at depth 1, success: False"]))
    assert (failure_of(run).kind, failure_step(run)[0]) == (episodes.SUBTASK, 1)


def test_an_agent_that_writes_no_pddl_is_not_blamed_for_any(tmp_path):
    (run,) = imported(tmp_path, logs.line(success=False, steps=steps([("fly away", "Nothing happens.")])))
    assert all("Unusable" in told and "PDDL" not in told for told in (failure_of(run).kind, failure_step(run)[1]))


def test_imported_runs_stand_apart_from_ours_and_say_so(tmp_path):
    (run,) = imported(tmp_path, logs.line(success=True, model="rule-based"))
    theirs = row_of(run) | {"credit": "By someone."}
    ours = theirs | {"imported": None, "credit": None}

    own, other = result_sets(frame_of([theirs, ours]), "play")

    assert (own.who, own.is_rule_based, own.notes) == ("rule-based", True, [])
    assert (other.who, other.is_rule_based, other.notes) == ("rule-based (imported)", False, ["By someone."])
    assert own.key != other.key


def test_reason_and_kind_are_in_the_results(tmp_path):
    (run,) = imported(tmp_path, logs.line(success=False))
    assert htp_core.results(run)[["reason", "failure"]].values.tolist() == [[run.finished.reason, episodes.SHORT]]


@pytest.fixture(scope="module")
def selection():
    def failed(strategy, number, kind, also=None, **more):
        cells = {"success": False, "failure": kind, "failure_also": also, "failure_stage": episodes.STEP_LIMIT}
        return rows(strategy, [(1, 1)] * number, **cells | more)

    results = only_set(
        failed("aggressive-planner", 3, "A", "B; C", difficulty="easy"),
        failed("aggressive-planner", 2, "B", difficulty="hard", repeat=2, failure_stage=None),
        failed("conservative-planner", 1, "A", difficulty="hard"),
        rows("conservative-planner", [(1, 0)] * 3, difficulty="easy", repeat=2),
    )
    return select(results, results.variants)


def test_groups_add_up_to_the_failures_whatever_else_went_wrong(selection):
    kinds = [(each.name, each.size, count(each.also)) for each in by_kind(selection.variants)]
    assert kinds == [("A", 4, 0), ("B", 2, 3), ("C", 0, 3)]
    assert [each.size for each in by_stage(selection.variants)] == [4, 2]


@pytest.mark.parametrize(("by", "failures"), [("kind", 6), ("method", 6), ("stage", 6), ("difficulty", 5)])
def test_the_chart_the_table_and_the_lists_of_runs_agree(selection, by, failures):
    assert by in groupings(selection)

    view = failures_view(selection, by, Frame())

    clickable = {title for trace in view.figure.data if trace.type == "bar" for (title,) in trace.customdata}
    assert clickable == set(view.groups)
    assert sum(count(runs) for title, runs in view.groups.items() if not title.startswith("Also")) == failures
    assert sum(int(row["Failed"]) for row in view.parts[0].table.rows) == failures
    assert str(failures) in view.headline and len(view.table_csv().splitlines()) == len(view.parts[0].table.rows) + 1
