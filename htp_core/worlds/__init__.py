"""The worlds that agents act in."""

from htp_core.runs.header import Header
from htp_core.runs.session import Session


def run_episode(header: Header, session: Session) -> None:
    raise NotImplementedError
