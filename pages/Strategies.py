"""What each strategy pays in failed attempts and in calls, over a whole set of problems."""

from htp_core.ui.page import page
from htp_core.ui.strategies import tabs

with page("Strategies"):
    tabs.show()
