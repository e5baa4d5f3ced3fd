"""A problem of the user's own: the query, the knowledge, and the rule editor."""

from dataclasses import dataclass

import streamlit as st

from htp_core.classroom import lending, quotas
from htp_core.domains.custom import read_knowledge
from htp_core.domains.custom.drafting import draft_question
from htp_core.domains.custom.examples import EXAMPLES
from htp_core.domains.custom.knowledge import KnowledgeBase
from htp_core.errors import InputError
from htp_core.files import decode, unpack
from htp_core.methods.htp import NotationError, parse_library, review
from htp_core.models.choice import ModelChoice
from htp_core.models.manual import Manual
from htp_core.runs import Answerer, Question, Unreadable
from htp_core.runs.events.common import Answered
from htp_core.ui.page import reporting
from htp_core.ui.text import plain
from htp_core.ui.workspace import visitor

_BLANK = "A blank page"


@dataclass(frozen=True)
class Problem:
    query: str
    knowledge: list[tuple[str, str]]


def describe_problem() -> Problem:
    start = st.selectbox("Start from", [*EXAMPLES, _BLANK], key="own_start", on_change=_fill, persist_state="session")
    if "own_query" not in st.session_state:
        _fill()
    query = st.text_area("What should be planned?", key="own_query", height=130, persist_state="session")
    uploads = st.file_uploader(
        "Knowledge: text, Markdown, CSV or JSON",
        accept_multiple_files=True,
        max_upload_size=quotas.upload_megabytes(visitor()),
    )
    for upload in uploads:
        unpack(upload.getvalue(), upload.name, quotas.unpacked_bytes(visitor()))
    knowledge = [read_knowledge(upload.getvalue(), upload.name) for upload in uploads]
    if not knowledge and start in EXAMPLES:
        knowledge = list(EXAMPLES[start].knowledge)
        st.caption(plain(f"Until you add your own, the example's is used: {', '.join(name for name, _ in knowledge)}."))
    return Problem(query, knowledge)


def edit_rules(problem: Problem, choice: ModelChoice | None) -> str | None:
    """The library's text, or None if it is left empty for the answerer to draft."""
    if "own_draft" in st.session_state:
        st.session_state.own_rules = st.session_state.pop("own_draft")
    text = st.text_area(
        "The rule library",
        key="own_rules",
        height=290,
        persist_state="session",
        placeholder="[Plan] -> [First part][Second part]\n[First part] -> {{[Step for {{Topic}}]}}",
        help="One rule a line. Children side by side must all be done; two rules for one node are alternatives. "
        "`{{Name}}` in a node is a placeholder, and `{{ }}` around children means any number of them.",
    )
    with st.container(horizontal=True):
        with st.popover("Have a model draft it"), st.container(width=520), reporting():
            _offer_draft(problem, choice)
        with st.popover("Load a file"), reporting():
            _offer_file()
    if not text.strip():
        st.info("With no rules, the run's first question asks for them.")
        return None
    _review(text)
    return text


def _fill() -> None:
    example = EXAMPLES.get(st.session_state.own_start)
    st.session_state.update(own_query=example.query if example else "", own_rules=example.rules if example else "")


def _review(text: str) -> None:
    try:
        library = parse_library(text)
    except NotationError as error:
        st.error(plain(f"Line {error.line}: {error.cause}"))
        lines = list(enumerate(text.splitlines(), 1))[max(error.line - 3, 0) : error.line + 2]
        marked = (f"{'▶' if number == error.line else ' '} {number:>3}  {line[:300]}" for number, line in lines)
        st.code("\n".join(marked), language=None)
        return
    for warning in review.warnings(library)[:10]:
        st.warning(plain(f"Line {warning.line}: {warning.text}"))
    st.caption("What these rules unfold into:")
    st.code(review.preview(library), language=None, height=170)


def _offer_file() -> None:
    upload = st.file_uploader("A rule library", max_upload_size=1)
    if upload and st.button("Replace the rules with it"):
        _use(decode(upload.getvalue(), upload.name))


def _offer_draft(problem: Problem, choice: ModelChoice | None) -> None:
    if not problem.query.strip():
        raise InputError("First say what should be planned.")
    question = draft_question(problem.query, KnowledgeBase(problem.knowledge))
    if choice and choice.is_model:
        if st.button(plain(f"Ask {choice.model} (one call)"), type="primary"):
            _draft(question, lending.answerer(visitor(), choice))
        return
    st.caption("Choose a model under “Who answers”, or carry this prompt to any chat assistant.")
    st.code(question.prompt, language=None, wrap_lines=True, height=140)
    reply = st.text_area("Its reply", height=100)
    if st.button("Put it in the editor", type="primary"):
        _draft(question, Manual(reply=reply))


def _draft(question: Question[str], answerer: Answerer) -> None:
    with st.spinner("Drafting"):
        answer = answerer.answer(question, question.prompt)
    assert isinstance(answer, Answered)
    try:
        _use(question.parse(answer.reply))
    except Unreadable as error:
        if not answer.reply.strip():
            raise InputError(answer.problem or str(error)) from error
        _use(answer.reply)  # the editor points to what is wrong with it


def _use(text: str) -> None:
    st.session_state.own_draft = text
    st.rerun()
