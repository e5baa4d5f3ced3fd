"""What has been clicked so far towards one answer."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import streamlit as st

from htp_core.runs import Menu, Paused, Run, fingerprint

LONGEST_WRITTEN = 2000


@dataclass(frozen=True)
class Picks:
    """The picks as one drawing of the page shows them. A click on an outdated drawing changes nothing."""

    key: str
    """It differs from question to question, and from try to try."""
    asked: str
    """What the address calls the question. Unlike the key, it outlasts a reload."""
    menu: Menu[str] | None
    made: tuple[str, ...]

    @classmethod
    def at(cls, run: Run, paused: Paused) -> Self:
        """Those of this session, or after a reload those of the address."""
        question = paused.question
        key = f"{run.header.id} {paused.number} {run.api_calls}"
        asked = fingerprint([run.header.task.query, question.id, question.facts])[:8]
        picks = cls(key, asked, question.menu() if question.menu else None, ())
        held_for, held = st.session_state.get("picks", (None, ()))
        if held_for == key:
            return cls(key, asked, picks.menu, held)
        for pick in st.query_params.get_all("pick") if st.query_params.get("asked") == asked else ():
            if not picks.allows(pick):
                break
            picks = cls(key, asked, picks.menu, (*picks.made, pick))
        st.session_state.picks = (key, picks.made)
        return picks

    @cached_property
    def options(self) -> Sequence[str]:
        return self.menu.options(self.made) if self.menu else ()

    @property
    def targets(self) -> Mapping[str, str]:
        return self.menu.targets(self.made) if self.menu else {}

    @property
    def may_write(self) -> bool:
        return bool(self.menu and self.menu.own and (self.menu.most is None or len(self.made) < self.menu.most))

    @property
    def is_one_click(self) -> bool:
        """Whether a single click was the whole answer, so that there is no need to send it."""
        return bool(self.menu and len(self.made) == 1 and not self.options and self.made[0] in self.menu.options([]))

    @property
    def in_address(self) -> dict[str, Sequence[str]]:
        kept = () if self.is_one_click else self.made
        return {"asked": [self.asked] if kept else [], "pick": kept}

    def allows(self, pick: str) -> bool:
        return pick in self.options or (self.may_write and 0 < len(pick) <= LONGEST_WRITTEN and pick not in self.made)

    def add(self, pick: str) -> None:
        if self.allows(pick):
            self._become((*self.made, pick))
        else:
            st.toast("That is in your answer already." if pick in self.made else "That is not on offer now.")

    def undo(self) -> None:
        self._become(self.made[:-1])

    def _become(self, made: tuple[str, ...]) -> None:
        if st.session_state.picks in ((self.key, self.made), (self.key, made)):
            st.session_state.picks = (self.key, made)
        else:
            st.toast("The page was still changing, so your last click was left out.")
