"""Choosing an exercise and its task, which the address holds."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import streamlit as st

from htp_core.classroom import quotas
from htp_core.classroom.exercises import EXERCISES, TASKS, as_new_try, exercise_header, first_task
from htp_core.commitment.settings import PlaySettings
from htp_core.runs import Header, Run, Task, load_run
from htp_core.runs.folders import locate
from htp_core.ui.answerers import STUDENT
from htp_core.ui.games import choose_games
from htp_core.ui.task_names import goal_of
from htp_core.ui.workspace import visitor
from htp_core.worlds import WORLDS

_NO_KEYBOARD: dict[str, Any] = {"filter_mode": None}
"""A phone opens its keyboard for a select box that can be typed in."""


def choose_exercise() -> Run:
    """The controls for the exercise and its task, which the address holds."""
    in_class, wanted = visitor().in_class, st.query_params.get("exercise")
    barred = {name for name in EXERCISES if in_class and name != wanted and quotas.why_no_engine(visitor(), name)}
    offered = {name: title for name, title in EXERCISES.items() if name not in barred}
    with st.container(key="exercises", width="content"):
        name = _choose(st.segmented_control, "Exercise", offered, "exercise", required=True)
    with st.container(key="exercises_folded"):  # a phone or a tablet has no room for the row of buttons
        _choose(st.selectbox, "Exercise", offered, "exercise", **_NO_KEYBOARD)
    quotas.check_engine(visitor(), name)
    games = _games(name) if name in WORLDS and WORLDS[name].generate is None else ()
    with st.container(key="exercise_task", width=330 if games else 130):
        goals = {str(number): f"{number}. {goal_of(game)}" for number, game in enumerate(games, 1)}
        titles = goals or {str(number): f"Task {number}" for number in range(1, TASKS + 1)}
        number = _choose(st.selectbox, "Task", titles, "task", str(first_task(name)), **_NO_KEYBOARD)
    return exercise(name, int(number), games)


def _games(name: str) -> Sequence[Task]:
    with st.popover("Games", icon=":material/folder_open:", key="games"), st.container(width=440):
        games, _ = choose_games(name)
    if not games:
        st.info(
            f"{WORLDS[name].title} needs its games. Press **Games**, and name the folder that holds them. "
            "They come from its own command, `alfworld-download`."
        )
        st.stop()
    st.session_state["exercise games"] = [game.id for game in games]
    return games


def open_another(header: Header) -> None:
    """Go to the next task of a run's exercise, or else to an exercise of the run's kind. For a widget's callback."""
    task = header.task
    alike = next(name for name in EXERCISES if (name in WORLDS) == isinstance(header.settings, PlaySettings))
    done = next((number for number in range(1, TASKS + 1) if str(number) == task.id), 0)
    is_offered = task.domain in EXERCISES and not quotas.why_no_engine(visitor(), task.domain)
    if is_offered and (ids := st.session_state.get("exercise games", ())) and task.id in ids:
        done = (ids.index(task.id) + 1) % len(ids)
    elif done == TASKS:
        done = 0
    name, number = (task.domain, done + 1) if is_offered else (alike, first_task(alike))
    st.query_params.from_dict({"exercise": name, "task": str(number)})


def exercise(name: str, number: int, games: Sequence[Task] = ()) -> Run:
    """A run with no answer yet. A task that the visitor has tried before gets a run of its own."""
    header = exercise_header(name, number, visitor().name or STUDENT, games)
    begun: Run | None = st.session_state.get("unsaved run")
    if begun and begun.header.task == header.task:
        # It keeps its id from click to click. Its first answer gives it a file, a moment before the address names it.
        path = locate([begun.header], visitor().folder)[0]
        if not path.exists():
            return begun
        if (saved := load_run(path)).header.id == begun.header.id:
            return saved
    st.session_state["unsaved run"] = run = Run(as_new_try(header, visitor().folder), ())
    return run


def forget_unsaved() -> None:
    """Once the address names a run, a return to its exercise is a new try."""
    st.session_state.pop("unsaved run", None)


def _choose(
    widget: Callable[..., Any], label: str, titles: Mapping[str, str], name: str, first: str = "", **options: Any
) -> str:
    """The address holds the choice under `name`."""
    wanted, key = st.query_params.get(name, ""), f"{widget.__name__} {name}"
    chosen = st.session_state[key] = wanted if wanted in titles else first or next(iter(titles))
    widget(
        label,
        list(titles),
        format_func=titles.__getitem__,
        key=key,
        on_change=lambda: st.query_params.update({name: st.session_state[key]}),
        label_visibility="collapsed",
        **options,
    )
    return chosen
