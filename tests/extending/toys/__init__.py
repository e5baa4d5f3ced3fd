"""A method, a world, a strategy and a kind of run that are new to the product. Each gets only a registry line."""

from htp_core.commitment.strategies import STRATEGIES
from htp_core.methods import METHODS
from htp_core.runs import KINDS
from htp_core.worlds import WORLDS

LINES = [
    (METHODS, "best-of", "tests.extending.toys.best_of:BestOf"),
    (WORLDS, "safe", "tests.extending.toys.safe:SAFE"),
    (STRATEGIES, "short-planner", "tests.extending.toys.horizon:SHORT"),
    (KINDS, "sum", "tests.extending.toys.sums:SUMS"),
]
