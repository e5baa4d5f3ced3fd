"""Changing one answer of a run. The change becomes a new run, and the parent is untouched."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import streamlit as st

from htp_core.classroom import jobs, lending, quotas
from htp_core.errors import InputError
from htp_core.experiments import launch
from htp_core.models.choice import ModelChoice
from htp_core.runs import KINDS, Run, engine, replay
from htp_core.runs.events.common import Who
from htp_core.ui import references, viewer
from htp_core.ui.answerers import choose_answerer, visitor_name
from htp_core.ui.page import link, reporting
from htp_core.ui.seat.answering import take_answer
from htp_core.ui.seat.desk import desk, toolbar
from htp_core.ui.seat.picks import Picks
from htp_core.ui.seat.stage import show_stage
from htp_core.ui.workspace import visitor
from htp_core.views.payload import story_of


def change_answer(reference: str, at: str) -> None:
    if not (at.isascii() and at.isdecimal() and len(at) < 10):
        raise InputError("The address must give the question to change as a number.")
    parent, number = references.load(reference), int(at)
    quotas.check_work(visitor(), parent.header)
    paused = replay.question_at(parent, engine, number)
    quotas.check_engine(visitor(), parent.header.task.domain)
    steps = enumerate(story_of(parent).steps)
    index, was = next(((index, step.caption) for index, step in steps if step.question == number), (0, ""))

    with toolbar():
        link(KINDS[parent.header.settings.kind].page, "← Back to the run", {"run": reference, "step": str(index)})
        st.container(key="example_note").caption("Change this answer, and see what follows.")
    stage, seat = desk()
    so_far = replay.up_to(parent, number)
    picks = Picks.at(so_far, paused)
    with stage:
        show_stage(so_far, picks)
    with seat, reporting():
        reply = take_answer(so_far, paused, picks, before=was)
        with st.container(key="seat_help"):
            choice = choose_answerer("The questions after it go to", "fork", rules=paused.question.by_rules is not None)
        if reply is None:
            return
        if choice is None:
            raise InputError("Name the model that answers the later questions, then give your answer again.")
        start_from(reference, choice, partial(launch.forked, parent, number, reply))


def start_from(parent: str, choice: ModelChoice, make: Callable[[ModelChoice, Who], Run]) -> None:
    """Keep and start the run that `make` derives from the `parent`, and go to its address."""
    lending.answerer(visitor(), choice)  # a missing key is reported before a file is made
    choice = replace(choice, answered_by=visitor_name())
    path = jobs.keep(visitor(), make(choice, lending.who(visitor(), choice)))
    jobs.start(visitor(), path, choice)
    st.query_params.from_dict({"run": references.of_file(path), "parent": parent})
    st.rerun()


def compare(parent: str, fork: str) -> None:
    """A finished fork beside its parent. It stays on this page: Back could never pass an address that redirects."""
    runs = [references.load(parent), references.load(fork)]
    with toolbar():
        link(KINDS[runs[0].header.settings.kind].page, "← Back to the run", {"run": parent})
        st.container(key="desk_tip").caption("Your fork is saved. The Runs page brings you back to it.")
        viewer.save_menu(runs)
    viewer.watch([parent, fork])
