"""The engine of any run, chosen by its header."""

from htp_core import domains, worlds
from htp_core.runs.events.planning import PlanSettings
from htp_core.runs.header import Header
from htp_core.runs.session import Session


def engine(header: Header, session: Session) -> None:
    if isinstance(header.settings, PlanSettings):
        domains.run_planning(header, session)
    else:
        worlds.run_episode(header, session)
