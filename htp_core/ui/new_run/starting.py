"""Starting what a form describes."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from htp_core.classroom import jobs, lending
from htp_core.errors import InputError
from htp_core.experiments import launch
from htp_core.models.choice import ModelChoice
from htp_core.runs import Header, Run, Settings, Task, load_run, new_header
from htp_core.runs.folders import locate
from htp_core.ui import progress, references
from htp_core.ui.new_run import estimating
from htp_core.ui.page import go, reporting
from htp_core.ui.text import plain
from htp_core.ui.workspace import visitor

_USUAL_NOTE = "Every answer is saved as it arrives, so you can stop and resume."
_PRESS = "last press of Start"
"""The runs that it was for. A second press, with no other rerun between, is the rest of a double click."""


@contextmanager
def start_bar(label: str, note: str, disabled: bool = False) -> Iterator[bool]:
    """A bar that stays in view, with the form's button and whatever goes wrong when it is pressed."""
    with _bar(label, disabled) as (pressed, row):
        row.caption(plain(note))
        yield pressed


@contextmanager
def _bar(label: str, disabled: bool) -> Iterator[tuple[bool, DeltaGenerator]]:
    with st.container(key="action_bar", gap="xsmall"):
        above = st.container()
        row = st.container(key="action_row", horizontal=True, vertical_alignment="center", wrap=False)
        pressed = row.button(label, type="primary", icon=":material/play_arrow:", disabled=disabled, key="start")
        with above, reporting():
            yield pressed, row


def offer_start(
    task: Callable[[], Task] | None, variants: Sequence[Settings], choice: ModelChoice | None, seed: int, note: str = ""
) -> None:
    """With no task, `note` says what is missing."""
    if not variants:
        note = "It needs a method or a strategy, with valid settings."
    with _bar("Start", disabled=not (task and variants)) as (pressed, row):
        texts = row.container(key="start_texts", gap=None)
        line, prices, assumed = texts.container(), None, None
        texts.container(key="own_note" if note else "usual_note").caption(plain(note or _USUAL_NOTE))
        if choice is None or choice.is_model:
            with row.popover("Prices", key="prices"), st.container(width=440):
                prices, assumed = estimating.ask_prices(), st.container()
        if not (pressed and task):
            st.session_state.pop(_PRESS, None)
        elif choice is None:
            raise InputError("Give the model's name under “Who answers”.")
        else:
            _start(task(), variants, choice, seed)
        # It comes last, so that the whole form can be used while it is worked out.
        if task and variants and (found := estimating.estimate_of(task, variants, choice, seed)):
            line.markdown(estimating.summary_of(found.at(prices), choice))
            if assumed:
                assumed.caption(plain(" ".join(found.assumptions)))


def _start(task: Task, variants: Sequence[Settings], choice: ModelChoice, seed: int) -> None:
    lending.answerer(visitor(), choice)  # a missing key is reported before a file is made
    who = lending.who(visitor(), choice)
    made = [launch.with_sampling(new_header(task, settings, who, seed), choice) for settings in variants]
    work = {header.key: header for header in made}
    keys, headers, saved = st.session_state.get(_PRESS, (None, [], 0))
    if keys != list(work):
        headers = _next_try(list(work.values()))
        saved = sum(map(_is_finished, locate(headers, visitor().folder)))
        st.session_state[_PRESS] = list(work), headers, saved
    paths = [jobs.keep(visitor(), Run(header, ())) for header in headers]
    for path in paths:
        jobs.start(visitor(), path, choice)
    shown = [references.of_file(path) for path in paths]
    progress.note_saved_before(shown, saved)
    is_seated = any(header.answerer.kind == "manual" for header in headers)
    if is_seated and len(shown) == 1:
        go("Be the model", {"run": shown[0]})
    st.query_params.from_dict({"answer" if is_seated else "run": shown})
    st.rerun()


def _next_try(headers: Sequence[Header]) -> list[Header]:
    """The first try at this work that is not finished. Rules always answer alike, and so have only one."""
    tries = ([each if each.answerer.kind == "rules" else each.anew(repeat=n) for each in headers] for n in count(1))
    if all(each.answerer.kind == "rules" for each in headers):
        return list(headers)
    return next(each for each in tries if not all(map(_is_finished, locate(each, visitor().folder))))


def _is_finished(path: Path) -> bool:
    return path.exists() and load_run(path).finished is not None
