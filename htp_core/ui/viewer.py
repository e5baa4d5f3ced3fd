"""What the Hypertree and Episodes pages share: the runs in the address, a toolbar, and the player."""

import json
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import streamlit as st

from htp_core.domains import DOMAINS
from htp_core.lessons.samples import examples, grouped_examples
from htp_core.phrases import shortened
from htp_core.runs import KINDS, Run
from htp_core.runs.writing import run_bytes
from htp_core.ui import progress, references
from htp_core.ui.page import go, reporting
from htp_core.ui.player import player
from htp_core.ui.text import plain
from htp_core.views.export import export_html
from htp_core.views.graphs import has_hypertree
from htp_core.views.names import download_name, is_own_problem, query_words, role_of
from htp_core.views.payload import MOST_PANES, who_answered
from htp_core.views.plan_markdown import has_finished_plan, plan_markdown

_STYLES = Path(__file__).with_name("viewer.css")
_REOPENED = "examples reopened"
"""How often the open example was chosen again. Each time, the gallery and the player start afresh."""


def show(kind: str, picker: Callable[[Sequence[Run]], None] | None = None) -> None:
    """The runs that the address names, or else the first example. `picker` adds to the toolbar."""
    st.html(_STYLES)
    if not st.query_params.get_all("run"):
        st.query_params["run"] = list(examples(kind)[0].runs)
    shown, runs = st.query_params.get_all("run")[:MOST_PANES], []
    toolbar = st.container(key="toolbar", horizontal=True, vertical_alignment="center", wrap=False)
    with reporting():  # the player goes first, so that the browser starts on the picture
        runs = [references.load(each) for each in shown]
        as_graph = _is_graph_wanted() and all(map(has_hypertree, runs))
        with st.container(key="watching"):  # behind the graph it is hidden, and keeps its step
            watch(shown, forks=not as_graph)
        if as_graph:
            with st.container(key="free_graph"):
                st.iframe(_graph_page(runs), height=600, alt="The whole hypertree as a free graph")
    with toolbar:
        _gallery(kind, shown)
        if runs:
            st.container(key="example_note").caption(_about(kind, shown, runs[0]))
            if picker and not any(run.header.imported for run in runs):  # rules cannot play a log's game again
                picker(runs)
            if all(map(has_hypertree, runs)):
                _graph_switch()
            menus(shown)


def show_instead(shown: Sequence[str]) -> None:
    """Change the runs in the address, and start at their first step. For a widget's callback."""
    st.query_params.from_dict({"run": list(shown)} | ({"view": ["graph"]} if _is_graph_wanted() else {}))


def open_runs(shown: Sequence[str]) -> None:
    """Go to the page that plays these runs."""
    go(KINDS[references.load(shown[0]).header.settings.kind].page, {"run": list(shown)})


def menus(shown: Sequence[str]) -> None:
    """The end of a toolbar: resuming what has not ended, and the downloads."""
    progress.resume_menu(shown)
    save_menu([references.load(each) for each in shown])


def save_menu(runs: Sequence[Run]) -> None:
    with st.popover("Take it home", icon=":material/download:"):
        st.download_button(
            "One HTML file with the player",
            lambda: export_html(runs),
            download_name(runs[0], ".html"),
            "text/html",
            on_click="ignore",
            type="primary",
        )
        st.caption("It opens in any browser, with no network. The player's picture button saves a step for slides.")
        if all(map(has_hypertree, runs)):
            name = download_name(runs[0], "-graph.html")
            page = partial(_graph_page, runs)
            st.download_button("One HTML file with the free graph", page, name, "text/html", on_click="ignore")
        for index, (run, name) in enumerate(zip(runs, _distinct_names(runs), strict=True)):
            label = plain(f"Run file: {name}")
            data = partial(run_bytes, run)  # made on a click, and not for every visitor
            st.download_button(label, data, download_name(run, ".jsonl"), key=f"file {index}", on_click="ignore")
            if has_finished_plan(run):
                label = plain(f"Plan as Markdown: {name}" if runs[1:] else "Its plan, as Markdown with a checklist")
                text, file = partial(plan_markdown, run), download_name(run, ".md")
                st.download_button(label, text, file, "text/markdown", key=f"markdown {index}", on_click="ignore")
            domain = DOMAINS.get(run.header.task.domain)
            if run.plan and domain and domain.benchmark and domain.benchmark.submission:
                line = json.dumps(domain.benchmark.submission(run)) + "\n"
                whose = "Its plan" if len(runs) == 1 else f"The plan of {name}"
                label = plain(f"{whose}, as a {domain.title} submission")
                st.download_button(label, line, "submission.jsonl", key=f"submission {index}", on_click="ignore")


