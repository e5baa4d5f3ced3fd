from htp_core.ui.page import page

with page("New run"):
    pass
