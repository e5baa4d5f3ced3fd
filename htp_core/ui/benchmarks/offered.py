"""The results that the page offers for a benchmark: the shipped ones, the public counts, and the visitor's runs."""

import os
import shlex
import threading
from collections.abc import Hashable
from dataclasses import replace
from typing import NamedTuple

import streamlit as st
from cachetools import LRUCache, cached

from htp_core.analysis.index import Listing
from htp_core.analysis.methods import PlanSet
from htp_core.analysis.models import model_sets
from htp_core.analysis.public import REPLIES, public_set, with_imported
from htp_core.analysis.shipped import SHIPPED
from htp_core.classroom import fetches
from htp_core.domains import DOMAINS
from htp_core.domains.verdicts import OWN_DOMAIN
from htp_core.experiments.tasks import generating_domains
from htp_core.files import visible_files
from htp_core.importers.sources import DOWNLOADS
from htp_core.ui.fetching import offer_fetch
from htp_core.ui.page import link
from htp_core.ui.results.sources import Sources, set_name, sources
from htp_core.ui.workspace import visitor

PUBLIC_NAME = "public"
"""In an address."""
_KEPT = 12


class Offer(NamedTuple):
    domain: str
    source: str | None = None
    """In a domain whose tasks the user brings, each source is a benchmark of its own."""

    def within(self, listing: Listing) -> Listing:
        if self.source is None:
            return listing
        return replace(listing, rows=[row for row in listing.rows if row["source"] == self.source])


def benchmarks(listing: Listing) -> dict[str, Offer]:
    """By title: our own, those that the user brought, and those that only imported plans have."""
    ours = generating_domains()
    judged = [row for row in listing.rows if row["kind"] == "plan" and row["success"] is not None and not row["fork"]]
    brought = {
        Offer(str(row["domain"]), str(row["source"]))
        for row in judged
        if row["domain"] in DOMAINS
        and row["domain"] not in ours
        and (row["domain"] != OWN_DOMAIN or row.get("checker"))
    }
    imported = {str(row["domain"]) for row in judged if row["imported"] and row["domain"] not in DOMAINS}
    found = {DOMAINS[name].title: Offer(name) for name in ours}
    for offer in [*sorted(brought), *map(Offer, sorted(imported))]:
        title = offer.source or offer.domain
        found.setdefault(f"{title} ({offer.domain})" if title in found else title, offer)
    return found


def _rows_of(domain: str, listing: Listing) -> Hashable:
    """Equal rows give equal sets, whoever's folder they are in."""
    rows = tuple((*row, *row.values()) for row in listing.rows if row["domain"] == domain)
    return domain, rows, tuple(listing.problems)


@cached(LRUCache(_KEPT), key=_rows_of, lock=threading.Lock())
def plan_sources(domain: str, listing: Listing) -> Sources:
    """The imported plans of several models on the same tasks are one set. It is shared: do not change it."""
    found = sources("plan", domain, listing)
    imported = {name: each for name, each in found.sets.items() if each.is_imported}
    places = {each.origin: name.partition("-")[0] for name, each in imported.items()}
    joined = model_sets(list(imported.values()))
    sets: dict[str, PlanSet] = {name: each for name, each in found.sets.items() if each.origin == SHIPPED}
    if public := public_set(domain):
        sets[PUBLIC_NAME] = with_imported(public, joined)
    sets |= {name: each for name, each in found.sets.items() if name not in imported}
    return replace(found, sets=sets | {set_name(places[each.origin], each.key): each for each in joined})


def offer_runs(domain: str, methods: set[str]) -> None:
    """How to get the runs behind the counts of these methods."""
    replies = REPLIES[domain]
    st.markdown("**Watch the runs.** Only the counts are shipped, and not the replies.")
    advice, command = f"Download {replies.files}, and run:", replies.command
    if methods == {replies.fetched_method}:
        fetched = visible_files(visitor().folder / DOWNLOADS / replies.fetched_as) if replies.to_check else []
        if fetched:
            link("Runs", ":material/play_arrow: **Watch the fetched runs**", {"search": replies.fetched_method})
        if not fetched or fetches.latest(replies.fetched_as, visitor().folder):
            offer_fetch(replies.fetched_as)
        if not fetched:
            return
        advice = f"They are unchecked. To check them, download {replies.to_check}, and run:"
        command = command.replace(fetched[0].name, shlex.quote(os.path.relpath(fetched[0])))
    if visitor().in_class:
        st.markdown(f"The host can import them with `{command}`.")
    else:
        st.markdown(advice)
        st.code(command, language=None, wrap_lines=True)
