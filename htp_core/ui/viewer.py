"""What the Hypertree and Episodes pages share: the runs in the address, a toolbar, and the player."""

import json
from collections.abc import Callable, Sequence
from functools import partial

import streamlit as st

from htp_core.domains import DOMAINS
from htp_core.runs import KINDS, Run
from htp_core.runs.writing import run_bytes
from htp_core.ui import progress, references
from htp_core.ui.page import go, reporting
from htp_core.ui.player import player
from htp_core.ui.samples import examples
from htp_core.ui.text import plain
from htp_core.views.export import export_html
from htp_core.views.payload import MOST_PANES

_ABOVE_PLAYER = 128


def show(kind: str, picker: Callable[[Sequence[Run]], None] | None = None) -> None:
    """The runs that the address names, or else the first example. `picker` adds to the toolbar."""
    if not st.query_params.get_all("run"):
        st.query_params["run"] = list(examples(kind)[0].runs)
    shown, runs = st.query_params.get_all("run")[:MOST_PANES], []
    toolbar = st.container(key="toolbar", horizontal=True, vertical_alignment="center", wrap=False)
    with reporting():  # the player goes first, so that the browser starts on the picture
        runs = [references.load(each) for each in shown]
        watch(shown)
    with toolbar:
        _gallery(kind, shown)
        if runs:
            st.container(key="example_note").caption(_about(kind, shown, runs[0]))
            if picker:
                picker(runs)
            menus(shown)


def show_instead(shown: Sequence[str]) -> None:
    """Change the runs in the address, and start at their first step. For a widget's callback."""
    st.query_params.from_dict({"run": list(shown)})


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
            runs[0].header.file_name.replace(".jsonl", ".html"),
            "text/html",
            on_click="ignore",
            type="primary",
        )
        st.caption("It opens in any browser, with no network. The player's picture button saves a step for slides.")
        for index, run in enumerate(runs):
            label = plain(f"Run file: {run.header.task.domain}, {run.header.settings.pane_title}")
            data = partial(run_bytes, run)  # made on a click, and not for every visitor
            st.download_button(label, data, run.header.file_name, key=f"file {index}", on_click="ignore")
            domain = DOMAINS.get(run.header.task.domain)
            if run.plan and domain and domain.benchmark and domain.benchmark.submission:
                line = json.dumps(domain.benchmark.submission(run)) + "\n"
                label = f"Its plan, as a {domain.title} submission"
                st.download_button(label, line, "submission.jsonl", key=f"submission {index}", on_click="ignore")


def watch(shown: Sequence[str]) -> None:
    """The player, with the step in the address and the offer to change an answer."""
    if progress.any_running(shown):
        progress.show_running(shown, above=_ABOVE_PLAYER + 52)
        return
    request = player([references.load(each) for each in shown], above=_ABOVE_PLAYER, in_address=True, forks=True)
    if request:
        go("Be the model", {"run": shown[request.pane], "fork": str(request.question)})


def _gallery(kind: str, shown: Sequence[str]) -> None:
    """A select box would load twenty scripts ahead of the player's. A new key for new runs closes the gallery."""
    with st.popover("Examples", icon=":material/grid_view:", key=f"examples {shown}"), st.container(key="examples"):
        for example in examples(kind):
            with st.container(gap=None):
                st.button(plain(example.title), type="tertiary", on_click=show_instead, args=(example.runs,))
                st.caption(plain(example.note))


def _about(kind: str, shown: Sequence[str], first: Run) -> str:
    """In Markdown, what to look for in an example, or else what the task is."""
    for example in examples(kind):
        if list(example.runs) == list(shown):
            return f"**{plain(example.title)}** · {plain(example.note)}"
    task = first.header.task
    parts = [f"{task.domain}, task {task.id}", task.difficulty if first.finished else "", task.source]
    return plain(" · ".join(filter(None, parts)))
