"""What each strategy pays in failed attempts and in calls, over a whole set of problems."""

from htp_core.ui.page import page
from htp_core.ui.strategies.tabs import show_analyses
from htp_core.ui.strategies.toolbar import toolbar

with page("Strategies"):
    show_analyses(toolbar())
