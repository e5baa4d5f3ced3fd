"""The releases that `record.py` has pinned."""

import json

import pytest

from tests.browser import ROOT

RELEASES = [
    json.loads(path.read_text(encoding="utf-8")) | {"folder": path.parent}
    for path in sorted((ROOT / "tests" / "fixtures").glob("*/release.json"))
]
each_release = pytest.mark.parametrize("release", RELEASES, ids=[each["folder"].name for each in RELEASES])
