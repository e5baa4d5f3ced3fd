from itertools import count

import pytest

from htp_core.views.export import export_html
from tests.ui.support import at_step


@pytest.fixture
def export(tab, tmp_path):
    """Opens runs in `tab` as an exported file, and gives its path."""
    numbers = count()

    def open_export(*runs, step=0):
        path = tmp_path / f"export-{next(numbers)}.html"
        path.write_text(export_html(runs), encoding="utf-8")
        tab.goto(f"{path.as_uri()}#step={step}")
        at_step(tab, step)
        return path

    return open_export
