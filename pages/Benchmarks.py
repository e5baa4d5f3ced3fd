"""Models against each other and why they fail, and HTP against its baselines, ablations and pruning settings."""

from htp_core.ui.benchmarks import screen
from htp_core.ui.page import page

with page("Benchmarks"):
    screen.show()
