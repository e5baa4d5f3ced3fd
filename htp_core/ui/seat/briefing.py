"""What the person at the seat needs to know besides the question: the task, and how things stand."""

import html
import re
from collections.abc import Sequence

import streamlit as st

from htp_core.domains import DOMAINS
from htp_core.runs import Form, Paused, Run
from htp_core.runs.events.episodes import AttemptFailed, Began, Planned
from htp_core.runs.events.pictures import BlocksPicture
from htp_core.runs.events.planning import Rooted, Solved
from htp_core.ui.text import plain
from htp_core.views.hypertree.builder import StoryBuilder
from htp_core.views.payload import task_text


def show_state(run: Run, paused: Paused, picks: Sequence[str]) -> None:
    """What the picture beside the seat does not show, and the next click depends on."""
    if began := run.last(Began):
        _brief_episode(run, began)
    elif paused.question.kind == "solve" and (domain := DOMAINS.get(run.header.task.domain)) and domain.draws_steps:
        _draw_blocks(run, picks)


def show_background(run: Run, form: Form | None) -> None:
    if form and form.background:
        st.expander("What you have to go on").text(form.background)
    if not run.last(Began):
        st.expander("The task in words", expanded=True).text(task_text(run))


def heading(run: Run, paused: Paused) -> str:
    """Two hyperchains may ask the same thing, so the question says which one it is about."""
    names, chain = _chain_names(run), (paused.question.focus or {}).get("chain")
    within = f" ({names[chain]})" if len(names) > 1 and chain in names else ""
    return f"Question {paused.number}{within}: {paused.question.title}"


def option_names(run: Run, paused: Paused) -> dict[str, str]:
    """A prompt numbers the candidates in their order of creation, and the picture has letters for them."""
    if paused.question.kind not in ("prune", "decide"):
        return {}
    return {f"{number}.": f"{name.split()[-1]}:" for number, name in enumerate(_chain_names(run).values(), 1)}


def _chain_names(run: Run) -> dict[int, str]:
    if not run.last(Rooted):
        return {}
    builder = StoryBuilder(run)
    noun = "hyperchain" if builder.divides else "path"
    return {chain: f"{noun} {builder.growth.chains[chain].name}" for chain in sorted(builder.growth.live)}


def _brief_episode(run: Run, began: Began) -> None:
    costs = "" if run.api_calls else " Each plan costs a call, and a rejected action is a failed attempt."
    st.markdown(f"**Goal: {plain(began.goal)}.**{costs}")
    latest = next((event for event in reversed(run.events) if isinstance(event, Planned | AttemptFailed)), None)
    if isinstance(latest, AttemptFailed):
        st.markdown(f":red[**✕ Attempt {latest.attempt} failed.**] {plain(latest.reason)}")


def _draw_blocks(run: Run, picks: Sequence[str]) -> None:
    """The table after the actions that were worked out so far, and those just clicked."""
    done = [step.label for solved in run.all(Solved) for part in solved.grown for step in part.steps]
    picture = DOMAINS[run.header.task.domain].check(run.header.task, "\n".join([*done, *picks])).picture
    if isinstance(picture, BlocksPicture):
        frame = picture.frames[-1]
        towers = "".join(f"<div>{''.join(map(_block, reversed(tower)))}</div>" for tower in frame.towers)
        hand = f"<p>In the hand:{_block(frame.held) if frame.held else ' nothing'}</p>"
        st.html(f'<div class="table-top"><section>{towers}</section>{hand}</div>')


def _block(name: str) -> str:
    colour = name if re.fullmatch("[a-z]+", name) else "gray"
    return f'<b style="border-left-color: {colour}">{html.escape(name)}</b>'
