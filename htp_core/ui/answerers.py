"""Choosing who answers."""

import os
from contextlib import suppress
from typing import Any

import streamlit as st

from htp_core.classroom import lending
from htp_core.errors import InputError
from htp_core.experiments import launch
from htp_core.models import addresses
from htp_core.models.choice import LONGEST_TIMEOUT, MODEL_CALLS, TIMEOUT, ModelChoice, recorded_address
from htp_core.runs import Run
from htp_core.runs.events.common import Who
from htp_core.runs.split import split_in_words
from htp_core.ui import workspace
from htp_core.ui.choices import one_of
from htp_core.ui.drafts import draft
from htp_core.ui.text import plain

_MOST_TOKENS = 10_000_000
STUDENT = "a student"
RULES, ME, MODEL = "Rules", "Me", "A model"
_BLANK_MODEL = {"name": "", "server": "", "calls": MODEL_CALLS, "timeout": TIMEOUT, "temperature": None, "tokens": None}
"""The fields that outlast a reload. The key is not one of them."""
_ABOUT = {
    RULES: "Rule-based code. No key, no network, and never passed off as a model.",
    ME: "You answer by clicking, or carry each prompt to a chat assistant.",
    MODEL: "Any OpenAI-compatible server.",
}


def choose_answerer(
    label: str, key: str, rules: bool = True, default: str = RULES, run: Run | None = None, in_address: bool = False
) -> ModelChoice | None:
    """None while a model's name is missing. For going on with a `run`, the form starts from that run's model."""
    has_model = not workspace.is_classroom() or lending.lent_model() is not None
    kinds = [kind for kind, offered in ((RULES, rules), (ME, True), (MODEL, has_model)) if offered]
    start = default if default in kinds else kinds[0]
    kept: dict[str, Any] = {"default": start, "key": f"{key} {kinds}"}
    if in_address:
        kept = one_of("answerer", kinds, start, scope=label)
    kind = st.segmented_control(label, kinds, required=True, help=_help(kinds), **kept)
    if run and run.header.settings.model_for and not run.finished:
        split, own = split_in_words(run.header.settings.model_for), run.header.answerer.label
        st.caption(plain(f"If {own} goes on, the run stays split: {split}. Anyone else answers every question."))
    if kind == MODEL:
        return _lent() if workspace.is_classroom() else _own_model(run)
    return ModelChoice("rules" if kind == RULES else "manual", answered_by=visitor_name())


def ask_name() -> None:
    st.text_input(
        "Who is answering?",
        key="visitor_name",
        max_chars=60,
        placeholder=workspace.visitor().name or STUDENT,
        persist_state="session",
        help="Each answer records who gave it. If you paste a chat assistant's replies, give its name.",
    )


def visitor_name() -> str:
    return str(st.session_state.get("visitor_name") or "").strip() or workspace.visitor().name or STUDENT


def _help(kinds: list[str]) -> str:
    return "\n\n".join(f"**{kind}:** {_ABOUT[kind]}" for kind in kinds)


def _lent() -> ModelChoice | None:
    lent = lending.lent_model()
    if lent:
        st.caption(plain(f"Your teacher lends {lent.model}. The class has {lending.lent_calls_left()} calls left."))
    return lent


def _own_model(run: Run | None) -> ModelChoice | None:
    """Each run has a form of its own, so that nothing typed for one is sent for another."""
    form = f"model {run.header.id}" if run else "model"
    start = _BLANK_MODEL | (_of(run) if run else {})
    for field, value in start.items():
        if run:
            st.session_state.setdefault(f"{form}_{field}", value)
        else:
            draft(f"{form}_{field}", value)
    left, right = st.columns(2, wrap=False)
    name = left.text_input("Model", key=f"{form}_name", placeholder="its name on the server", persist_state="session")
    key = right.text_input(
        "Key",
        key=f"{form}_key",
        type="password",
        autocomplete="off",
        placeholder="OPENAI_API_KEY" if os.environ.get("OPENAI_API_KEY") else "none for a local server",
        persist_state="session",
        help="It is never stored, so type it again after a reload. "
        "The environment's key goes only to the server that it was set for.",
    )
    address = st.text_input(
        "Server",
        key=f"{form}_server",
        placeholder="OPENAI_BASE_URL" if os.environ.get("OPENAI_BASE_URL") else "OpenAI, or http://localhost:11434/v1",
        persist_state="session",
    )
    if run and address and address == start.get("server") and address != st.session_state.get("model_server"):
        _warn_if_foreign(address)
    left, right = st.columns(2, wrap=False)
    temperature = left.number_input(
        "Temperature",
        0.0,
        2.0,
        None,
        0.1,
        placeholder="the server's",
        key=f"{form}_temperature",
        persist_state="session",
    )
    calls = right.number_input(
        "Most calls",
        1,
        100_000,
        key=f"{form}_calls",
        persist_state="session",
        help="The run stops after this many new calls, and can be resumed.",
    )
    left, right = st.columns(2, wrap=False)
    tokens = left.number_input(
        "Max tokens",
        1,
        _MOST_TOKENS,
        None,
        placeholder="8192",
        key=f"{form}_tokens",
        persist_state="session",
        help="The longest reply. On the command line it is `--max-tokens`.",
    )
    timeout = right.number_input(
        "Timeout in seconds",
        1,
        LONGEST_TIMEOUT,
        key=f"{form}_timeout",
        persist_state="session",
        help="How long to wait for a reply. On the command line it is `--timeout`.",
    )
    if not name.strip():
        return None
    return ModelChoice(
        name, address.strip() or None, key.strip() or None, temperature, visitor_name(), calls, tokens, timeout=timeout
    )


def _warn_if_foreign(address: str) -> None:
    try:
        recorded_address(Who(kind="model", server=address), "")
    except InputError:
        st.warning("This address comes from the run's file. Go on only if you trust it.")


def _of(run: Run) -> dict[str, object]:
    """The form's fields for a run's model. What was typed under New run is reused only for the same server."""
    if (model := launch.latest_model(run)) is None:
        return {}
    who, temperature, tokens = model
    fields: dict[str, object] = {
        "name": who.name,
        "server": who.server or "",
        "temperature": temperature if temperature is not None and 0 <= temperature <= 2 else None,
        "tokens": tokens if tokens and 0 < tokens <= _MOST_TOKENS else None,
    }
    typed = {field: st.session_state.get(f"model_{field}") for field in ("server", "key", "timeout")}
    with suppress(InputError):
        if addresses.public(typed["server"] or addresses.environment_address() or addresses.OPENAI) == who.server:
            fields |= {field: value for field, value in typed.items() if value}
    return fields
