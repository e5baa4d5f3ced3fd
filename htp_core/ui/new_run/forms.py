"""The form for each kind of work."""

from collections.abc import Mapping
from pathlib import Path

import streamlit as st

from htp_core.classroom import jobs, quotas
from htp_core.commitment.settings import PlaySettings
from htp_core.commitment.strategies import MAIN
from htp_core.domains import DOMAINS
from htp_core.domains.custom import custom_task
from htp_core.experiments.launch import rules_can_answer
from htp_core.methods.pasted import outline_run
from htp_core.methods.settings import PlanSettings
from htp_core.ui import references, viewer
from htp_core.ui.answerers import choose_answerer
from htp_core.ui.choices import choices_in_address, one_of
from htp_core.ui.drafts import drafted
from htp_core.ui.new_run.methods import choose_planning, choose_playing
from htp_core.ui.new_run.own_problem import describe_problem, edit_rules, what_is_sent
from htp_core.ui.new_run.seats import remind_of_seats
from htp_core.ui.new_run.starting import offer_start, start_bar
from htp_core.ui.new_run.tasks import choose_task
from htp_core.ui.page import reporting
from htp_core.ui.text import plain
from htp_core.ui.workspace import visitor
from htp_core.worlds import WORLDS

STYLES = Path(__file__).with_name("new_run.css")
_OUTLINE = "outline"
_OUTLINE_EXAMPLE = "[Plan]\n  [Transportation]\n    [There]\n    [Back]\n  [Accommodation]\n    [Cost]\n    [Room type]"


def show_form() -> None:
    titles = {name: domain.title for name, domain in DOMAINS.items()}
    titles |= {name: world.title for name, world in WORLDS.items()} | {_OUTLINE: "A pasted outline"}
    with choices_in_address():
        name = _choose_work(titles)
        remind_of_seats()
        if name == _OUTLINE:
            _outline_form()
        elif name in DOMAINS and DOMAINS[name].benchmark is None:
            _own_problem_form()
        else:
            _benchmark_form(name)


def _choose_work(titles: Mapping[str, str]) -> str:
    """A row of buttons, and a list of the same. The style sheet shows whichever fits the window."""
    kept = one_of("what", titles, next(iter(titles)))
    name = st.session_state.what_list = str(st.session_state[kept["key"]])
    with st.container(key="what_row"):
        st.segmented_control(
            "What to run",
            list(titles),
            format_func=titles.__getitem__,
            required=True,
            label_visibility="collapsed",
            **kept,
        )
    st.selectbox(
        "What to run",
        list(titles),
        format_func=titles.__getitem__,
        key="what_list",
        on_change=lambda: st.session_state.update({kept["key"]: st.session_state.what_list}),
        filter_mode=None,
        label_visibility="collapsed",
    )
    return name


def _benchmark_form(name: str) -> None:
    task, seed, why_not = None, 0, quotas.why_no_engine(visitor(), name)
    with st.container(key="benchmark_form"):
        with st.container(border=True), reporting():
            st.subheader("1. The task")
            if about := DOMAINS[name].about if name in DOMAINS else WORLDS[name].about:
                st.caption(about)
            if why_not:
                st.info(plain(why_not))
            else:
                task, seed = choose_task(name)
            if task:
                st.container(key="task_text").text(task.query)
        with st.container(border=True):
            st.subheader("2. The strategy" if name in WORLDS else "2. The method")
            variants = choose_playing(WORLDS[name]) if name in WORLDS else choose_planning(task)
        with st.container(border=True):
            st.subheader("3. Who answers")
            usual = PlaySettings(strategy=MAIN[0]) if name in WORLDS else PlanSettings()
            has_rules = task is None or any(rules_can_answer(task, each) for each in variants or [usual])
            choice = choose_answerer("Answerer", "new", rules=has_rules, in_address=True)
    missing = "It needs its engine." if why_not else "It needs a task."
    offer_start((lambda: task) if task else None, variants, choice, seed, "" if task else missing)


def _own_problem_form() -> None:
    with st.container(key="own_form"):
        what, rules, who = (st.container(border=True) for _ in range(3))
    with what:
        st.subheader("1. The problem")
        problem = describe_problem()
    with who:
        st.subheader("3. Who answers")
        choice = choose_answerer("Who answers", "new", rules=False, in_address=True)
        with st.expander("The method"):
            variants = choose_planning(custom_task("Any problem"))
    with rules:
        st.subheader("2. The rules")
        library = edit_rules(problem, choice, any(each.make_method().divides for each in variants))
    if problem.unreadable:
        offer_start(None, variants, choice, 0, f"Remove {problem.unreadable[0]}, which cannot be read.")
    else:
        note = what_is_sent(problem, library)
        offer_start(lambda: custom_task(problem.query, library, problem.knowledge), variants, choice, 0, note)


def _outline_form() -> None:
    st.markdown("Paste an outline with one node on each line, and children indented. It opens as a hyperchain.")
    kept = drafted("outline", _OUTLINE_EXAMPLE)
    text = st.text_area("The outline", height=420, max_chars=quotas.TASK_CHARACTERS, **kept)
    with start_bar("Open it", "It is saved among your runs.") as pressed:
        if pressed:
            viewer.open_runs([references.of_file(jobs.keep(visitor(), outline_run(text, "The outline")))])
