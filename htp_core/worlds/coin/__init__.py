"""Coin Collector: find the way to a coin through rooms on a grid."""

from functools import partial

from htp_core.worlds.coin.briefing import briefing
from htp_core.worlds.coin.generator import generate
from htp_core.worlds.coin.loader import load
from htp_core.worlds.coin.priors import stated_priors
from htp_core.worlds.coin.problem import check
from htp_core.worlds.coin.simulator import CoinSimulator
from htp_core.worlds.world import World

COIN_COLLECTOR = World(
    title="Coin Collector",
    about="Our simulator of the paper's maps: they have no doors, and the coin's room is told.",
    generate=generate,
    environment=CoinSimulator,
    briefing=briefing,
    load=load,
    check=check,
    revealed=partial(CoinSimulator, reveal=True),
    priors=stated_priors,
    has_compass=True,
    prompts=(__name__,),
    board="map",
)
