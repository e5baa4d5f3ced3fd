"""The ALFWorld benchmark: household tasks in one room, on its own engine."""

from functools import partial

from htp_core.worlds.alfworld.briefing import briefing
from htp_core.worlds.alfworld.environment import ENGINE, AlfworldGame
from htp_core.worlds.alfworld.loader import check, load, usual_folder
from htp_core.worlds.world import World

ALFWORLD = World(
    title="ALFWorld",
    about="The benchmark's own games, on its own engine.",
    generate=None,
    environment=AlfworldGame,
    briefing=briefing,
    load=load,
    usual_folder=usual_folder,
    check=check,
    revealed=partial(AlfworldGame, reveal=True),
    engine=ENGINE,
    prompts=(__name__,),
    board="map",
)
