"""Our own format for anyone's episodes: JSON Lines with an episode on each line. docs/importing.md describes it."""

from collections.abc import Iterator
from difflib import get_close_matches
from typing import Self

from pydantic import BaseModel, ConfigDict, Field, NonNegativeInt, model_validator

from htp_core.files import Unusable
from htp_core.importers.episodes import EpisodeBuilder
from htp_core.importers.importer import Importer, Log
from htp_core.runs import Run


class _Step(BaseModel):
    action: str | None = None
    observation: str | None = None
    thought: str | None = None
    refused: bool | None = None

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if (self.action is None) != (self.observation is None) or (self.action is None and not self.thought):
            raise ValueError("A step needs an action with its observation, or a thought")
        return self


class _Episode(BaseModel):
    model_config = ConfigDict(extra="allow", coerce_numbers_to_str=True)

    opening: str
    steps: list[_Step]
    task: str | None = None
    source: str | None = None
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
    told = (record.model, record.goal, record.difficulty, record.source)
    episode = EpisodeBuilder(log, record.task or number, record.opening, *(each or "" for each in told))
    for step in record.steps:
        if step.thought:
            episode.think(step.thought)
        if step.action is not None:
            episode.act(step.action, step.observation or "", step.refused)
    episode.calls = record.api_calls or 0
    calls_from = None if record.api_calls is None else ""
    strategy = record.strategy or "agent"
    return episode.finish([number, record.model_dump()], strategy, record.success, calls_from, _misspelled(record))


def _misspelled(record: _Episode) -> list[str]:
    """Other keys are the user's own, and are passed over in silence."""
    unset = _Episode.model_fields.keys() - record.model_fields_set
    return [
        f"The key “{key}” was passed over. Was “{meant}” meant?"
        for key in record.model_extra or ()
        for meant in get_close_matches(key.lower(), sorted(unset), n=1, cutoff=0.85)
    ]


EPISODE_LINES = Importer("episodes as JSON Lines", _recognises, _read)
