"""Coin Collector: find the way to a coin through rooms on a grid."""

from htp_core.worlds.coin.generator import generate
from htp_core.worlds.coin.loader import load
from htp_core.worlds.coin.priors import stated_priors
from htp_core.worlds.coin.problem import check
from htp_core.worlds.coin.scene import CoinScene
from htp_core.worlds.coin.simulator import CoinSimulator

__all__ = ["CoinScene", "CoinSimulator", "check", "generate", "load", "stated_priors"]
