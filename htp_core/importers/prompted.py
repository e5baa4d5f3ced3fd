"""Transcripts in the manner of ReAct: a line that starts with `>` is the agent's, and the rest is the world's."""

import re
from collections.abc import Iterator

from htp_core.importers.episodes import EpisodeBuilder

CALL_A_LINE = "Calls are inferred: one for each thought and each action, since this agent writes one line a call."

_PROMPT = re.compile(r"^>", re.MULTILINE)


def opening_of(transcript: str) -> str:
    return _PROMPT.split(transcript, maxsplit=1)[0]


def turns_of(transcript: str) -> Iterator[tuple[str, str]]:
    """What the agent wrote, and what the world answered. An empty line of the agent's is no turn."""
    for turn in _PROMPT.split(transcript)[1:]:
        written, _, observation = turn.partition("\n")
        if written.strip():
            yield written.strip(), observation.strip()


def play_turn(episode: EpisodeBuilder, written: str, observation: str, thinking: tuple[str, ...]) -> None:
    """A line that begins with one of `thinking` is a thought. The first of them is a mere label, and is left out."""
    episode.call(written)
    if written.startswith(thinking):
        episode.think(written.removeprefix(thinking[0]).strip())
    else:
        episode.act(written, observation)
