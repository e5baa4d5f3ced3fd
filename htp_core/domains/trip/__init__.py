"""Trip Planning, from the Natural Plan benchmark."""

from htp_core.domains.domain import Benchmark, Domain
from htp_core.domains.trip.answers import TripAnswers
from htp_core.domains.trip.briefing import briefing
from htp_core.domains.trip.checker import check
from htp_core.domains.trip.faults import fault_kinds
from htp_core.domains.trip.generator import SIZES, generate
from htp_core.domains.trip.guidance import TripGuidance
from htp_core.domains.trip.menus import TripMenus
from htp_core.domains.trip.natural_plan import load, score
from htp_core.domains.trip.outline import Reader
from htp_core.domains.trip.picture import draw_task
from htp_core.domains.trip.problem import read_trip
from htp_core.methods.briefing import Support
from htp_core.methods.feedback import Checker
from htp_core.runs import Task

_NOTE = (
    "Success is the official scorer's match with the answer key, which depends on the wording too. "
    "Without a key, as in generated tasks, any valid plan counts."
)


def _supports(task: Task, aids: bool = False) -> list[Support]:
    reader = Reader(read_trip(task.query, f"Task {task.id}"))
    return [TripGuidance(reader), TripAnswers(reader), TripMenus(reader)]


TRIP = Domain(
    title="Trip Planning",
    about="Fit a stay in each city into one calendar, keeping every appointment and taking only direct flights.",
    briefing=briefing,
    check=check,
    supports=_supports,
    prompts=(__name__,),
    benchmark=Benchmark(
        generate, SIZES, "cities", load, score, shares={"meets_constraints": "Meets the constraints"}, note=_NOTE
    ),
    primer="The day of a flight counts for both cities.",
    fault_kinds=fault_kinds,
    draw_task=draw_task,
    feedback=lambda task: Checker(lambda plan: check(task, plan).verdict),
)
