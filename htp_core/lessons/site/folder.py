"""Writing a site into a folder that may hold other files.

Each file ends in a seal, which is a digest of its name and its text. A file whose seal fits is the site's to replace or
remove. One that somebody has edited, copied or put there is not.
"""

import hashlib
from collections.abc import Mapping
from pathlib import Path

from htp_core.errors import InputError
from htp_core.phrases import listed
from htp_core.runs.writing import write_whole

_SEAL_VERSION = 1
_COMMENTS = {".html": "<!-- {} -->", ".js": "// {}"}


def write_site(files: Mapping[str, str], folder: Path) -> list[str]:
    """Write all of `files`, or none if one is in the way. Returns the names of the stale ones that were removed."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder}: this is a file, and a folder is needed.")
    present = sorted(folder.iterdir()) if folder.is_dir() else []
    ours = [path for path in present if _is_sealed(path)]
    # A memory stick does not tell capitals from small letters.
    if in_the_way := [path.name for path in present if path.name.lower() in files and path not in ours]:
        raise InputError(
            f"{folder} holds {listed(in_the_way)}, which htp site did not write, or which you have changed since. "
            "Nothing was written. Move that away, or choose another folder."
        )
    for name, text in files.items():
        data = text.replace("\r\n", "\n").encode(errors="replace")
        write_whole(folder / name, b"%b\n%b\n" % (data, _seal(name, data)))
    stale = [path for path in ours if path.name not in files]
    for path in stale:
        path.unlink()
    return [path.name for path in stale]


def _seal(name: str, data: bytes) -> bytes:
    digest = hashlib.sha256(name.encode(errors="replace") + data).hexdigest()[:16]
    return _COMMENTS[Path(name).suffix].format(f"htp site {_SEAL_VERSION} {digest}").encode()


def _is_sealed(path: Path) -> bool:
    """Git and FTP may have changed its line ends."""
    if path.suffix not in _COMMENTS or path.is_symlink() or not path.is_file():
        return False
    data, _, last = path.read_bytes().replace(b"\r\n", b"\n").removesuffix(b"\n").rpartition(b"\n")
    return last == _seal(path.name, data)
