"""Every kind of event that a run file can hold."""

from htp_core.runs.events.common import Answered, Asked, Computed, Finished, Stopped
from htp_core.runs.events.episodes import EpisodeEvent
from htp_core.runs.events.planning import PlanningEvent

Event = Asked | Answered | Computed | Stopped | Finished | PlanningEvent | EpisodeEvent
