from pathlib import Path

import pytest

SHARED_DATA = Path(__file__).resolve().parents[2] / "shared" / "data"


@pytest.fixture(scope="session")
def shared_data():
    """Other people's benchmark files, which the project does not ship."""
    if not SHARED_DATA.is_dir():
        pytest.skip("the public benchmark files are not in ../shared/data")
    return SHARED_DATA
