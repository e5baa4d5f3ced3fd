"""TravelPlanner in sole-planning mode: the knowledge is given, and the plan must meet 13 constraints."""

from htp_core.domains.domain import Benchmark, Domain
from htp_core.domains.travel.checker import check_plan
from htp_core.domains.travel.generator import SIZES, generate_task
from htp_core.domains.travel.planner import TravelPlanner
from htp_core.domains.travel.scoring import score_plans
from htp_core.domains.travel.tasks import load_tasks

TRAVEL = Domain(
    title="TravelPlanner",
    about="Plan a trip day by day, with journeys, stays, meals and sights that fit a budget and the party's wishes.",
    planner=TravelPlanner,
    check=check_plan,
    benchmark=Benchmark(generate=generate_task, sizes=SIZES, size_unit="days", load=load_tasks, score=score_plans),
)
