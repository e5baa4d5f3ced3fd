"""What is said of one failed run, and the columns of a row that hold it."""

from dataclasses import dataclass

from htp_core.runs import Row

KIND, STAGE, ALSO = "failure", "failure_stage", "failure_also"
COLUMNS = (KIND, STAGE, ALSO)
SEPARATOR = "; "
"""It stands between the further kinds in their cell."""


@dataclass(frozen=True)
class Failure:
    kind: str
    """Each failed run has one, so that the groups add up to the failures."""
    stage: str | None = None
    """Where a search was lost, or the limit that ended an episode. None with no search, or no known limit."""
    also: tuple[str, ...] = ()
    """What else went wrong in it."""
    fault: str = ""
    """The key in `Story.faults` of the step that shows it. With none, that is the last step."""

    def cells(self) -> Row:
        others = [each.replace(SEPARATOR, ", ") for each in dict.fromkeys(self.also) if each != self.kind]
        return {KIND: self.kind, STAGE: self.stage, ALSO: SEPARATOR.join(others) or None}
