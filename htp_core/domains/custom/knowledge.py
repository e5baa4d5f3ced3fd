"""The user's knowledge files: reading them, and picking the pieces that a sub-task needs."""

import json
import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePath
from textwrap import wrap

from htp_core import limits
from htp_core.errors import InputError
from htp_core.files import decode, parse_records, parse_table, unpack_data

_PIECE_CHARACTERS = 700
_WORD = re.compile(r"[\u3040-\u9fff]|[^\W_\u3040-\u9fff]+")
_STEM_LETTERS = 6
_DOCUMENTS = (b"%PDF", b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def read_knowledge(data: bytes, name: str) -> tuple[str, str]:
    """A file's name and its text. A table becomes one row a line, and JSON one record a line."""
    if len(data) > limits.KNOWLEDGE_BYTES:
        most = limits.KNOWLEDGE_BYTES // limits.MEGABYTE
        raise InputError(f"{name}: larger than the limit of {most} MB for knowledge.")
    data = unpack_data(data, name, limits.KNOWLEDGE_BYTES)
    if data.startswith(_DOCUMENTS):
        raise InputError(f"{name}: knowledge must be text, Markdown, CSV or JSON. Save the file as one of those.")
    text = decode(data, name)
    if not text.strip():
        raise InputError(f"{name}: the file is empty.")
    suffix = PurePath(name.lower().removesuffix(".gz")).suffix
    if suffix in (".csv", ".tsv"):
        text = _table(text, name)
    elif suffix in (".json", ".jsonl", ".parquet"):
        text = "\n".join(_records(parse_records(text, name)))
    return name, text.strip()


def _table(text: str, name: str) -> str:
    rows = [cells for _, cells in parse_table(text, name)]
    if not rows:
        return text
    lines = [list(rows[0]), *(list(cells.values()) for cells in rows)]
    return "\n".join(" | ".join(" ".join(cell.split()) for cell in line) for line in lines)


def _records(value: object, path: str = "") -> Iterator[str]:
    """JSON in lines that can each be read alone: a large value is split, and each part says where it was."""
    text = json.dumps(value, ensure_ascii=False).encode(errors="replace").decode()
    splits = not path or len(text) > _PIECE_CHARACTERS
    if splits and value and isinstance(value, dict):
        for key, part in value.items():
            yield from _records(part, f"{path}.{key}".lstrip(".") or '""')
    elif splits and value and isinstance(value, list):
        for number, part in enumerate(value, 1):
            yield from _records(part, f"{path}[{number}]")
    else:
        yield f"{path}: {text}" if path else text


@dataclass(frozen=True)
class _Piece:
    source: str
    """The file's name, with the heading or the table's header that the piece stands under."""
    text: str


@dataclass(frozen=True)
class KnowledgeBase:
    files: Sequence[tuple[str, str]]
    only: tuple[int, ...] | None = None
    """The pieces that are open, if not all."""

    @cached_property
    def text(self) -> str:
        if self.only is None:
            return "\n\n".join(f"From {name}:\n{text}" for name, text in self.files)
        lines, source = ["(Only the passages that seem relevant are shown.)"], None
        for piece in (self._pieces[index] for index in self.only):
            lines += [piece.text] if piece.source == source else [piece.source, piece.text]
            source = piece.source
        return "\n".join(lines)

    def narrowed(self, about: str, context: str, most: int) -> "KnowledgeBase":
        """Everything if it fits in `most` characters, and else the pieces that share the rarest words with `about`.

        The words of `context` count for less.
        """
        if len(self.text) <= most:
            return self
        weights = dict.fromkeys(_words(context), 0.2) | dict.fromkeys(_words(about), 1.0)
        pieces, uses = self._pieces, Counter(word for words in self._words for word in words & weights.keys())
        rarity = {word: weights[word] * math.log((len(pieces) + 1) / count) for word, count in uses.items()}
        # fsum does not depend on the order of a set, so the choice is the same in every process.
        scores = [math.fsum(rarity[word] for word in words & rarity.keys()) for words in self._words]
        chosen, sources = list[int](), set[str]()
        for index in sorted(range(len(pieces)) if self.only is None else self.only, key=lambda index: -scores[index]):
            piece = pieces[index]
            most -= len(piece.text) + 1 + (0 if piece.source in sources else len(piece.source))
            if most < 0:
                break
            chosen.append(index)
            sources.add(piece.source)
        narrower = KnowledgeBase(self.files, tuple(sorted(chosen)))
        vars(narrower).update(_pieces=pieces, _words=self._words)  # they are slow to find again
        return narrower

    @cached_property
    def _pieces(self) -> list[_Piece]:
        return [piece for name, text in self.files for piece in _split(name, text)]

    @cached_property
    def _words(self) -> list[set[str]]:
        return [_words(f"{piece.source} {piece.text}") for piece in self._pieces]


def _split(name: str, text: str) -> Iterator[_Piece]:
    """Paragraphs. One that is long is taken line by line, and if it is a table, each row keeps the header."""
    heading = ""
    for block in re.split(r"\n[ \t]*\n|\n(?=#+ )", text):
        lines = block.strip().splitlines()
        if lines and re.match(r"#+ ", lines[0]):
            heading = f", {lines.pop(0).lstrip('# ')[:100]}"
        source = f"From {name}{heading}:"
        if len(block) <= _PIECE_CHARACTERS:
            yield from [_Piece(source, "\n".join(lines))] if lines else []
            continue
        if len(lines) > 1 and "|" in lines[0]:
            source += f"\n{lines.pop(0)[:_PIECE_CHARACTERS]}"
        for line in lines:
            parts = wrap(line, _PIECE_CHARACTERS) if len(line) > _PIECE_CHARACTERS else [line]
            yield from (_Piece(source, part) for part in parts)


def _words(text: str) -> set[str]:
    return {word.removesuffix("s")[:_STEM_LETTERS] for word in _WORD.findall(text.casefold())}
