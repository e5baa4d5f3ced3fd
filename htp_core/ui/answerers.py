"""Choosing who answers."""

import os

import streamlit as st

from htp_core.classroom import lending
from htp_core.models.choice import MODEL_CALLS, ModelChoice
from htp_core.ui import workspace
from htp_core.ui.text import plain

STUDENT = "a student"
RULES, ME, MODEL = "Rules", "Me", "A model"
_ABOUT = {
    RULES: "Rule-based code. No key, no network, and never passed off as a model.",
    ME: "You answer by clicking, or carry each prompt to a chat assistant.",
    MODEL: "Any OpenAI-compatible server.",
}


def choose_answerer(label: str, key: str, rules: bool = True, default: str = RULES) -> ModelChoice | None:
    """None while a model's name is missing."""
    has_model = not workspace.is_classroom() or lending.lent_model() is not None
    kinds = [kind for kind, offered in ((RULES, rules), (ME, True), (MODEL, has_model)) if offered]
    start = default if default in kinds else kinds[0]
    kind = st.segmented_control(label, kinds, default=start, required=True, key=f"{key} {kinds}", help=_help(kinds))
    if kind == MODEL:
        return _lent() if workspace.is_classroom() else _own_model()
    return ModelChoice("rules" if kind == RULES else "manual", answered_by=visitor_name())


def ask_name() -> None:
    st.text_input(
        "Who is answering?",
        key="visitor_name",
        max_chars=60,
        placeholder=STUDENT,
        persist_state="session",
        help="Each answer records who gave it. If you paste a chat assistant's replies, give its name.",
    )


def visitor_name() -> str:
    return str(st.session_state.get("visitor_name") or "").strip() or STUDENT


def _help(kinds: list[str]) -> str:
    return "\n\n".join(f"**{kind}:** {_ABOUT[kind]}" for kind in kinds)


def _lent() -> ModelChoice | None:
    lent = lending.lent_model()
    if lent:
        st.caption(plain(f"Your teacher lends {lent.model}. The class has {lending.lent_calls_left()} calls left."))
    return lent


def _own_model() -> ModelChoice | None:
    left, right = st.columns(2)
    name = left.text_input("Model", key="model_name", placeholder="its name on the server", persist_state="session")
    key = right.text_input(
        "Key",
        key="model_key",
        type="password",
        autocomplete="off",
        placeholder="OPENAI_API_KEY" if os.environ.get("OPENAI_API_KEY") else "none for a local server",
        persist_state="session",
        help="It is never stored. The environment's key goes only to the server that it was set for.",
    )
    address = st.text_input(
        "Server",
        key="model_server",
        placeholder="OPENAI_BASE_URL" if os.environ.get("OPENAI_BASE_URL") else "OpenAI, or http://localhost:11434/v1",
        persist_state="session",
    )
    left, right = st.columns(2)
    temperature = left.number_input("Temperature", 0.0, 2.0, None, 0.1, placeholder="the server's", key="temperature")
    calls = right.number_input("Stop after this many calls", 1, 100_000, MODEL_CALLS, key="model_calls")
    if not name.strip():
        return None
    return ModelChoice(name, address.strip() or None, key.strip() or None, temperature, visitor_name(), calls)
