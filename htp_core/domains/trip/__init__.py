"""Trip Planning, from the Natural Plan benchmark."""

from htp_core.domains.domain import Benchmark, Domain
from htp_core.domains.trip.checker import check
from htp_core.domains.trip.generator import SIZES, generate
from htp_core.domains.trip.natural_plan import load, score
from htp_core.domains.trip.planner import TripPlanner

TRIP = Domain(
    title="Trip Planning",
    about="Fit a stay in each city into one calendar, keeping every appointment and taking only direct flights.",
    planner=TripPlanner,
    check=check,
    benchmark=Benchmark(generate, SIZES, "cities", load, score),
    primer="The day of a flight counts for both cities.",
)
