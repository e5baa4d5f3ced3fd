"""From a file to text: size limits, gzip, encodings and line ends."""

import codecs
import gzip
import io
import json
import unicodedata
import zlib
from collections.abc import Iterator
from itertools import filterfalse
from pathlib import Path

from htp_core import limits
from htp_core.errors import InputError

GZIP_MAGIC = b"\x1f\x8b"
_UNDECODED = "\udc00"
"""Stands for a byte that no known encoding has. No decoded text holds half a surrogate pair."""
_PLAIN = str.maketrans("‘’‚“”„–—‑−\u00a0\u202f", "'''\"\"\"----  ", "\u200b\ufeff")


def visible_files(folder: Path) -> list[Path]:
    """At any depth, passing over hidden files and folders."""
    return sorted(
        path
        for path in folder.rglob("*")
        if not any(part.startswith(".") for part in path.relative_to(folder).parts) and path.is_file()
    )


def read_text(path: Path) -> str:
    """The text of a file, gzipped or not, with `\\n` for line ends."""
    return decode(unpack_whole(read_bytes(path), path.name), path.name)


def unpack_whole(data: bytes, name: str, most: int = limits.UNPACKED_BYTES) -> bytes:
    data, whole = unpack(data, name, most)
    if not whole:
        raise InputError(f"{name}: the gzip data is cut short. Download or copy the file again.")
    return data


def read_bytes(path: Path) -> bytes:
    try:
        if path.is_dir():
            raise InputError(f"{path}: this is a folder, and a file is needed.")
        with path.open("rb") as file:
            # A pipe has no size to look up, so its read is bounded. A bounded read sets all that memory aside.
            too_large = path.stat().st_size > limits.FILE_BYTES
            data = b"" if too_large else file.read(-1 if path.is_file() else limits.FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}.") from error
    if too_large or len(data) > limits.FILE_BYTES:
        raise InputError(f"{path.name}: larger than the limit of {limits.FILE_BYTES // limits.MEGABYTE} MB.")
    return data


def unpack(data: bytes, name: str, most: int = limits.UNPACKED_BYTES) -> tuple[bytes, bool]:
    """The bytes without their gzip wrapping, if any, and whether the wrapping was whole."""
    if not data.startswith(GZIP_MAGIC):
        return data, True
    unpacked = io.BytesIO()
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(data)) as file:
            while chunk := file.read1(limits.MEGABYTE):
                unpacked.write(chunk)
                if unpacked.tell() > most:
                    raise InputError(f"{name}: unpacks to more than the limit of {most // limits.MEGABYTE} MB.")
    except EOFError:
        return unpacked.getvalue(), False
    except (OSError, zlib.error) as error:
        if data.endswith(GZIP_MAGIC[:1]):  # cut off one byte into an appended member
            return unpacked.getvalue(), False
        raise InputError(f"{name}: the gzip data is damaged ({error}).") from error
    return unpacked.getvalue(), True


def decode(data: bytes, name: str) -> str:
    """The text of some bytes, with each accented letter in one standard form."""
    return unicodedata.normalize("NFC", "".join(text_lines(data, name)))


def text_lines(data: bytes, name: str, most: int = limits.LINES, noun: str = "") -> Iterator[str]:
    """The lines of UTF-8, UTF-16, UTF-32 or Windows-1252 text, with `\\n` for line ends."""
    if any(end in data and data.count(end) > most for end in (b"\n", b"\r")):
        raise InputError(f"{name}: more lines than the limit of {most:,}{noun}.")
    # Statistical detectors take UTF-8 with one stray byte for Windows-1252, and short texts for UTF-16.
    unicode = json.detect_encoding(data)
    encoding = "cp1252" if unicode == "utf-8" and not data.isascii() and _is_mostly_not_utf8(data) else unicode
    lines = io.TextIOWrapper(io.BytesIO(data), encoding, errors="htp-cp1252")
    for number, line in enumerate(lines, 1):
        line = line.rstrip("\x00\x1a")  # Windows tools pad a file with NULs after a crash, or end it with Ctrl-Z
        if "\x00" in line:
            raise InputError(f"{name}: not a text file. Save it as plain text in UTF-8.")
        if _UNDECODED in line:
            raise InputError(f"{name}, line {number}: not text in a known encoding. Save the file as UTF-8.")
        yield line


def _is_mostly_not_utf8(data: bytes) -> bool:
    """Of the characters beyond ASCII. In Windows-1252 a few, such as `É’` and `ß“`, are valid UTF-8 by chance."""
    balance = 0
    for line in filterfalse(bytes.isascii, io.BytesIO(data)):
        text = line.decode(errors="ignore")
        valid, invalid = len(text) - len(text.encode("ascii", "ignore")), len(line.decode(errors="replace")) - len(text)
        balance += invalid - valid
    return balance > 0


def _as_cp1252(error: UnicodeError) -> tuple[str, int]:
    """Bytes that are not UTF-8 are read as Windows-1252. At the very end they may be a character that was cut off."""
    assert isinstance(error, UnicodeDecodeError)
    text = error.object[error.start : error.end].decode("cp1252", "replace")
    return text if error.end == len(error.object) else text.replace("\ufffd", _UNDECODED), error.end


codecs.register_error("htp-cp1252", _as_cp1252)


def plain_punctuation(text: str) -> str:
    """Curly quotes, long dashes and odd spaces, as their plain forms."""
    return text.translate(_PLAIN)


def folded(text: str) -> str:
    """The same for a name in any letter case, with or without its accents."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", plain_punctuation(text))
    return "".join(letter for letter in letters if not unicodedata.combining(letter)).casefold()


def to_ascii(text: str) -> str:
    """Accents are dropped and other scripts spelled by number, since the solver reads only ASCII."""
    if text.isascii():
        return text
    letters = (c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))
    return "".join(c if c.isascii() else f"u{ord(c):x}" if c.isalnum() else " " for c in letters)


def check_length(text: str, most: int, place: str) -> None:
    if len(text) > most:
        raise InputError(f"{place}: longer than the limit of {most:,} characters.")
