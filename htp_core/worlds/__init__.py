"""The worlds that agents act in. A new one is a folder and a line in `WORLDS`."""

from htp_core.registry import Registry
from htp_core.worlds.world import World

WORLDS: Registry[World] = Registry(
    "world",
    {
        "coin": "htp_core.worlds.coin:COIN_COLLECTOR",
        "household": "htp_core.worlds.household:HOUSEHOLD",
        "alfworld": "htp_core.worlds.alfworld:ALFWORLD",
        "textworld-coin": "htp_core.worlds.textworld_coin:TEXTWORLD_COIN",
    },
)
