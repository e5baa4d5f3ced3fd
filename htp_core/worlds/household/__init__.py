"""The paper's ALFWorld household: find an object, and carry it to a receptacle in another room."""

from functools import partial

from htp_core.worlds.household.briefing import briefing
from htp_core.worlds.household.generator import generate
from htp_core.worlds.household.loader import load
from htp_core.worlds.household.problem import check
from htp_core.worlds.household.simulator import HouseSimulator
from htp_core.worlds.world import World

HOUSEHOLD = World(
    title="ALFWorld household",
    generate=generate,
    environment=HouseSimulator,
    briefing=briefing,
    load=load,
    check=check,
    revealed=partial(HouseSimulator, reveal=True),
    prompts=(__name__,),
    board="map",
)
