"""The Coin Collector of TextWorldExpress: a coin in an unknown room, behind doors, on its own engine."""
