"""From a file to text: size limits, gzip, encodings and line ends."""

import codecs
import gzip
import io
import unicodedata
import zlib
from pathlib import Path

from htp_core import limits
from htp_core.errors import InputError

GZIP_MAGIC = b"\x1f\x8b"
_CHUNK_BYTES = 32_768
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_PLAIN = str.maketrans("‘’‚“”„–—‑−\u00a0\u202f", "'''\"\"\"----  ", "\u200b\ufeff")


def read_text(path: Path) -> str:
    """The text of a file, gzipped or not, with `\\n` for line ends."""
    data, whole = unpack(read_bytes(path), path.name)
    if not whole:
        raise InputError(f"{path.name}: the gzip data is cut short. Download or copy the file again.")
    return decode(data, path.name)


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
    return unicodedata.normalize("NFC", _decode_exactly(data, name))


def as_utf8(data: bytes, name: str) -> bytes:
    """The same characters in UTF-8, with `\\n` for line ends. A file that is so already is not copied."""
    return data if _is_plain_utf8(data) else _decode_exactly(data, name).encode()


def _is_plain_utf8(data: bytes) -> bool:
    if data.startswith(codecs.BOM_UTF8) or not data.endswith(b"\n") or b"\r" in data or b"\x00" in data:
        return False
    decoder = codecs.getincrementaldecoder("utf-8")()
    try:
        for start in range(0, len(data), _CHUNK_BYTES):
            decoder.decode(data[start : start + _CHUNK_BYTES])
    except UnicodeDecodeError:
        return False
    return True


def _decode_exactly(data: bytes, name: str) -> str:
    """Text from UTF-8, UTF-16, UTF-32 or Windows-1252. A character cut off at the very end is dropped."""
    if max(data.count(b"\n"), data.count(b"\r")) > limits.LINES:
        raise InputError(f"{name}: more lines than the limit of {limits.LINES:,}.")
    encoding = next((encoding for mark, encoding in _MARKS if data.startswith(mark)), None) or _unmarked(data)
    try:
        text = codecs.getincrementaldecoder(encoding)().decode(data)
        if text.isascii() and len(text) == len(data) - 1:  # not cut off: its one accented letter comes last
            text = data.decode("cp1252")
    except UnicodeDecodeError:
        try:
            text = data.removeprefix(codecs.BOM_UTF8).decode("cp1252")
        except UnicodeDecodeError as error:
            line = data.count(b"\n", 0, error.start) + 1
            raise InputError(f"{name}, line {line}: not text in a known encoding. Save the file as UTF-8.") from error
    # Windows tools pad a file with NULs after a crash, or end it with Ctrl-Z.
    text = text.rstrip("\x00\x1a")
    if "\x00" in text:
        raise InputError(f"{name}: not a text file. Save it as plain text in UTF-8.")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _unmarked(data: bytes) -> str:
    """UTF-16 with no byte-order mark shows as a NUL in every other byte."""
    head = data[:200]
    if head[1::2].count(0) > len(head) * 0.4 and not head[::2].count(0):
        return "utf-16-le"
    if head[::2].count(0) > len(head) * 0.4 and not head[1::2].count(0):
        return "utf-16-be"
    return "utf-8-sig"


def plain_punctuation(text: str) -> str:
    """Curly quotes, long dashes and odd spaces, as their plain forms."""
    return text.translate(_PLAIN)


def folded(text: str) -> str:
    """The same for a name in any letter case, with or without its accents."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", plain_punctuation(text))
    return "".join(letter for letter in letters if not unicodedata.combining(letter)).casefold()


def check_length(text: str, most: int, place: str) -> None:
    if len(text) > most:
        raise InputError(f"{place}: longer than the limit of {most:,} characters.")
