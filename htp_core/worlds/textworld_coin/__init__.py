"""The Coin Collector of TextWorldExpress: a coin in an unknown room, behind doors, on its own engine."""

from htp_core.worlds.textworld_coin.briefing import briefing
from htp_core.worlds.world import World, only_imported

TEXTWORLD_COIN = World(
    title="TextWorldExpress coin",
    generate=lambda seed: (),
    environment=only_imported,
    briefing=briefing,
    prompts=(__name__,),
    board="map",
)
