"""Downloading a public set. Nothing else in the product contacts its host."""

import logging
import os
from collections.abc import Callable, Iterator
from importlib.resources import files
from pathlib import Path

import pooch
import requests

from htp_core.errors import InputError, RunStopped
from htp_core.experiments.launch import check_folder
from htp_core.files import Unusable
from htp_core.importers.importer import Given
from htp_core.importers.importing import import_logs
from htp_core.importers.sources import DOWNLOADS, SOURCES
from htp_core.runs import Run

_GITHUB = "https://raw.githubusercontent.com"
_TIMEOUT_SECONDS = 30

Progress = Callable[[str, float], object]
"""It is told what is being done, and the share of that which is done."""


def fetch(name: str, folder: Path, progress: Progress = lambda doing, share: None) -> Iterator[Run | Unusable]:
    """Nothing is imported until every file has come and has the right sum."""
    source = SOURCES.named(name)
    check_folder(folder)
    paths = _download(name, folder / DOWNLOADS / name, progress)
    for number, path in enumerate(paths):
        progress("Importing", number / len(paths))
        yield from import_logs([path], Given(credit=source.credit), folder)


def sums_of(name: str) -> dict[str, str]:
    lines = (files(__package__) / "sums" / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    return dict(map(str.split, lines))


def _download(name: str, folder: Path, progress: Progress) -> list[Path]:
    source, sums, host = SOURCES[name], sums_of(name), (os.environ.get("HTP_MIRROR") or _GITHUB).rstrip("/")
    pooch.get_logger().setLevel(logging.WARNING)
    store = pooch.create(folder, f"{host}/{source.repository}/{source.commit}/", registry=sums)
    paths = []
    for number, path in enumerate(sums):
        progress("Downloading", number / len(sums))
        try:
            paths.append(Path(store.fetch(path, downloader=pooch.HTTPDownloader(timeout=_TIMEOUT_SECONDS))))
        except requests.RequestException as error:
            answer = error.response
            cause = "it cannot be reached" if answer is None else f"it answered {answer.status_code} for {path}"
            where = "the mirror in HTP_MIRROR" if host != _GITHUB else "GitHub"
            raise RunStopped(
                f"{source.title} could not be downloaded from {where}: {cause}. Nothing was imported. "
                "Another try goes on from this file."
            ) from error
        except ValueError as error:
            raise InputError(
                f"{path} came with another SHA-256 than it was published with, and was thrown away. "
                "Nothing was imported."
            ) from error
        except OSError as error:
            raise RunStopped(f"{folder} cannot be written: {error.strerror or error}.") from error
    return paths
