"""The events that runs have in common. A method, a world or a kind of run may bring more."""

from htp_core.runs.events import common, episodes, guesses, planning, repairs
from htp_core.runs.events.base import Event
