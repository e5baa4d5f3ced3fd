"""The kind of a failed plan's fault, read from its stored verdict."""

import re

from htp_core.domains import declining
from htp_core.domains.blocksworld.statements import read_fact
from htp_core.domains.blocksworld.vocabulary import PLAIN, Vocabulary
from htp_core.domains.domain import NO_PLAN
from htp_core.runs.events.pictures import BlocksPicture
from htp_core.runs.events.planning import Checked

_NEEDED = re.compile(r"it needs '(.*)', which is not true")
_UNMET = {
    "clear": "block not clear",
    "handempty": "hand not empty",
    "holding": "not holding the block",
    "on": "not on that block",
    "ontable": "not on the table",
}


def fault_kinds(words: Vocabulary, checked: Checked) -> list[str]:
    """A plan breaks off at its first fault, so it has one kind. Mystery's are told in its own words too."""
    if checked.verdict.success is not False or not isinstance(checked.picture, BlocksPicture):
        return []
    frames = checked.picture.frames
    if checked.verdict.summary.startswith(declining.SUMMARY):
        return [declining.KIND]
    if not frames[-1].fault:
        return ["goal not reached" if frames[1:] else NO_PLAN]
    needed = _NEEDED.fullmatch(frames[-1].fault)
    if not (fact := read_fact(needed[1], words.facts) if needed else None):
        return ["not a valid action"]
    predicate = words.facts[fact.kind].replace("{}", "").strip()
    return [_UNMET[fact.kind] if words is PLAIN else f"{predicate} unmet ({_UNMET[fact.kind]})"]
