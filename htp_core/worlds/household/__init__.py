"""The paper's ALFWorld household: find an object, and carry it to a receptacle in another room."""

from htp_core.worlds.household.generator import generate
from htp_core.worlds.household.loader import load
from htp_core.worlds.household.problem import check
from htp_core.worlds.household.scene import HouseScene
from htp_core.worlds.household.simulator import HouseSimulator

__all__ = ["HouseScene", "HouseSimulator", "check", "generate", "load"]
