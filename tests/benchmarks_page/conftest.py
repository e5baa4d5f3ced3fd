import pytest

from htp_core.runs.replay import create
from tests.benchmarks_page.support import model_runs


@pytest.fixture(scope="package")
def model_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("model_runs")
    for run in model_runs():
        create(run, folder)
    return folder
