"""HTP against baselines, ablations and pruning settings, beside the paper's figures."""

from htp_core.ui.benchmarks import screen
from htp_core.ui.page import page

with page("Benchmarks"):
    screen.show()
