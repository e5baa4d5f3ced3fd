"""A problem of the user's own: the query, the knowledge, and the rule editor."""

from dataclasses import dataclass

import streamlit as st

from htp_core.classroom import lending, quotas
from htp_core.domains.custom import read_knowledge
from htp_core.domains.custom.drafting import draft_question
from htp_core.domains.custom.examples import EXAMPLES, Example
from htp_core.domains.custom.knowledge import KnowledgeBase
from htp_core.errors import InputError
from htp_core.files import decode, unpack
from htp_core.methods.htp import NotationError, parse_library, review
from htp_core.models.choice import ModelChoice
from htp_core.models.manual import Manual
from htp_core.phrases import listed, shortened
from htp_core.runs import Answerer, Question, Unreadable
from htp_core.runs.events.common import Answered
from htp_core.ui.drafts import draft, drafted, held_files
from htp_core.ui.page import reporting
from htp_core.ui.text import plain
from htp_core.ui.uploaded import checked
from htp_core.ui.workspace import visitor

_BLANK = "A blank page"
_LIBRARY_MEGABYTES = 1
_MOST_WARNINGS = 10
_STARTS = {**EXAMPLES, _BLANK: Example("", "", ())}


@dataclass(frozen=True)
class Problem:
    query: str
    knowledge: list[tuple[str, str]]
    unreadable: list[str]
    """The names of the uploads that are not among the knowledge."""


def describe_problem() -> Problem:
    """An example's rules and files go with its own query only, unless the user asks for them."""
    name = draft("own_example", next(iter(_STARTS)))
    example = _STARTS[name]
    st.session_state.setdefault("own_start", name)
    wanted = st.selectbox("Start from", _STARTS, key="own_start", on_change=_start_unless_written)
    if wanted != name:
        st.warning(f"“{wanted}” would replace the query and the rules below, which hold text of yours.")
        with st.container(horizontal=True):
            st.button("Replace them", on_click=_start_from, args=(wanted,))
            st.button("Keep mine", on_click=st.session_state.update, args=({"own_start": name},))
    kept = drafted("own_query", example.query)
    query = st.text_area("What should be planned?", height=150, on_change=_follow_query, **kept)
    kept = drafted("own_borrows", False)
    if example.query and not _is_same(query, example.query):
        st.checkbox("Use the example's rules and files with my query", on_change=_follow_query, **kept)

    knowledge, unreadable = [], []
    files = held_files("Knowledge: text, Markdown, CSV or JSON", "own_files", several=True)
    for file_name, data in files.items():
        try:
            unpack(data, file_name, quotas.unpacked_bytes(visitor()))
            knowledge.append(read_knowledge(data, file_name))
        except InputError as error:
            st.error(plain(str(error)))
            unreadable.append(file_name)
    if not files and example.knowledge and _uses_example():
        knowledge = list(example.knowledge)
        st.caption(plain(f"Until you add your own, the example's is used: {', '.join(name for name, _ in knowledge)}."))
    return Problem(query, knowledge, unreadable)


def what_is_sent(problem: Problem, library: str | None) -> str:
    rules = "no rules" if library is None else "the example's rules" if _is_shipped(library, "rules") else "your rules"
    files = [shortened(name, 30) for name, _ in problem.knowledge] or ["no files"]
    return f"It sends {listed(['the query', rules, *files], 5)}."


def edit_rules(problem: Problem, choice: ModelChoice | None, are_used: bool) -> str | None:
    """The library's text, or None if it is left empty for the answerer to draft."""
    if "own_draft" in st.session_state:
        st.session_state.own_rules = st.session_state.pop("own_draft")
    text: str = st.text_area(
        "The rule library",
        height=220,
        placeholder="[Plan] -> [First part][Second part]\n[First part] -> {{[Step for {{Topic}}]}}",
        help="One rule a line. Children side by side must all be done; two rules for one node are alternatives. "
        "`{{Name}}` in a node is a placeholder, and `{{ }}` around children means any number of them.",
        **drafted("own_rules", _example().rules),
    )
    with st.container(horizontal=True):
        with st.popover("Have a model draft it"), st.container(width=520), reporting():
            _offer_draft(problem, choice)
        with st.popover("Load a file"), reporting():
            _offer_file()
    if not are_used:
        st.info("The method that is chosen uses no rules.")
        return None
    if not text.strip():
        st.info("With no rules, the run's first question asks for them.")
        return None
    _review(text)
    return text


def _example() -> Example:
    return _STARTS[st.session_state.own_example]


def _uses_example() -> bool:
    return bool(st.session_state.own_borrows) or _is_same(st.session_state.own_query, _example().query)


def _is_same(one: str, other: str) -> bool:
    return one.split() == other.split()


def _is_shipped(text: str, part: str) -> bool:
    """Whether a query or a library is empty or an example's, so that nothing is lost with it."""
    return any(_is_same(text, getattr(example, part)) for example in _STARTS.values())


def _start_unless_written() -> None:
    state = st.session_state
    if _is_shipped(state.own_query, "query") and _is_shipped(state.own_rules, "rules"):
        _start_from(state.own_start)


def _start_from(name: str) -> None:
    example = _STARTS[name]
    st.session_state.update(own_example=name, own_query=example.query, own_rules=example.rules, own_borrows=False)


def _follow_query() -> None:
    """The example's rules leave the editor with its query, and return with it. Rules that were edited stay."""
    rules = st.session_state.own_rules
    if not rules.strip() or _is_same(rules, _example().rules):
        st.session_state.own_rules = _example().rules if _uses_example() else ""


def _review(text: str) -> None:
    try:
        warnings, preview = _reviewed(text)
    except NotationError as error:
        st.error(plain(f"Line {error.line}: {error.cause}"))
        lines = list(enumerate(text.splitlines(), 1))[max(error.line - 3, 0) : error.line + 2]
        marked = (f"{'▶' if number == error.line else ' '} {number:>3}  {line[:300]}" for number, line in lines)
        st.code("\n".join(marked), language=None)
        return
    for warning in warnings:
        st.warning(plain(f"Line {warning.line}: {warning.text}"))
    st.caption("What these rules unfold into:")
    st.code(preview, language=None, height=150)


@st.cache_data(max_entries=256, ttl=3600, show_spinner="Checking the rules")
def _reviewed(text: str) -> tuple[list[review.Warning], str]:
    library = parse_library(text)
    return review.warnings(library)[:_MOST_WARNINGS], review.preview(library)


def _offer_file() -> None:
    upload = st.file_uploader("A rule library", max_upload_size=_LIBRARY_MEGABYTES)
    if upload and checked(upload, _LIBRARY_MEGABYTES) and st.button("Replace the rules with it"):
        _use(decode(upload.getvalue(), upload.name))


def _offer_draft(problem: Problem, choice: ModelChoice | None) -> None:
    if not problem.query.strip():
        raise InputError("First say what should be planned.")
    question = draft_question(problem.query, KnowledgeBase(problem.knowledge))
    if choice and choice.is_model:
        if st.button(plain(f"Ask {choice.model} (one call)"), type="primary"):
            _ask_for_draft(question, lending.answerer(visitor(), choice))
        return
    st.caption("Choose a model under “Who answers”, or carry this prompt to any chat assistant.")
    st.code(question.prompt, language=None, wrap_lines=True, height=140)
    reply = st.text_area("Its reply", height=100)
    if st.button("Put it in the editor", type="primary"):
        if not reply.strip():
            raise InputError("First paste the assistant's reply.")
        _ask_for_draft(question, Manual(reply=reply))


def _ask_for_draft(question: Question[str], answerer: Answerer) -> None:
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
