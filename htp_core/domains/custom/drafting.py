"""Having the model draft a rule library."""

import re

from htp_core.domains.custom.knowledge import KnowledgeBase
from htp_core.methods.htp import NotationError, parse_library
from htp_core.runs import Blank, Form, Question, Unreadable, fingerprint, render

_KNOWLEDGE_SHOWN = 3_000
_HOW_TO_WRITE = """Start at [Plan]. Two rules for the same node are alternatives. For example:
[Plan] -> [Venue][Food]
[Venue] -> [shortlist halls][book one]
[Venue] -> [clear the garden][hire a tent]"""
_FENCED = re.compile(r"^[ \t]*```[^\n]*\n(.*?)^[ \t]*```", re.S | re.M)
_ARROW = re.compile(r"\]\s*(?:[-–—=]+>|→|⟶)")
_NOTATION = re.compile(
    r"\s*(?:\d+[.)]|[-*•])?\s*(?:\[|\{\{)|[#*\s]*(?:rules|divisible nodes|leaf nodes)[*\s]*(?::|$)", re.I
)


def draft_question(query: str, knowledge: KnowledgeBase) -> Question[str]:
    """Its answer is the text of a library that parses."""
    known = knowledge.narrowed(query, "", _KNOWLEDGE_SHOWN).text
    return Question(
        id="library",
        kind="draft",
        title="Which rules should divide this problem?",
        facts=[query, fingerprint([list(file) for file in knowledge.files])],
        prompt=render(__package__, "htp/draft", query=query, knowledge=known),
        parse=read_draft,
        form=lambda: Form(_HOW_TO_WRITE, [Blank("The rules, one a line")], lambda texts: texts[0], known),
    )


def read_draft(reply: str) -> str:
    """The library, without the fence or the prose around it."""
    fenced = [block for block in _FENCED.findall(reply) if _ARROW.search(block)]
    lines = (line.replace("`", "") for line in (fenced[-1] if fenced else reply).splitlines())
    text = "\n".join(
        line.rstrip() for line in lines if _NOTATION.match(line) or _ARROW.search(line) or not line.strip()
    ).strip()
    try:
        parse_library(text, "The library")
    except NotationError as error:
        line = "".join(text.splitlines()[error.line - 1 : error.line])
        raise Unreadable(
            f'In the line "{line[:80]}", {error.cause}' if line else f"In the reply, {error.cause}"
        ) from error
    return text + "\n"
