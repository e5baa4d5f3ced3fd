"""What the runs of a form will take, shown before Start."""

from collections.abc import Callable, Sequence
from contextlib import suppress

import streamlit as st

from htp_core.classroom import quotas
from htp_core.classroom.memory import SizedCache
from htp_core.errors import InputError, RunStopped
from htp_core.experiments import launch
from htp_core.experiments.estimate import Estimate, estimate
from htp_core.experiments.ranges import dollars_text, range_text
from htp_core.models.choice import ModelChoice
from htp_core.models.prices import PriceList
from htp_core.phrases import counted
from htp_core.runs import Settings, Task, new_header
from htp_core.runs.events.common import Who
from htp_core.ui.drafts import drafted
from htp_core.ui.text import plain
from htp_core.ui.workspace import visitor
from htp_core.worlds import WORLDS

_SECONDS = 1.5
"""How long all of a form's rehearsals may compute. Past that, the methods' own bounds are used."""
_HIGHEST_PRICE = 1e6
_ANY_MODEL = Who(kind="model", name="the model")

_known: SizedCache[Estimate] = SizedCache(1)


def ask_prices() -> PriceList | None:
    st.caption("Dollars for a million tokens")
    paid_in, paid_out = (
        column.number_input(
            f"Price {side}", 0.0, _HIGHEST_PRICE, None, 0.5, format="%g", **drafted(f"price {side}", None)
        )
        for column, side in zip(st.columns(2, wrap=False), ("in", "out"), strict=True)
    )
    return None if paid_in is None or paid_out is None else PriceList(paid_in, paid_out)


def estimate_of(
    task: Callable[[], Task], variants: Sequence[Settings], choice: ModelChoice | None, seed: int
) -> Estimate | None:
    """None for what cannot be started: Start says why. With no `choice`, the model has no name yet."""
    with suppress(InputError, RunStopped):
        chosen, who = task(), choice.who if choice and not choice.is_model else _ANY_MODEL
        if who != _ANY_MODEL and chosen.domain in WORLDS and WORLDS[chosen.domain].engine:
            return None  # what is free is not worth an engine's start
        made = (launch.with_sampling(new_header(chosen, each, who, seed), choice or ModelChoice()) for each in variants)
        headers = {header.key: header for header in made}
        for header in headers.values():
            quotas.check_work(visitor(), header)
        key = tuple(headers)
        return _known.get(key) or _known.put(
            key, estimate([*headers.values()], None, seconds=_SECONDS), 1_000 * len(key)
        )
    return None


def summary_of(found: Estimate, choice: ModelChoice | None) -> str:
    """One line of Markdown."""
    total, runs = found.total, counted(found.runs, "run")
    calls = range_text(total.calls)
    if not found.paid:
        noun = "answer" if choice and choice.model == "manual" else "planning call"
        return f"**Estimate:** {runs}, {calls} {noun}{'s' * (calls != '1')}, no tokens and no cost."
    dollars = f", **{plain(dollars_text(total.dollars))}**" if total.dollars else ""
    tokens = f"{range_text(total.input_tokens)} tokens in and {range_text(total.output_tokens)} out"
    return f"**Estimate:** {runs}, {calls} calls, {tokens}{dollars}."
