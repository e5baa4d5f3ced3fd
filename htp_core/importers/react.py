"""ReAct's ALFWorld transcripts: a JSON object with a text for each episode, or one such text."""

from collections.abc import Iterator

from htp_core.errors import InputError
from htp_core.files import Unusable, attempt
from htp_core.importers.episodes import EpisodeBuilder
from htp_core.importers.importer import Importer, Log
from htp_core.importers.prompted import CALL_A_LINE, opening_of, play_turn, turns_of
from htp_core.runs import Run
from htp_core.worlds.alfworld.observer import is_opening

_NOTE = "Files of this form usually hold demonstrations that people wrote for a prompt, and not a model's runs."


def _recognises(log: Log) -> bool:
    return len(log.rows) <= 1 and any(map(_is_transcript, _texts(log).values()))


def _texts(log: Log) -> dict[str, object]:
    return log.first if log.rows else {log.name.partition(".")[0]: log.text}


def _is_transcript(text: object) -> bool:
    return isinstance(text, str) and is_opening(opening_of(text)) and "\n>" in text


def _read(log: Log) -> Iterator[Run | Unusable]:
    return (attempt(name, _episode, log, name, text) for name, text in _texts(log).items())


def _episode(log: Log, name: str, text: object) -> Run:
    if not (isinstance(text, str) and is_opening(opening_of(text))):
        raise InputError(f"{log.name}, episode {name}: it is not a text that begins with ALFWorld's opening.")
    episode = EpisodeBuilder(log, name, opening_of(text))
    for written, observation in turns_of(text):
        play_turn(episode, written, observation, ("think:",))
    strategy = "act" if name.startswith("act_") else "react"
    return episode.finish(text, strategy, None, CALL_A_LINE, [_NOTE] * bool(log.rows))


REACT = Importer("ReAct transcripts", _recognises, _read)
