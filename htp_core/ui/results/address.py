"""A page's choices live in its address, so that a reload, a pasted link and Back all show the same thing.

A widget only shows what the address holds, and writes to it. A value is looked up among what the page offers, and is
never used as a path.
"""

import math
from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any

import streamlit as st

from htp_core.ui.text import plain

Changes = Mapping[str, str | Sequence[str] | None]
"""By name. An empty value takes the name out of the address."""

_QUOTED_LETTERS = 80
_DEAREST = 1e9


class Address:
    def __init__(self, page: str, levels: Sequence[Sequence[str]], lasting: Collection[str] = ()) -> None:
        """`levels` has every name. A change clears the names of all later levels, except the `lasting` ones."""
        self._levels, self._lasting, self._memory = levels, lasting, f"address of {page}"
        self._names = [name for level in levels for name in level]
        self._missing: set[str] = set()
        self._notices = st.container(key="notices")
        # Streamlit forgets a page's widgets when the user leaves it. The menu's link back has a bare address.
        returning = "view" not in st.session_state and not any(name in st.query_params for name in self._names)
        if returning and (earlier := st.session_state.get(self._memory)):
            st.query_params.from_dict(earlier)
        self._values = {name: st.query_params.get_all(name) for name in self._names if name in st.query_params}
        st.session_state[self._memory] = self._values

    @property
    def is_bare(self) -> bool:
        return not self._values

    def assume(self, name: str, value: str) -> None:
        """What the address means if it lacks the name. The next change writes it out, so that it stays."""
        self._values.setdefault(name, [value])

    def get(self, name: str) -> str:
        return self._values.get(name, [""])[-1]

    def one(
        self, name: str, noun: str, options: Collection[str], usual: str | None = None, known: Collection[str] = ()
    ) -> str:
        """The option that the address names, or else `usual` or the first.

        The page says so if the address names what is neither an option nor `known` from another tab.
        """
        if (wanted := self.get(name)) in options:
            return wanted
        if wanted and wanted not in known:
            self._report(name, noun, wanted)
        return next(iter(options), "") if usual is None else usual

    def several(self, name: str, noun: str, options: Collection[str], most: int) -> list[str]:
        wanted = list(dict.fromkeys(filter(None, self._values.get(name, []))))
        if missing := [each for each in wanted if each not in options]:
            self._warn(noun, ", ".join(missing))
        found = [each for each in wanted if each in options]
        if len(found) > most:
            self._notices.warning(f"The address names more than fit, so the page shows the first {most}.")
        return found[:most]

    def price(self, name: str) -> float | None:
        if not (text := self.get(name)):
            return None
        try:
            price = float(text)
        except ValueError:
            price = math.nan
        if 0 <= price <= _DEAREST:
            return price
        self._missing.add(name)
        quoted = plain(text[:_QUOTED_LETTERS])
        self._notices.warning(f"The price “{quoted}” in the address is not a number from 0 to {_DEAREST:,.0f}.")
        return None

    def change(self, changes: Changes) -> None:
        """For a callback. It builds on the last address that was written, which a quick user's browser may lack yet."""
        first = min(at for at, level in enumerate(self._levels) if any(name in changes for name in level))
        cleared = {name for level in self._levels[first + 1 :] for name in level if name not in self._lasting}
        kept = {
            name: held for name, held in st.session_state[self._memory].items() if name not in cleared | self._missing
        }
        self._write(kept | dict(changes))

    def widget(self, key: str, value: object, changes: Callable[[Any], Changes] | None = None) -> dict[str, Any]:
        """The arguments that make a widget show `value`, and write a new one under `key` or as `changes` says."""

        def write() -> None:
            new = st.session_state[key]
            self.change(changes(new) if changes else {key: new})

        st.session_state[key] = value
        return {"key": key, "on_change": write}

    def select(
        self,
        label: str,
        key: str,
        titles: Mapping[str, str],
        value: str | None,
        changes: Callable[[str], Changes] | None = None,
        **options: Any,
    ) -> None:
        """A select box of names. The browser tells its choice by the title, so equal titles are numbered."""
        seen: Counter[str] = Counter()
        distinct = {}
        for name, title in titles.items():
            seen[title] += 1
            distinct[name] = title + f" ({seen[title]})" * (seen[title] > 1)
        shown = self.widget(key, value or None, changes)
        st.selectbox(label, list(distinct), 0 if value else None, distinct.__getitem__, **shown, **options)

    def price_input(self, label: str, key: str, price: float | None, **options: Any) -> None:
        shown = self.widget(key, price, lambda new: {key: None if new is None else repr(new).removesuffix(".0")})
        st.number_input(label, 0.0, _DEAREST, format="%g", **shown, **options)

    def _write(self, values: Changes) -> None:
        held = {
            name: [value] if isinstance(value, str) else value for name in self._names if (value := values.get(name))
        }
        st.session_state[self._memory] = held
        st.query_params.from_dict(held)

    def _report(self, name: str, noun: str, wanted: str) -> None:
        self._missing.add(name)
        self._warn(noun, wanted)

    def _warn(self, noun: str, wanted: str) -> None:
        quoted = plain(wanted[:_QUOTED_LETTERS])
        self._notices.warning(f"The address names {noun} that is not here: “{quoted}”. The page is shown without it.")
