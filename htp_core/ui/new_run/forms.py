"""The form for each kind of work, and starting what it describes."""

from collections.abc import Callable, Sequence

import streamlit as st

from htp_core.classroom import jobs, lending, quotas
from htp_core.domains import DOMAINS
from htp_core.domains.custom import custom_task
from htp_core.experiments import launch
from htp_core.methods.pasted import outline_run
from htp_core.models.choice import ModelChoice
from htp_core.runs import Run, Settings, Task, new_header
from htp_core.ui import references, viewer
from htp_core.ui.answerers import choose_answerer
from htp_core.ui.new_run.methods import choose_planning, choose_playing
from htp_core.ui.new_run.own_problem import describe_problem, edit_rules
from htp_core.ui.new_run.tasks import choose_task
from htp_core.ui.page import go, reporting, switch
from htp_core.ui.text import plain
from htp_core.ui.workspace import visitor
from htp_core.worlds import WORLDS

_OUTLINE = "outline"


def show_form() -> None:
    titles = {name: domain.title for name, domain in DOMAINS.items()}
    titles |= {name: world.title for name, world in WORLDS.items()} | {_OUTLINE: "A pasted outline"}
    name = switch("What to run", titles, "what")
    if name == _OUTLINE:
        _outline_form()
    elif name in DOMAINS and DOMAINS[name].benchmark is None:
        _own_problem_form()
    else:
        _benchmark_form(name)


def _benchmark_form(name: str) -> None:
    task, seed = None, 0
    what, how, who = st.columns(3, border=True)
    with what, reporting():
        st.subheader("1. The task")
        if name in DOMAINS:
            st.caption(DOMAINS[name].about)
        task, seed = choose_task(name)
        if task:
            with st.container(height=270, border=False):
                st.text(task.query)
    with how:
        st.subheader("2. The strategy" if name in WORLDS else "2. The method")
        variants = choose_playing(WORLDS[name]) if name in WORLDS else choose_planning()
    with who, reporting():
        st.subheader("3. Who answers")
        choice = choose_answerer("Answerer", "new")
        _start_button(choice, (lambda: task) if task else None, variants, seed)


def _own_problem_form() -> None:
    what, rules = st.columns((2, 3), border=True)
    with what:
        problem = describe_problem()
        choice = choose_answerer("Who answers", "own", rules=False)
        with st.expander("The method"):
            variants = choose_planning()
    with rules:
        library = edit_rules(problem, choice)
    with what, reporting():
        _start_button(choice, lambda: custom_task(problem.query, library, problem.knowledge), variants, 0)


def _outline_form() -> None:
    st.markdown("Paste an outline with one node on each line, and children indented. It opens as a hyperchain.")
    example = "[Plan]\n  [Transportation]\n    [There]\n    [Back]\n  [Accommodation]\n    [Cost]\n    [Room type]"
    text = st.text_area("The outline", example, height=420, max_chars=quotas.TASK_CHARACTERS)
    if st.button("Open it", type="primary"):
        viewer.open_runs([references.of_file(jobs.keep(visitor(), outline_run(text, "The outline")))])


def _start_button(
    choice: ModelChoice | None, task: Callable[[], Task] | None, variants: Sequence[Settings], seed: int
) -> None:
    missing = "a task" if task is None else "a method" if not variants else "a model's name" if choice is None else ""
    pressed = st.button("Start", type="primary", icon=":material/play_arrow:", disabled=bool(missing), width="stretch")
    st.caption(
        plain(f"It needs {missing}." if missing else "Every answer is saved as it arrives, so you can stop and resume.")
    )
    if not (pressed and choice and task):
        return
    lending.answerer(visitor(), choice)  # a missing key is reported before a file is made
    who = lending.who(visitor(), choice)
    made = [launch.with_sampling(new_header(task(), settings, who, seed), choice) for settings in variants]
    headers = {header.key: header for header in made}
    paths = [jobs.keep(visitor(), Run(header, ())) for header in headers.values()]
    for path in paths:
        jobs.start(visitor(), path, choice)
    shown = [references.of_file(path) for path in paths]
    if choice.model == "manual":
        go("Be the model", {"run": next((each for each in shown if not references.load(each).finished), shown[0])})
    st.query_params.from_dict({"run": shown})
    st.rerun()
