"""Files of thought cards. Only the command line and the Python API come here: a run holds the cards themselves."""

from pathlib import Path

from htp_core.files import read_text
from htp_core.methods.hiar_icl.cards import STARTER, Deck, parse_deck
from htp_core.runs.writing import write_whole


def read_cards(given: object) -> str:
    """The value of the option `cards`, for a path or for the word "starter"."""
    if given == STARTER:
        return STARTER
    path = Path(str(given))
    return parse_deck(read_text(path), path.name).model_dump_json()


def write_cards(deck: Deck, path: Path) -> None:
    write_whole(path, f"{deck.model_dump_json(indent=2)}\n".encode())
