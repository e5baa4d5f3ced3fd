"""A planning problem of the user's own: a query, a rule library, and knowledge. The engine checks no plan."""

from htp_core.domains.custom.briefing import briefing
from htp_core.domains.custom.guidance import CustomGuidance
from htp_core.domains.custom.knowledge import read_knowledge
from htp_core.domains.custom.tasks import custom_task
from htp_core.domains.domain import Domain
from htp_core.runs.events.planning import Checked, Verdict

_UNCHECKED = "The plan is unchecked: this problem has no checker."
_NOT_YET = "The plan is unchecked. To have it judged, give its run to `htp resume` with --checker FILE.py."

CUSTOM = Domain(
    title="Your own problem",
    about="Bring a query, rules that divide it, and any knowledge that it needs.",
    briefing=briefing,
    check=lambda task, plan: Checked(verdict=Verdict(success=None, summary=_NOT_YET if task.hidden else _UNCHECKED)),
    supports=lambda task, aids: [CustomGuidance(task, aids)],
    prompts=(__name__,),
)
