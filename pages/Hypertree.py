"""Step through planning runs, alone or side by side."""

from htp_core.ui import viewer
from htp_core.ui.page import page

with page("Hypertree"):
    viewer.show("plan")
