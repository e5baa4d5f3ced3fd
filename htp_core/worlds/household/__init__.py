"""The paper's household, which is not the ALFWorld benchmark: carry an object to a receptacle in another room."""

from functools import partial

from htp_core.worlds.household.briefing import briefing
from htp_core.worlds.household.generator import generate
from htp_core.worlds.household.loader import load
from htp_core.worlds.household.problem import check
from htp_core.worlds.household.simulator import HouseSimulator
from htp_core.worlds.world import World

HOUSEHOLD = World(
    title="The paper's household",
    about="Our simulator of the five-room household that the paper calls ALFWorld. It is not that benchmark.",
    generate=generate,
    environment=HouseSimulator,
    briefing=briefing,
    load=load,
    check=check,
    revealed=partial(HouseSimulator, reveal=True),
    prompts=(__name__,),
    board="map",
)
