"""What the pages refuse in a classroom, and what they do only once."""

import gc

import pytest
from streamlit.testing.v1 import AppTest

from htp_core.classroom import quotas, roster
from htp_core.methods.htp import review
from htp_core.runs import replay
from htp_core.runs.writing import save_run
from tests.ui.support import labelled, opened, ran, said
from tests.ui.test_classroom import ADA, room
from tests.views.support import sample

__all__ = ["room"]


def file_of(megabytes, name="big.txt"):
    return name, b"x" * int(megabytes * 2**20), "text/plain"


@pytest.mark.parametrize(
    ("page", "query", "label", "limit"),
    [
        ("Runs", {}, "Run files", 5),
        ("New_run", {"what": "custom"}, "Knowledge", 5),
        ("New_run", {"what": "custom"}, "A rule library", 1),
        ("New_run", {"what": "trip", "source": "From a file"}, "A task file", 5),
    ],
)
def test_the_server_refuses_an_upload_that_the_browser_should_have(room, page, query, label, limit):
    uploader = labelled(opened(page, ADA, **query).file_uploader, label)
    app = ran(uploader.set_value([file_of(limit + 0.1)] if uploader.proto.multiple_files else file_of(limit + 0.1)))
    assert said(app.error) == f"big.txt is larger than the limit of {limit} MB for an upload."


def test_knowledge_files_share_one_limit(room):
    uploader = labelled(opened("New_run", ADA, what="custom").file_uploader, "Knowledge")
    app = ran(uploader.set_value([file_of(3, "a.txt"), file_of(3, "b.txt")]))
    assert "b.txt was left out" in said(app.error)
    assert list(app.session_state.own_files) == ["a.txt"]


@pytest.mark.parametrize("is_damaged", [False, True])
def test_a_file_that_cannot_be_opened_can_be_deleted(room, monkeypatch, is_damaged):
    path = roster.folder_of(room, ADA["visitor_token"]) / "big.jsonl"
    save_run(sample("hypertree/rules-blocks"), path)
    monkeypatch.setattr(quotas, "RUN_MEGABYTES", 0)
    if is_damaged:
        path.write_text("no run")
    app = opened("Runs", ADA) if is_damaged else ran(opened("Runs", ADA).checkbox[0].check())
    assert labelled(app.get("download_button"), "Download")
    ran(labelled(app.button, "Delete").click())
    assert not path.exists()


def test_a_library_is_checked_once(runs, monkeypatch):
    app, checked, warnings = opened("New_run", what="custom"), [], review.warnings
    monkeypatch.setattr(review, "warnings", lambda library: (checked.append(1), warnings(library))[1])
    app = ran(ran(labelled(app.text_area, "The rule library").set_value("[Plan] -> [Once]\n[Lost] -> [Only]")))
    assert "never used" in said(app.warning)
    assert len(checked) == 1


def test_an_answer_replays_the_run_once_and_another_click_not_at_all(runs, monkeypatch):
    app = ran(labelled(opened("Be_the_model", exercise="trip").button, "Let the rules").click())
    replays, drive = [], replay.drive
    monkeypatch.setattr(replay, "drive", lambda *given: (replays.append(1), drive(*given))[1])
    app = ran(ran(labelled(app.button, "Let the rules").click()))
    assert "Question 3" in said(app.markdown)
    assert len(replays) == 1


def test_a_session_lets_go_of_widgets_that_have_left_the_page(runs):
    def page():
        import weakref

        import streamlit as st

        from htp_core.ui.effort import page_work

        with page_work():
            callbacks = st.session_state.setdefault("callbacks", [])
            if not callbacks:
                st.text_input("Name", "kept", key="name", persist_state="session")
            for _ in range(20):
                st.button("Option", key=f"option {len(callbacks)}", on_click=(callback := lambda: None))
                callbacks.append(weakref.ref(callback))

    app = AppTest.from_function(page)
    for _ in range(10):
        app = ran(app)
    gc.collect()
    assert sum(callback() is not None for callback in app.session_state.callbacks) < 80
    assert app.session_state.name == "kept"
