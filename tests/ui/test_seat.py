import pytest
from streamlit.testing.v1 import AppTest

from htp_core.runs.events.common import Answered
from htp_core.runs.events.planning import Expanded, Solved
from htp_core.runs.reading import find_runs, load_run
from htp_core.ui import references
from tests.ui.support import in_address, labelled, opened, ran, said
from tests.ui.test_new_run import wait_for


def only_run(folder):
    [path] = find_runs(folder)
    return load_run(path)


def on_tab(app, name):
    for key in [key for key in app.session_state if key.startswith("way ")]:
        app.session_state[key] = name
    return ran(app)


def paste(app, reply):
    app = app if any(field.label == "The reply" for field in app.text_area) else on_tab(app, "Copy and paste")
    labelled(app.text_area, "The reply").set_value(reply)
    return ran(labelled(app.button, "Send this reply").click())


@pytest.mark.parametrize("exercise", ["trip", "blocksworld", "coin", "household"])
def test_an_exercise_makes_no_file_until_it_is_answered_and_can_be_finished_by_the_rules(runs, exercise):
    app = opened("Be_the_model", exercise=exercise)
    assert not runs.exists()
    app = ran(labelled(app.button, "Finish for me").click())
    assert [run.success for run in wait_for(runs)] == [True]
    assert "How you did" in said(ran(app).subheader)


def test_each_answer_records_who_gave_it(runs):
    app = on_tab(opened("Be_the_model"), "Copy and paste")
    labelled(app.text_input, "Who is answering").set_value("Some chat assistant")
    app = paste(app, 'Sure! ```json\n{"choice": 1}\n```')
    app = ran(labelled(app.button, "Let the rules answer").click())
    assert only_run(runs).answered_by == "Some chat assistant (manual route) + rule-based"
    assert "Question 3" in said(app.markdown)


def test_an_unreadable_pasted_reply_is_asked_again_with_the_reason(runs):
    app = paste(opened("Be_the_model"), "the seventh")
    assert "could not be used" in said(app.warning)
    assert "Your last reply began:\nthe seventh" in said(on_tab(app, "Copy and paste").code)
    assert [bool(answer.problem) for answer in only_run(runs).all(Answered)] == [True]


def test_a_student_writes_a_branch_and_a_slip_costs_no_try(runs):
    app = opened("Be_the_model", exercise="blocksworld")
    app = ran(app.text_input(key="own").set_value("juggle"))
    app = ran(labelled(app.button, "Send my answer").click())
    assert "has the wrong form" in said(app.warning)
    assert not runs.exists()

    app = ran(labelled(app.button, "Undo").click())
    app = ran(app.text_input(key="own").set_value("red on the table; blue on top of red"))
    ran(labelled(app.button, "Send my answer").click())
    [branch] = only_run(runs).all(Expanded)[0].branches
    assert [child.label for child in branch.children] == ["red on the table", "blue on top of red"]


def test_a_student_writes_a_sub_task_in_plain_fields_and_a_slip_loses_nothing(runs):
    parent = "sample/hypertree/claude-custom-release"
    number = next(n for n, asked in enumerate(references.load(parent).questions, 1) if asked.kind == "solve")
    app = opened("Be_the_model", run=parent, fork=str(number))
    app = ran(labelled(app.button, "Send what I wrote").click())
    assert "Nothing is written yet" in said(app.warning)

    labelled(app.text_area, "Steps for").set_value('Ask "Ada" {today}\nBook the room')
    app = ran(labelled(app.button, "Send what I wrote").click())
    assert "is empty" in said(app.warning)
    assert not runs.exists()

    labelled(app.text_area, "The result").set_value("Friday")
    ran(labelled(app.button, "Send what I wrote").click())
    [solved] = wait_for(runs)[0].all(Solved)
    assert [step.label for part in solved.grown for step in part.steps] == ['Ask "Ada" {today}', "Book the room"]
    assert solved.result == "Friday"


def test_an_empty_paste_says_so(runs):
    assert "The reply is empty" in said(paste(opened("Be_the_model"), " ").warning)


def test_a_click_on_an_outdated_page_adds_and_removes_nothing(runs):
    def late_clicks():
        from dataclasses import replace

        import streamlit as st

        from htp_core.runs import pick_some
        from htp_core.ui.seat.picks import Picks

        st.session_state.picks = ("first", ())
        drawn = Picks("first", "", pick_some("", ["a", "b", "c"], str, most=3), ())
        for option in ("a", "a", "b", "gone"):
            drawn.add(option)
        st.text(str(st.session_state.picks))
        drawn = replace(drawn, made=("a",))
        drawn.undo()
        drawn.undo()
        st.text(str(st.session_state.picks))
        st.session_state.picks = ("second", ("a",))
        drawn.add("b")
        st.text(str(st.session_state.picks))

    app = ran(AppTest.from_function(late_clicks))
    assert [each.value for each in app.text] == ["('first', ('a',))", "('first', ())", "('second', ('a',))"]
    assert len(app.toast) == 3


def test_the_address_holds_the_task_and_another_task_is_the_next_of_the_same_exercise(runs):
    app = opened("Be_the_model", exercise="coin", task="99")
    app = ran(labelled(app.selectbox, "Task").set_value("100"))
    assert in_address(app, "task") == ["100"]
    app = ran(labelled(app.button, "Finish for me").click())
    assert [run.header.task.id for run in wait_for(runs)] == ["100"]
    app = ran(labelled(ran(app).button, "Try another task").click())
    assert (in_address(app, "exercise"), in_address(app, "task")) == (["coin"], ["1"])
    app = ran(labelled(app.button, "Let the rules answer").click())
    app = ran(labelled(app.button, "Try another task").click())
    assert (in_address(app, "exercise"), in_address(app, "task")) == (["coin"], ["2"])


def test_picks_in_the_address_count_only_for_their_own_question(runs):
    app = opened("Be_the_model", exercise="blocksworld", task="x", asked="another", pick="red on the table")
    assert "Your answer" not in said(app.markdown)


def test_a_fork_can_go_on_by_hand(runs):
    app = opened("Be_the_model", run="sample/hypertree/claude-trip-1", fork="1")
    app = ran(labelled(app.segmented_control, "The questions after it").set_value("Me"))
    app = paste(app, "2")
    wait_for(runs)
    assert "Question 2" in said(ran(app).markdown)
    assert only_run(runs).header.parent.at == 1


@pytest.mark.parametrize(("fork", "message"), [("99", "there is no question 99"), ("x", "as a number")])
def test_a_fork_at_no_question_gets_a_message(runs, fork, message):
    assert message in said(opened("Be_the_model", run="sample/hypertree/rules-blocks", fork=fork).error)
