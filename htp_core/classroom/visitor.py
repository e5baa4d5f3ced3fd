"""Whoever uses the app: its host, or one of a class."""

import os
from dataclasses import dataclass
from pathlib import Path

from htp_core.locations import SAMPLES


@dataclass(frozen=True)
class Visitor:
    folder: Path
    """Where their runs go. It may not exist yet. In a class, the others' folders stand beside it."""
    in_class: bool = False
    """If not, the visitor is the host, and no quota applies."""
    name: str = ""
    """The name that they joined a live class under."""
    is_teacher: bool = False

    @property
    def folders(self) -> dict[str, Path]:
        """The folders that they may read, by the word that starts a reference to a run in them."""
        shared = os.environ.get("HTP_SHARE")
        return {"mine": self.folder, **({"shared": Path(shared).resolve()} if shared else {}), "sample": SAMPLES}

    def owns(self, path: Path) -> bool:
        """Whether they may change this file."""
        return is_within(path, self.folder) and not is_within(path, SAMPLES)


def is_within(path: Path, folder: Path) -> bool:
    """Whether a file is really in a folder, and not in a hidden part of it."""
    place, root = path.resolve(), folder.resolve()
    return place.is_relative_to(root) and not any(part.startswith(".") for part in place.relative_to(root).parts)
