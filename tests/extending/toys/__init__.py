"""A method, a world and a kind of run that the product has never heard of. A registry line is all that each gets."""

from htp_core.methods import METHODS
from htp_core.runs import KINDS
from htp_core.worlds import WORLDS

LINES = [
    (METHODS, "best-of", "tests.extending.toys.best_of:BestOf"),
    (WORLDS, "safe", "tests.extending.toys.safe:SAFE"),
    (KINDS, "sum", "tests.extending.toys.sums:SUMS"),
]