def watch(shown: Sequence[str], forks: bool = True, key: str = "player") -> None:
    """The player, with the step in the address and the offers to change an answer and to amend a plan."""
    if progress.any_running(shown):
        progress.show_running(shown)
        return
    runs = [references.load(each) for each in shown]
    request = player(runs, key=key, in_address=True, forks=forks, restarts=st.session_state.get(_REOPENED, 0))
    if request:
        go("Be the model", {"run": shown[request.pane], request.kind: str(request.number)})


def _distinct_names(runs: Sequence[Run]) -> list[str]:
    """Each run's name, with whatever tells it from those that it would be taken for."""

    def name(run: Run) -> str:
        task, role = run.header.task, role_of(run, runs).lower().replace("fork: ", "fork of ").replace(":", ",")
        words = query_words(task, 30)
        return f"{role}{f'“{words}”' if words else task.domain}, {run.header.settings.pane_title}"

    names = [name(run) for run in runs]
    for details in (
        [query_words(run.header.task, 120) or f"task {run.header.task.id}" for run in runs],
        [who_answered(run) for run in runs],
        [f"run {number}" for number in range(1, len(runs) + 1)],
    ):
        both = list(zip(names, details, strict=True))
        names = [
            f"{name}, {detail}" if both.count((name, detail)) < names.count(name) else name for name, detail in both
        ]
    return names


def _is_graph_wanted() -> bool:
    return st.query_params.get("view") == "graph"


def _graph_switch() -> None:
    if _is_graph_wanted():
        st.button("Step by step", icon=":material/play_circle:", on_click=_leave_graph)
    else:
        st.button("Free graph", icon=":material/hub:", on_click=st.query_params.update, kwargs={"view": "graph"})


def _leave_graph() -> None:
    st.query_params.pop("view", None)


def _graph_page(runs: Sequence[Run]) -> str:
    from htp_core.views.free_graph import graph_html  # pyvis is slow to import

    return graph_html(runs)


def _gallery(kind: str, shown: Sequence[str]) -> None:
    """A select box would load twenty scripts ahead of the player's. A new key for new runs closes the gallery."""
    reopened = st.session_state.get(_REOPENED, 0)

    def choose(runs: Sequence[str]) -> None:
        st.session_state[_REOPENED] = reopened + (list(runs) == list(shown))
        show_instead(runs)

    groups = grouped_examples(kind)
    current = next((each.group for each in examples(kind) if list(each.runs) == list(shown)), None)
    with st.popover("Examples", icon=":material/grid_view:", key=f"examples {shown} {reopened}"):
        tabs = st.tabs(list(groups), default=current)
        for number, group in enumerate(groups.values()):
            grid = tabs[number].container(key=f"examples_{number}")
            for example in group:
                with grid.container(gap=None):
                    st.button(plain(example.title), type="tertiary", on_click=choose, args=(example.runs,))
                    st.caption(plain(example.note))


def _about(kind: str, shown: Sequence[str], first: Run) -> str:
    """In Markdown, what to look for in an example, or else what the task is."""
    for example in examples(kind):
        if list(example.runs) == list(shown):
            return f"**{plain(example.title)}** · {plain(example.note)}"
    task = first.header.task
    if is_own_problem(task.domain):
        return plain(shortened(task.query, 300))
    parts = [
        f"{task.domain}, task {task.id}",
        task.difficulty if first.finished else "",
        task.source,
    ]
    return plain(" · ".join(filter(None, parts)))
