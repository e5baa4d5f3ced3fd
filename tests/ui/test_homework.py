"""Homework on Be the model."""

import json

import pytest
from playwright.sync_api import expect

from htp_core.classroom import roster, teacher
from htp_core.homework import gradebook
from htp_core.homework.served import VARIABLE, one_assignment
from tests.browser import visiting
from tests.cli.conftest import htp
from tests.homework.students import FILE, HOUSE, play, workbook
from tests.ui.seat_support import ready
from tests.ui.support import SIZES, in_reach, labelled, opened, ran, said, scrolling_sideways, settled

__all__ = ["htp"]


@pytest.fixture
def live(runs, monkeypatch):
    """Opens Be the model as a student who has joined."""
    for name, value in ("HTP_CLASSROOM", "1"), (teacher.VARIABLE, "k" * 32), (VARIABLE, str(FILE)):
        monkeypatch.setenv(name, value)

    def visit(name, **query):
        roster.join(roster.folder_of(runs, token := name.encode().hex().ljust(32, "0")), name)
        return opened("Be_the_model", {"visitor_token": token}, **query)

    return visit


def test_a_student_of_a_live_class_works_comes_back_and_hands_in(live, runs):
    app = ran(labelled(live("Ada").button, "Homework").click())
    app = ran(app.radio[0].set_value(1))
    app = ran(app.text_area[0].set_value("It saves calls."))
    app = ran(labelled(app.button, "Start").click())
    assert "Task 1, try 1 of 2." in said(app.markdown)
    assert not [button for button in app.button if "rules" in button.label or "Finish" in button.label]
    [ada] = roster.students(roster.class_folder(runs))
    play(workbook("Ada", ada.folder), HOUSE)

    app = live("Ada", homework="assignment")
    assert (app.radio[0].value, app.text_area[0].value) == (1, "It saves calls.")
    assert "Under way" in said(app.markdown) and "1 of 2 goals met, 2 of 2 questions answered" in said(app.markdown)
    assert not app.get("download_button")
    app = ran(labelled(app.button, "Hand in").click())
    assert "✓ Handed in." in said(app.markdown)
    assert gradebook.gradebooks(ada.folder.parent)[0].rows[0].points == 3
    assert len(workbook("Ada", ada.folder).handed_in().runs) == 1  # an unfinished try keeps its task to itself
    assert "Changed since you handed in" in said(ran(app.radio[0].set_value(0)).markdown)

    other = live("Bo", homework="assignment", task="1")
    assert other.radio[0].value is None and "0 of 2 goals met" in said(other.markdown)
    tried = workbook("Ada", ada.folder).tries(1)[0].path.relative_to(ada.folder).as_posix()
    assert "There is no run" in said(live("Ada", run=f"mine/{tried}", fork="1").error)


def test_the_page_is_the_same_whatever_the_right_answer_and_hides_a_broken_file(live, tmp_path, monkeypatch):
    monkeypatch.setenv(VARIABLE, str(path := tmp_path / "week.toml"))
    pages = []
    for answer in "Aggressive", "Conservative", "A secret":
        path.write_text(FILE.read_text().replace('answer = "Aggressive"', f'answer = "{answer}"'))
        app = live("Ada", homework="week")
        pages.append([str(each.proto) for each in app.main if hasattr(each, "proto")])
    assert pages[0] == pages[1]
    assert "secret" not in "".join(pages[2]) and "Tell your teacher" in said(app.error)


def test_a_forged_verdict_in_a_downloaded_hand_in_is_caught(browser, app, htp, tmp_path):
    (tmp_path / "week.toml").write_text(one_assignment(str(FILE)).without_answers(), encoding="utf-8")
    with visiting(browser, has_touch=True) as tab:
        tab.set_viewport_size(SIZES["phone"])
        tab.goto(f"{app}/Be_the_model?homework=all")
        tab.locator("input[type=file]").set_input_files(tmp_path / "week.toml")
        tab.get_by_label("Your name").fill("Zoë Ng")
        tab.get_by_role("button", name="Begin").click()
        tab.locator(".st-key-homework_task_1").get_by_role("button", name="Start").click()
        seat = tab.locator(".st-key-seat")
        expect(seat).to_contain_text("Question 1")
        while "Goal not met" not in seat.inner_text():  # always the first option, which no dealt task rewards
            ready(tab)
            before, send = seat.inner_text(), seat.get_by_role("button", name="Send my answer")
            (send if send.count() and send.is_enabled() else seat.locator(".st-key-seat_options button").first).click()
            expect(seat).not_to_have_text(before, use_inner_text=True)
            ready(tab)

        tab.get_by_role("button", name="Back to the homework").click()
        tab.get_by_text("Aggressive", exact=True).click()
        expect(tab.locator(".st-key-action_bar")).to_contain_text("1 of 2 questions answered")
        tab.reload()
        expect(tab.locator(".st-key-homework_task_1")).to_contain_text("You have 1 try left.")
        tab.locator("textarea").fill("Typed last.")
        hand_in = tab.get_by_role("button", name="Hand in")
        assert in_reach(hand_in) and not scrolling_sideways(tab)
        hand_in.click()
        expect(tab.get_by_role("dialog")).to_contain_text("2 of 2 questions answered")
        settled(tab)
        with tab.expect_download() as download:
            tab.get_by_role("button", name="Download the file").click()
        sent = download.value.path().read_text(encoding="ascii")

    assert json.loads(sent)["answers"]["2"]["text"] == "Typed last."
    (tmp_path / "in").mkdir()
    for text, check in (sent, "honest"), (sent.replace('"success":false', '"success":true'), "altered"):
        (tmp_path / "in/zoe.json").write_text(text)
        line = htp("grade --json", tmp_path / "in", "--assignment", FILE).line
        assert (line["student"], line["success"], line["goal_met"], line["check"]) == ("Zoë Ng", False, False, check)
    assert "The file says solved, and the replay failed." in htp("grade", tmp_path / "in").out
