"""Taking the seat in a run, question after question."""

import streamlit as st

from htp_core.classroom import jobs, quotas
from htp_core.classroom.seat import OneAnswer
from htp_core.errors import RunStopped
from htp_core.models.choice import ModelChoice
from htp_core.models.manual import Manual
from htp_core.models.rules import Rules
from htp_core.runs import Answerer, Run, engine, replay
from htp_core.ui import references
from htp_core.ui.answerers import visitor_name
from htp_core.ui.page import reporting
from htp_core.ui.seat.answering import take_answer
from htp_core.ui.seat.desk import desk
from htp_core.ui.seat.picks import Picks
from htp_core.ui.seat.stage import show_stage
from htp_core.ui.workspace import visitor


def sit(run: Run) -> None:
    """A run that has no file yet gets one with its first answer."""
    quotas.check_work(visitor(), run.header)
    quotas.check_engine(visitor(), run.header.task.domain)
    outcome = replay.drive(run, engine, Manual())
    if outcome.stopped:
        raise RunStopped(outcome.stopped)
    paused = outcome.paused
    if paused is None:  # it needed no further answer
        _advance(run, Manual())
        return
    stage, seat = desk()
    picks = Picks.at(run, paused)
    with stage:
        show_stage(outcome.run, picks)
    with seat, reporting():
        if (reply := take_answer(outcome.run, paused, picks)) is not None:
            _advance(run, OneAnswer(paused, Manual(visitor_name(), reply)))
        if paused.question.by_rules is None:
            return
        with st.container(horizontal=True, key="seat_help", gap="xsmall"):
            if st.button("Let the rules answer this one", key=f"rules {picks.key}"):
                _advance(run, OneAnswer(paused, Rules()))
            if st.button("Finish for me"):
                path = jobs.keep(visitor(), run)
                jobs.start(visitor(), path, ModelChoice())
                _show(references.of_file(path))


def _advance(run: Run, answerer: Answerer) -> None:
    quotas.check_room(visitor(), new_runs=0)
    path = jobs.keep(visitor(), run)
    replay.advance(path, engine, answerer)
    _show(references.of_file(path))


def _show(reference: str) -> None:
    if st.query_params.get("run") != reference:
        parent = st.query_params.get("parent")
        st.query_params.from_dict({"run": reference} | ({"parent": parent} if parent else {}))
    st.rerun()
