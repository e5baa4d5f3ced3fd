"""The small files in which a class outlasts a restart."""

from pathlib import Path
from typing import Literal, Self

from pydantic import ValidationError

from htp_core.errors import InputError
from htp_core.files import read_bytes
from htp_core.runs.events.base import Frozen
from htp_core.runs.writing import write_whole


class Stored(Frozen):
    format: Literal[1] = 1

    @classmethod
    def read(cls, path: Path) -> Self | None:
        """None if there is no such file."""
        if not path.exists():
            return None
        try:
            return cls.model_validate_json(read_bytes(path))
        except ValidationError as error:
            raise InputError(
                f"{path} is damaged, or from a newer HTP Explorer. Upgrade, or remove that file and lose what it held."
            ) from error

    def write(self, path: Path) -> None:
        write_whole(path, self.model_dump_json().encode())
