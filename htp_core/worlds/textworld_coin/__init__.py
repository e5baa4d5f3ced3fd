"""The Coin Collector of TextWorldExpress: a coin in an unknown room, behind doors, on its own engine."""

from functools import partial

from htp_core.worlds.textworld_coin.briefing import briefing
from htp_core.worlds.textworld_coin.environment import ENGINE, CoinGame
from htp_core.worlds.textworld_coin.games import ROOMS, check, generate
from htp_core.worlds.world import Sizes, World

TEXTWORLD_COIN = World(
    title="TextWorldExpress coin",
    about="The benchmark's Coin Collector, on its own engine: it has doors, and the coin's room is not told.",
    generate=generate,
    environment=CoinGame,
    briefing=briefing,
    check=check,
    rooms=Sizes(ROOMS, generate),
    revealed=partial(CoinGame, reveal=True),
    engine=ENGINE,
    prompts=(__name__,),
    board="map",
)
