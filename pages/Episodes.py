"""Watch strategies walk the same hidden map, under one clock."""

from htp_core.ui import viewer
from htp_core.ui.episode_picker import episode_picker
from htp_core.ui.page import page

with page("Episodes"):
    viewer.show("play", episode_picker)
