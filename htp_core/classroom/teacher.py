"""The key in the teacher's private address. Only whoever started the server is told it."""

import os
import secrets
from pathlib import Path

from htp_core.files import read_text
from htp_core.runs.writing import write_whole

COOKIE = "htp_teacher"
VARIABLE = "HTP_TEACHER_KEY"
"""The server sets it while it serves a live class."""

_SHORTEST = 20


def key_file(runs: Path) -> Path:
    return runs / ".teacher-key"


def kept_key(runs: Path) -> str:
    """It is made once for a folder, so that the address outlasts a restart."""
    path = key_file(runs)
    if not path.exists() or len(read_text(path).strip()) < _SHORTEST:
        write_whole(path, secrets.token_hex(16).encode())
        path.chmod(0o600)
    return read_text(path).strip()


def is_class_live() -> bool:
    return bool(os.environ.get(VARIABLE))


def is_key(given: object) -> bool:
    key = os.environ.get(VARIABLE)
    return bool(key) and isinstance(given, str) and secrets.compare_digest(ascii(given), ascii(key))
