"""Taking the seat in a run, question after question."""

import weakref
from dataclasses import replace
from pathlib import Path
from typing import NoReturn

import streamlit as st

from htp_core.classroom import jobs, quotas, references
from htp_core.classroom.memory import SizedCache
from htp_core.classroom.seat import OneAnswer
from htp_core.errors import InputError, RunStopped
from htp_core.models.choice import ModelChoice
from htp_core.models.manual import Manual
from htp_core.models.rules import Rules
from htp_core.runs import Answerer, Paused, Run, engine, replay
from htp_core.runs.replay import Outcome
from htp_core.ui.answerers import visitor_name
from htp_core.ui.effort import page_work
from htp_core.ui.page import reporting
from htp_core.ui.seat.answering import take_answer
from htp_core.ui.seat.clicking import clicked_reply
from htp_core.ui.seat.desk import desk
from htp_core.ui.seat.picks import Picks
from htp_core.ui.seat.stage import show_stage
from htp_core.ui.text import plain
from htp_core.ui.workspace import visitor

_BYTES_AN_EVENT = 1_000
_waiting: SizedCache[tuple[weakref.ref[Run], Outcome]] = SizedCache(24)
"""Where each run waits, so that a click which gives no answer replays nothing."""


def sit(run: Run) -> None:
    """A run that has no file yet gets one with its first answer."""
    quotas.check_work(visitor(), run.header)
    quotas.check_engine(visitor(), run.header.task.domain)
    st.html(Path(__file__).with_name("playing.css"))
    with st.container(key="sitting"):
        _sit_at(run.path or run)


@st.fragment
def _sit_at(where: Path | Run) -> None:
    """A click in the seat runs only this, and not the page around it."""
    with reporting(), page_work():
        run = references.read(where, visitor()) if isinstance(where, Path) else where
        if run.finished or jobs.is_running(run.path):  # in another tab
            _show(run)
        _sit(run)


def _sit(run: Run) -> None:
    outcome = _replayed(run)
    paused = outcome.paused
    if paused is None:  # it needed no further answer
        _show(_advance(run, Manual()))
    picks, refusal = Picks.at(run, paused), None
    try:  # a clicked answer is taken first, since drawing the question that it answers would double the work
        if answerer := _clicked(paused, picks):
            had, run = run.path, _advance(run, OneAnswer(paused, answerer))
            outcome = _replayed(run)
            if outcome.paused is None or run.path != had or "run" not in st.query_params:
                _show(run)
            paused, picks = outcome.paused, Picks.at(run, outcome.paused)
    except (InputError, RunStopped) as error:
        picks, refusal = Picks.at(run, paused), str(error)
    stage, seat = desk()
    with stage:
        show_stage(outcome.run, picks)
    with seat, reporting():
        reply = take_answer(outcome.run, paused, picks)
        if refusal:
            st.error(plain(refusal))
        elif reply is not None:
            _show(_advance(run, OneAnswer(paused, Manual(visitor_name(), reply))))
        if paused.question.by_rules is None:
            return
        with st.container(horizontal=True, key="seat_help", gap="xsmall"):
            st.button("Let the rules answer this one", key=f"rules {picks.key}")
            if st.button("Finish for me"):
                path = jobs.keep(visitor(), run)
                jobs.start(visitor(), path, ModelChoice())
                _show(replace(run, path=path))


def _clicked(paused: Paused, picks: Picks) -> Answerer | None:
    if paused.question.by_rules and st.session_state.get(f"rules {picks.key}"):
        return Rules()
    reply = clicked_reply(paused.question, picks)
    return None if reply is None else Manual(visitor_name(), reply)


def _replayed(run: Run) -> Outcome:
    known = _waiting.get(run.path or run.header.id)
    if known and known[0]() is run:
        return known[1]
    outcome = replay.drive(run, engine, Manual())
    if outcome.stopped:
        raise RunStopped(outcome.stopped)
    return _kept(run, outcome)


def _kept(run: Run, outcome: Outcome) -> Outcome:
    size = sum(len(asked.prompt) for asked in outcome.run.questions) + _BYTES_AN_EVENT * len(outcome.run.events)
    return _waiting.put(run.path or run.header.id, (weakref.ref(run), outcome), size)[1]


def _advance(run: Run, answerer: Answerer) -> Run:
    """The run as its file then has it."""
    me = visitor()
    quotas.check_room(me, new_runs=0)
    path = jobs.keep(me, run)
    outcome = replay.advance(path, engine, answerer, check_size=quotas.size_check(me))
    if outcome.stopped:
        raise RunStopped(outcome.stopped)
    saved = references.read(path, me)
    if len(saved.events) == len(outcome.run.events):  # another tab may have answered since
        _kept(saved, replace(outcome, run=saved))
    return saved


def _show(run: Run) -> NoReturn:
    assert run.path
    reference = references.of_file(run.path, visitor())
    if st.query_params.get("run") != reference:
        parent = st.query_params.get("parent")
        st.query_params.from_dict({"run": reference} | ({"parent": parent} if parent else {}))
    st.rerun()
