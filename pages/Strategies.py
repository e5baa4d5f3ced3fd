from htp_core.ui.page import page

with page("Strategies"):
    pass
