"""Planning commitment: the episode loop and its strategies. These are the names that a world builds on."""

from htp_core.commitment.knowledge import OPPOSITE, Exits, Knowledge, connection, exits_of, turned, walks_from
from htp_core.commitment.names import Names, is_reserved, key, pddl_name, words_of
from htp_core.commitment.situation import Proposal, Situation, assumed_by
from htp_core.commitment.world import (
    Action,
    Diagnosis,
    Environment,
    Observer,
    Pddl,
    Refusal,
    Route,
    Step,
    WorldBriefing,
    as_far_as,
    certain,
)
