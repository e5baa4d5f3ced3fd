"""The ALFWorld benchmark: household tasks in one room, on its own engine."""

from htp_core.worlds.alfworld.briefing import briefing
from htp_core.worlds.world import World, only_imported

ALFWORLD = World(
    title="ALFWorld",
    generate=lambda seed: (),
    environment=only_imported,
    briefing=briefing,
    prompts=(__name__,),
    board="map",
)
