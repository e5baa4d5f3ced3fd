"""TravelPlanner: the knowledge is given, or searched for in two-stage mode, and the plan must meet 13 constraints."""

from htp_core.domains.domain import Benchmark, Domain, Leniency
from htp_core.domains.travel.answers import TravelRules
from htp_core.domains.travel.briefing import briefing
from htp_core.domains.travel.checker import check_plan
from htp_core.domains.travel.faults import fault_kinds
from htp_core.domains.travel.feedback import feedback
from htp_core.domains.travel.generator import SIZES, generate_task
from htp_core.domains.travel.guidance import TravelGuidance, understands
from htp_core.domains.travel.knowledge import Knowledge
from htp_core.domains.travel.menus import TravelMenus
from htp_core.domains.travel.sandbox import Problem
from htp_core.domains.travel.scoring import rates, score_plans, submission_line
from htp_core.domains.travel.searches import TravelSearches
from htp_core.domains.travel.tasks import load_tasks
from htp_core.methods.briefing import Support
from htp_core.runs import Task


def _supports(task: Task, aids: bool = False) -> list[Support]:
    knowledge = Knowledge(Problem.of(task), aids)
    return [TravelGuidance(knowledge), TravelRules(knowledge), TravelMenus(knowledge), TravelSearches(knowledge)]


TRAVEL = Domain(
    title="TravelPlanner",
    about="Plan a trip day by day, with journeys, stays, meals and sights that fit a budget and the party's wishes.",
    briefing=briefing,
    check=check_plan,
    supports=_supports,
    prompts=(__name__,),
    understands=understands,
    fault_kinds=fault_kinds,
    feedback=feedback,
    benchmark=Benchmark(
        generate=generate_task,
        sizes=SIZES,
        size_unit="days",
        load=load_tasks,
        score=score_plans,
        takes_database=True,
        submission=submission_line,
        rates=rates,
        note="Micro rates count constraints. Macro rates count the plans that meet all constraints of the kind.",
        leniency=Leniency("flights_assumed_valid_and_free", "with no flight table, a flight counts as valid and free"),
    ),
)
