"""A finished run beside what the rule-based strategies make of the same task."""

from contextlib import suppress

import streamlit as st

from htp_core import domains, worlds
from htp_core.commitment.figures import episode_figures
from htp_core.errors import InputError
from htp_core.experiments.engine import engine
from htp_core.models.rules import Rules
from htp_core.runs.events.common import RULES
from htp_core.runs.events.episodes import PlaySettings
from htp_core.runs.events.planning import PlanSettings
from htp_core.runs.header import Header
from htp_core.runs.replay import drive
from htp_core.runs.run import Run
from htp_core.ui import classroom
from htp_core.ui.player import player
from htp_core.ui.text import plain
from htp_core.views.payload import title_of

_STRATEGIES = ("conservative-planner", "aggressive-planner", "hybrid-fixed-planner", "guided-planner", "oracle-bfs")
_BEAMS = ((1, 1), (2, 3), (8, 8))
_RESULT = {"solved": "✓\u00a0solved", "failed": "✕\u00a0failed", "unchecked": "unchecked"}


def show_standing(run: Run) -> None:
    classroom.check_work(run.header)
    others = {title_of(other): other for other in _others(run.header.id, run.header)}
    stage, table = st.columns((13, 7))
    with table:
        st.subheader("How you did")
        st.markdown(plain(run.finished.reason if run.finished else ""))
        rows = [_row("**Your run**", run)]
        st.table(rows + [_row(plain(title), other) for title, other in others.items()], border="horizontal")
        if others:
            st.caption(
                plain(f"Your run was answered by: {run.answered_by}. The others are rule-based, on the same task.")
            )
            beside = st.selectbox("Replay beside yours", others)
    with stage:
        player([run, others[beside]] if others else [run], above=128, follow=True, side=False, key="standing")


@st.cache_resource(max_entries=64, show_spinner=False)
def _others(id: str, _header: Header) -> list[Run]:
    task, settings, headers = _header.task, _header.settings, []
    if isinstance(settings, PlaySettings):
        for strategy in _STRATEGIES:
            varied = settings.model_copy(update={"strategy": strategy})
            headers.append(worlds.episode_header(task, varied, RULES, _header.seed))
    else:
        with suppress(InputError):  # a problem of the user's own has no rule-based answers
            headers = [domains.planning_header(task, PlanSettings(width=w, branches=p), RULES) for w, p in _BEAMS]
    return [drive(Run(header, ()), engine, Rules()).run for header in headers]


def _row(name: str, run: Run) -> dict[str, object]:
    row: dict[str, object] = {"Who": name, "Result": _RESULT.get(run.status, run.status), "Calls": run.api_calls}
    return row | (
        {"Failed attempts": episode_figures(run).failed_attempts} if run.header.settings.kind == "play" else {}
    )
