"""A planning problem of the user's own: a query, a rule library, and knowledge. Nothing checks its plan."""

from htp_core.domains.custom.briefing import briefing
from htp_core.domains.custom.guidance import CustomGuidance
from htp_core.domains.custom.knowledge import read_knowledge
from htp_core.domains.custom.tasks import custom_task
from htp_core.domains.domain import Domain
from htp_core.runs.events.planning import Checked, Verdict

_UNCHECKED = Checked(verdict=Verdict(success=None, summary="The plan is unchecked: this problem has no checker."))

CUSTOM = Domain(
    title="Your own problem",
    about="Bring a query, rules that divide it, and any knowledge that it needs.",
    briefing=briefing,
    check=lambda task, plan: _UNCHECKED,
    supports=lambda task, aids: [CustomGuidance(task, aids)],
    prompts=(__name__,),
)
