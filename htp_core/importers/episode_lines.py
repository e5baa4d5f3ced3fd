"""Our own format for anyone's episodes: JSON Lines with an episode on each line. docs/importing.md describes it."""

from collections.abc import Iterator

from pydantic import BaseModel, Field, NonNegativeInt

from htp_core.files import Unusable
from htp_core.importers.episodes import EpisodeBuilder
from htp_core.importers.importer import Importer, Log
from htp_core.runs import Run


class _Step(BaseModel):
    action: str
    observation: str
    thought: str | None = None
    refused: bool | None = None


class _Episode(BaseModel):
    opening: str
    steps: list[_Step]
    task: str | int | None = None
    goal: str | None = None
    model: str | None = None
    strategy: str | None = Field(default=None, max_length=60)
    difficulty: str | None = None
    success: bool | None = None
    api_calls: NonNegativeInt | None = None


def _recognises(log: Log) -> bool:
    steps = log.first.get("steps")
    return log.has("opening") or (isinstance(steps, list) and any(isinstance(s, dict) and "action" in s for s in steps))


def _read(log: Log) -> Iterator[Run | Unusable]:
    return log.each(_Episode, _episode)


def _episode(log: Log, number: str, record: _Episode) -> Run:
    id = number if record.task is None else str(record.task)
    episode = EpisodeBuilder(log, id, record.opening, record.model or "", record.goal or "", record.difficulty or "")
    for step in record.steps:
        if step.thought:
            episode.think(step.thought)
        episode.act(step.action, step.observation, step.refused)
    episode.calls = record.api_calls or 0
    calls_from = None if record.api_calls is None else ""
    return episode.finish([number, record.model_dump()], record.strategy or "agent", record.success, calls_from)


EPISODE_LINES = Importer("episodes as JSON Lines", _recognises, _read)
