"""Replies of the right form and no meaning. They lead a run through its edited prompts, and are never stored."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import product
from typing import Any

from htp_core.runs import Form, Menu, Question, Unreadable, problem_with
from htp_core.runs.events.common import RULES, Answered

_ANY_LIBRARY = "[Plan] -> [one][two]"
_MOST_PICKS = 3


class StandIn:
    """The rules' reply where there is one, or else what a student could click or type. With none, the run pauses."""

    who = RULES
    concurrency = 1

    def __init__(self, plans: Sequence[str] = ()) -> None:
        self._texts = ["1", *plans, _ANY_LIBRARY]

    def answer(self, question: Question[Any], prompt: str) -> Answered | None:
        reply = next((each for each in self._replies(question) if not problem_with(question, each)), None)
        return None if reply is None else Answered(question=question.id, by=RULES, reply=reply)

    def _replies(self, question: Question[Any]) -> Iterator[str]:
        if question.by_rules:
            yield question.by_rules()
        if question.menu:
            yield from _clicked(question.menu())
        if question.form:
            yield from self._typed(question.form())
        yield from self._texts

    def _typed(self, form: Form) -> Iterator[str]:
        """It ticks a box where it can, since a tick usually ends a search."""
        ticks = [at for at, blank in enumerate(form.blanks) if blank.kind == "tick"]
        blanks = range(len(form.blanks))
        for text, ticked, filled in product(self._texts, [*ticks[:1], None], [len(blanks), 1]):
            with suppress(Unreadable):
                yield form.reply(["yes" * (at == ticked) if at in ticks else text * (at < filled) for at in blanks])


def _clicked(menu: Menu[str]) -> Iterator[str]:
    picks: list[str] = []
    while len(picks) < max(_MOST_PICKS, menu.least) and (options := menu.options(picks)):
        picks.append(options[0])
    with suppress(Unreadable):
        yield menu.reply(picks or ["one"] * bool(menu.own))
