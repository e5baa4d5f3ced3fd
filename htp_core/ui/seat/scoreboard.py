"""A finished run beside what the rule-based strategies make of the same task."""

from contextlib import suppress

import streamlit as st

from htp_core.analysis.measures import FAILED, HEADINGS
from htp_core.analysis.verdicts import as_shown_by_its_steps
from htp_core.classroom import quotas
from htp_core.errors import InputError, RunStopped
from htp_core.models.rules import Rules
from htp_core.runs import KINDS, Header, Run, engine, new_header
from htp_core.runs.events.common import RULES
from htp_core.runs.replay import drive
from htp_core.ui.page import link
from htp_core.ui.player import player
from htp_core.ui.seat.desk import desk
from htp_core.ui.text import plain
from htp_core.ui.workspace import visitor

_RESULT = {"solved": "✓\u00a0solved", "failed": "✕\u00a0failed", "unchecked": "unchecked"}
_IMPORTED = "This run was imported. Rules cannot play its task, and its answers cannot be changed."


def show_scoreboard(run: Run, reference: str) -> None:
    run, dispute = as_shown_by_its_steps(run)
    why_alone = _IMPORTED if run.header.imported else quotas.why_no_engine(visitor(), run.header.task.domain)
    others: dict[str, Run] = {}
    if not why_alone:
        quotas.check_work(visitor(), run.header)
        with st.spinner("The rules are playing the same task"):
            others = {other.header.settings.pane_title: other for other in _others(run.header.key, run.header)}
    stage, table = desk()
    with table, st.container(key="scores"):
        st.subheader("How you did")
        st.markdown(plain(run.finished.reason if run.finished else ""))
        if dispute:
            st.warning(plain(dispute))
        rows = [_row("**Your run**", run)]
        st.table(rows + [_row(plain(title), other) for title, other in others.items()], border="horizontal")
        if others:
            st.caption(
                plain(f"Your run was answered by: {run.answered_by}. The others are rule-based, on the same task.")
            )
            beside = st.selectbox("Replay beside yours", others, filter_mode=None)
        if why_alone:
            st.caption(plain(why_alone))
        label = f":blue[**Replay it{'' if why_alone else ', and change an answer'} →**]"
        link(KINDS[run.header.settings.kind].page, label, {"run": reference})
    with stage:
        player([run, others[beside]] if others else [run], follow=True, side=False, key="standing")


@st.cache_resource(max_entries=64, show_spinner=False)
def _others(key: str, _header: Header) -> list[Run]:
    runs = []
    for settings in _header.settings.yardsticks():
        with suppress(InputError):  # not every problem has rule-based answers
            outcome = drive(Run(new_header(_header.task, settings, RULES, _header.seed), ()), engine, Rules())
            if outcome.stopped:  # an engine's fault must not be cached, or pass for a result
                raise RunStopped(outcome.stopped)
            runs.append(outcome.run)
    return runs


def _row(name: str, run: Run) -> dict[str, object]:
    row: dict[str, object] = {
        "Who": name,
        "Result": _RESULT.get(run.status, run.status),
        "Calls": _known(run.api_calls),
    }
    failed = KINDS[run.header.settings.kind].figures(run).get(FAILED)
    return row if failed is None else row | {HEADINGS[FAILED]: failed}


def _known(count: int | None) -> int | str:
    return "unknown" if count is None else count
