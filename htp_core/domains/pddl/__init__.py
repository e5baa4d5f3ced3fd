"""Any typed STRIPS domain, from the user's own PDDL files."""

from htp_core.domains.domain import Benchmark, Domain, Drafting
from htp_core.domains.pddl.briefing import briefing
from htp_core.domains.pddl.checker import check, fault_kinds, feedback
from htp_core.domains.pddl.guidance import PddlGuidance, draft_question
from htp_core.domains.pddl.scoring import score
from htp_core.domains.pddl.tasks import domain_alone, load, problem_first

PDDL = Domain(
    title="PDDL",
    about="Bring a PDDL domain and its problems. Each plan is carried out action by action.",
    briefing=briefing,
    check=check,
    supports=lambda task, aids: [PddlGuidance(task)],
    prompts=(__name__,),
    drafting=Drafting(domain_alone, draft_question),
    benchmark=Benchmark(generate=None, sizes=range(0), size_unit="objects", load=load, score=score, takes_domain=True),
    shown_task=problem_first,
    fault_kinds=fault_kinds,
    feedback=feedback,
)
