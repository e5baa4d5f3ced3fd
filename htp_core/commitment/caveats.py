"""What must be said wherever an episode's figures are shown."""

from htp_core.commitment.settings import PlaySettings
from htp_core.runs import Settings
from htp_core.runs.events.common import RULES
from htp_core.runs.split import read_split

COPIES_THE_PLANNER = (
    "Rule-based formalizers derive their PDDL from a plan that they already have, "
    "so their results only copy the planners'."
)


def caveat(settings: Settings, answered_by: str) -> str:
    """A sentence, or nothing. It takes the settings of any kind of run, and `Run.answered_by`."""
    if not isinstance(settings, PlaySettings):
        return ""
    by_rules = RULES.label in answered_by.split(" + ") or "rules" in read_split(settings.model_for).values()
    copies = settings.traits.method == "formalizer" and by_rules
    return COPIES_THE_PLANNER if copies else settings.traits.caveat
