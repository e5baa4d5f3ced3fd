from htp_core.ui.page import page

with page("Be the model"):
    pass
