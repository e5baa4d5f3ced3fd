"""The samples and the visitor's own runs: filter, open, upload, download, export."""

import streamlit as st

from htp_core.phrases import counted
from htp_core.ui import run_list
from htp_core.ui.page import page
from htp_core.ui.results.sources import visible_results

with page("Runs"):
    toolbar = st.container(horizontal=True, vertical_alignment="center", wrap=False)
    filters = toolbar.container(horizontal=True, wrap=False)
    with toolbar:
        run_list.offer_upload()  # before the folders are read, so that an upload is in the list at once
    listing = visible_results()
    with filters:
        rows = run_list.filtered(listing.rows)
    run_list.show_rows(rows, listing.rows)
    if listing.problems:
        with st.expander(f"{counted(len(listing.problems), 'file')} could not be read", icon=":material/warning:"):
            st.text("\n".join(message for _, message in listing.problems[:100]))
