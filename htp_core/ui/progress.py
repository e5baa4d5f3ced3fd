"""Runs while they go: the player grows with them, and they can be stopped and resumed."""

import time
from collections.abc import Mapping, Sequence
from pathlib import Path

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from htp_core.classroom import jobs, lending
from htp_core.errors import InputError
from htp_core.experiments import launch
from htp_core.models.choice import ModelChoice
from htp_core.runs import Run
from htp_core.runs.events.common import Stopped
from htp_core.ui import references
from htp_core.ui.answerers import ME, MODEL, RULES, choose_answerer
from htp_core.ui.effort import page_work
from htp_core.ui.page import go, page_state, reporting
from htp_core.ui.player import player
from htp_core.ui.text import plain
from htp_core.ui.workspace import visitor
from htp_core.views.payload import cost_of

_REFRESH_SECONDS = 0.8
_SECONDS_FOR_EACH_OTHER_RUN = 0.06
_REST = 8
"""A large run is drawn anew only after so many times the computing that it last took."""


def any_running(shown: Sequence[str]) -> bool:
    return bool(_running(shown))


def _running(shown: Sequence[str]) -> list[Path]:
    paths = (references.path_of(each) for each in shown if references.is_stored(each))
    return [path for path in paths if jobs.is_running(path)]


def show_running(shown: Sequence[str]) -> None:
    """It redraws itself until the jobs end, and then reruns the page.

    Stop stands outside the fragment, where a click cuts a redrawing short and does not wait behind it.
    """
    going = _running(shown)
    is_stopping = all(map(jobs.is_stopping, going))
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.button("Stop", icon=":material/stop:", disabled=is_stopping, on_click=jobs.stop_and_wait, args=(going,))
        note = st.container(key="run_note")
    seconds = _REFRESH_SECONDS + _SECONDS_FOR_EACH_OTHER_RUN * max(jobs.count_running() - len(going), 0)
    st.fragment(_redraw, run_every=seconds)(shown, note)


def _redraw(shown: Sequence[str], note: DeltaGenerator) -> None:
    if not (going := _running(shown)):
        page_state().pop("drawn", None)
        st.rerun()
    began, line = time.thread_time(), note.empty()
    if is_stopping := all(map(jobs.is_stopping, going)):
        line.markdown(
            ":red[**Stopped.**] No new call starts. An answer that is under way is saved when it comes, and then you "
            "can resume."
            if any(map(jobs.awaits_answer, going))
            else ":red[**Stopped.**] All its answers so far are saved."
        )
    with reporting(), page_work():
        drawn, runs, due = page_state().get("drawn", (None, [], 0.0))
        if is_due := drawn != shown or time.monotonic() >= due:
            runs = [references.load(each) for each in shown]
        if not is_stopping:
            line.markdown(f"**Running:** {'; '.join(map(cost_of, runs))}. You can close this tab and come back.")
        player(runs, key="running", follow=True)
        if is_due:
            page_state()["drawn"] = shown, runs, time.monotonic() + _REST * (time.thread_time() - began)


def note_saved_before(shown: Sequence[str], count: int) -> None:
    """So many of the runs that were just started had been finished earlier."""
    st.session_state["saved before"] = {tuple(shown): count}


def how_it_stands(shown: Sequence[str]) -> str:
    """In Markdown, with the outcome first."""
    runs = [references.load(each) for each in shown]
    if unfinished := [run for run in runs if not run.finished]:
        why = why_stopped(unfinished[0])
        return f":red[**Stopped.**] {plain(why)}" if why else "**It has not ended.** All its answers so far are saved."
    failed = sum(run.success is False for run in runs)
    lead = "**Finished.**" if not failed else ":red[**✕ Failed.**]"
    if 0 < failed < len(runs):
        lead = f":red[**✕ {failed} of {len(runs)} failed.**]"
    outcome = runs[0].finished.reason if len(runs) == 1 and runs[0].finished else ""
    before = st.session_state.get("saved before", {}).get(tuple(shown), 0)
    repeat = max(run.header.repeat for run in runs)
    if before == len(runs):
        saved = "You ran this before, and rules always answer alike, so this is what was saved then."
    elif before:
        saved = f"{before} of the {len(runs)} runs had been made before, and took no new call."
    else:
        saved = f"Saved{f', as try {repeat}' * (repeat > 1)}. Press play to watch how it went."
    return f"{lead} {plain(f'{outcome} {saved}')}"


def resume_menu(shown: Sequence[str]) -> None:
    """For a toolbar: a way to go on with those of the runs that have not ended, one model's at a time."""
    unfinished = {each: run for each in shown if not (run := references.load(each)).finished}
    unfinished = {each: run for each, run in unfinished.items() if not run.header.imported}
    if not unfinished or any_running(shown):
        return
    first = next(iter(unfinished.values()))
    alike = {each: run for each, run in unfinished.items() if launch.latest_model(run) == launch.latest_model(first)}
    with st.popover("Resume", icon=":material/play_arrow:", type="primary"), st.container(width=440), reporting():
        top = st.container(horizontal=True, wrap=False)  # below a model's form, the button would be out of sight
        top.caption(plain(why_stopped(first) or "All its answers so far are saved."))
        if len(alike) < len(unfinished):
            st.caption(f"This goes on with {len(alike)} of {len(unfinished)} runs. The rest have another model.")
        default = {"rules": RULES, "manual": ME, "model": MODEL}[first.header.answerer.kind]
        has_rules = all(launch.rules_can_answer(run.header.task, run.header.settings) for run in alike.values())
        errors = st.container()
        choice = choose_answerer("Go on with", f"resume {first.header.id}", has_rules, default, first)
        # The key changes as the runs grow, so that the second half of a double click cannot resume them again.
        if top.button("Go on", type="primary", key=f"go on {[len(run.events) for run in alike.values()]}"):
            with errors, reporting():
                _resume(shown, alike, choice)


def _resume(shown: Sequence[str], runs: Mapping[str, Run], choice: ModelChoice | None) -> None:
    if choice is None:
        raise InputError("Give the model's name.")
    lending.answerer(visitor(), choice)  # a missing key is reported before a copy is made
    paths = {each: jobs.keep(visitor(), run) for each, run in runs.items()}
    moved = {each: references.of_file(path) for each, path in paths.items()}
    if choice.model == "manual":
        if len(moved) > 1:
            go("New run", {"answer": list(moved.values())})
        parent = st.query_params.get("parent")
        go("Be the model", {"run": next(iter(moved.values()))} | ({"parent": parent} if parent else {}))
    for path in paths.values():
        jobs.start(visitor(), path, choice)
    st.query_params["run"] = [moved.get(each, each) for each in shown]
    st.rerun()


def why_stopped(run: Run) -> str | None:
    last = run.events[-1] if run.events else None
    return jobs.problem(run.path) or (last.reason if isinstance(last, Stopped) else None)
