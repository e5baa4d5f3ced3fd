"""An option's name becomes a flag, an argument and a column, so it must not be one of those already."""

import inspect

import pytest
from pydantic import Field, create_model
from typer.main import get_command

import htp_core
from htp_core.cli import app
from htp_core.locations import SAMPLES
from htp_core.methods import METHODS
from htp_core.methods.repair.method import RepairOptions
from htp_core.runs import KINDS, Options
from htp_core.runs.reading import find_runs, load_run
from tests.extending.toys.best_of import BestOf


@pytest.fixture(scope="module")
def columns():
    """Of the runs that bring no option, or only HTP's, which every table has."""
    usual = RepairOptions.model_fields.keys()
    runs = [run for run in map(load_run, find_runs(SAMPLES)) if (run.header.settings.model_extra or {}).keys() <= usual]
    return set(htp_core.results(runs)) - usual


def clashes(kind, columns):
    """The names that are taken, or that two methods define in different ways."""
    settings = KINDS[kind].settings
    flags = {
        flag.lstrip("-").replace("-", "_") for each in get_command(app).commands[kind].params for flag in each.opts
    }
    own = [pair for options in settings.options_by_method().values() for pair in options.model_fields.items()]
    taken = flags | inspect.signature(getattr(htp_core, kind)).parameters.keys() | columns
    return {name for name, info in own if name in taken or repr(info) != repr(settings.all_options()[name])}


@pytest.mark.parametrize("kind", ["plan", "play"])
def test_no_registered_option_clashes(kind, columns):
    assert clashes(kind, columns) == set()


@pytest.mark.parametrize("name", ["temperature", "count", "steps", "label", "drafts"])
def test_a_clash_is_found(name, columns, monkeypatch):
    options = create_model("Clashing", __base__=Options, **{name: (int, Field(default=7, description="Mine."))})
    monkeypatch.setitem(METHODS.lines, "clashing", type("Clashing", (BestOf,), {"options": options}))
    assert clashes("plan", columns) == {name}
