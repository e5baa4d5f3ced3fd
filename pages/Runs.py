"""The samples and the visitor's own runs: filter, open, upload, import, download, export."""

import streamlit as st

from htp_core.ui.choices import choices_in_address
from htp_core.ui.effort import page_work
from htp_core.ui.page import page
from htp_core.ui.results.sources import visible_results
from htp_core.ui.run_list import table, ticks, uploads
from htp_core.ui.run_list.entries import entries_of
from htp_core.ui.run_list.unreadable import show_unreadable

with page("Runs"), page_work(), choices_in_address():
    st.html(table.STYLES)
    with st.container(key="run_toolbar"):
        filters = st.container(key="run_filters")
        with st.container(key="run_sources", horizontal=True, gap="xsmall", wrap=False):
            uploads.offer_upload()  # before the folders are read, so that an upload is in the list at once
            uploads.offer_public_sets()
    listing = visible_results()
    entries = entries_of(listing.rows)
    with filters:
        passed, setting = table.filtered(entries)
    in_view = table.show_table(passed, setting)
    show_unreadable(listing.problems)
    ticks.show_actions(entries, passed, in_view)
