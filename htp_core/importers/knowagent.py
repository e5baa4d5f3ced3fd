"""KnowAgent's ALFWorld trajectories: JSON Lines with `name`, `result` and `traj`."""

import re
from collections.abc import Iterator

from pydantic import BaseModel

from htp_core.files import Unusable
from htp_core.importers.episodes import EpisodeBuilder
from htp_core.importers.importer import Importer, Log
from htp_core.importers.prompted import CALL_A_LINE, opening_of, play_turn, turns_of
from htp_core.runs import Run

_MODEL = re.compile(r"KnowAgent[A-Za-z]*_(.+?)(?:_D\d+)?\.jsonl?")
_MOST_LINES = 50
"""Where its program stops an agent. A log that ends sooner may have filled the prompt, or met an error."""


class _Record(BaseModel):
    name: str
    result: bool | float | None = None
    traj: str


def _read(log: Log) -> Iterator[Run | Unusable]:
    return log.each(_Record, _episode)


def _episode(log: Log, number: str, record: _Record) -> Run:
    model = _MODEL.match(log.name)
    episode = EpisodeBuilder(log, record.name, opening_of(record.traj), model[1] if model else "")
    for written, observation in turns_of(record.traj):
        play_turn(episode, written, observation, ("Think:", "ActionPath:"))
    success = None if record.result is None else bool(record.result)
    return episode.finish(
        record.model_dump(),
        "knowagent",
        success,
        CALL_A_LINE,
        ran_out_of="steps" if episode.calls == _MOST_LINES else None,
    )


KNOWAGENT = Importer("KnowAgent trajectories", lambda log: log.has("name", "traj"), _read)
