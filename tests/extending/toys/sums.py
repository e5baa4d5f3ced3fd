"""A kind of run that is neither a plan nor an episode: one sum, asked once."""

from typing import Literal

from htp_core.runs import Kind, Question, Settings
from htp_core.runs.events.common import Finished


class SumSettings(Settings):
    kind: Literal["sum"] = "sum"


def run(header, settings, session):
    query, right = header.task.query, str(header.task.hidden["total"])
    reply = session.ask(Question("total", "total", "What is the total?", query, query, str.strip))
    session.emit(Finished(success=reply == right, reason=f"The total is {right}."))


SUMS = Kind("sum", SumSettings, run)
