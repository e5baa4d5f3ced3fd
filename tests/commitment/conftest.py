import pytest

from tests.commitment.playing import HOUSE, MAP, load


@pytest.fixture
def coin(tmp_path):
    return load(tmp_path, "coin", MAP)


@pytest.fixture
def house(tmp_path):
    return load(tmp_path, "household", HOUSE)
