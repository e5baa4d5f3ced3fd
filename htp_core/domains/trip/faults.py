"""The kinds of a failed trip plan's faults, read from its stored verdict."""

from htp_core.domains import declining
from htp_core.domains.domain import NO_PLAN
from htp_core.domains.trip.checker import OTHER_ANSWER, RULES
from htp_core.runs.events.pictures import TripPicture
from htp_core.runs.events.planning import Checked

_BROKEN = (
    "city missing, repeated or unknown",
    "stay of the wrong length",
    "appointment missed",
    "days do not join up",
    "no direct flight",
)
_KINDS = dict(zip(RULES, _BROKEN, strict=True))


def fault_kinds(checked: Checked) -> list[str]:
    """In the order of the stays that break them. What concerns the whole trip comes last."""
    verdict, picture = checked.verdict, checked.picture
    if verdict.success is not False or not isinstance(picture, TripPicture):
        return []
    if not picture.stays:
        return [declining.KIND if verdict.summary == declining.SUMMARY else NO_PLAN]
    faults = [stay.fault for stay in picture.stays if stay.fault]
    failed = [check for check in verdict.checks if check.passed is False and check.name in _KINDS]
    failed.sort(key=lambda check: next((at for at, fault in enumerate(faults) if fault in check.detail), len(faults)))
    valid = "valid, but not the answer key" if OTHER_ANSWER in verdict.summary else "valid, but misread by the scorer"
    return [_KINDS[check.name] for check in failed] or [valid]
