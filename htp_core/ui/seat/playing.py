"""Taking the seat in a run, question after question."""

from typing import Any

import streamlit as st

from htp_core.classroom import jobs, quotas
from htp_core.models.choice import ModelChoice
from htp_core.models.manual import Manual
from htp_core.models.rules import Rules
from htp_core.runs import Answerer, Question, Run, engine, replay
from htp_core.runs.events.common import RULES, Answered
from htp_core.ui import references
from htp_core.ui.answerers import visitor_name
from htp_core.ui.page import reporting
from htp_core.ui.seat.answering import draft, take_answer
from htp_core.ui.seat.stage import COLUMNS, show_stage
from htp_core.ui.workspace import visitor


def sit(run: Run) -> None:
    """A run that has no file yet gets one with its first answer."""
    quotas.check_work(visitor(), run.header)
    outcome = replay.drive(run, engine, Manual())
    paused = outcome.paused
    if paused is None:  # it needed no further answer
        _advance(run, Manual())
        return
    stage, seat = st.columns(COLUMNS)
    key = f"{run.header.id} {paused.number} {run.api_calls}"
    with stage:
        show_stage(outcome.run, draft(paused, key))
    with seat, st.container(key="seat"), reporting():
        if reply := take_answer(outcome.run, paused, key):
            _advance(run, Manual(visitor_name(), reply))
        if paused.question.by_rules is None:
            return
        with st.container(horizontal=True, key="seat_help"):
            if st.button("Let the rules answer this one"):
                _advance(run, _RulesOnce())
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
    st.session_state.pop("unsaved run", None)
    parent = st.query_params.get("parent")
    st.query_params.from_dict({"run": reference} | ({"parent": parent} if parent else {}))
    st.rerun()


class _RulesOnce:
    who = RULES
    concurrency = 1

    def __init__(self) -> None:
        self._used = False

    def answer(self, question: Question[Any], prompt: str) -> Answered | None:
        used, self._used = self._used, True
        return None if used else Rules().answer(question, prompt)
