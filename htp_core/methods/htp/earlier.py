"""What a repair keeps of the work on an earlier outline. The first time round, there is none."""

from collections.abc import Collection
from dataclasses import dataclass, field

from htp_core.methods.htp.guidance import Work


@dataclass(frozen=True)
class EarlierWork:
    work: Work = field(default_factory=Work)
    reopened: Collection[int] = ()
    """The nodes to blame, with all that is under them."""
    above: Collection[int] = ()
    """Their ancestors. A sub-task among these holds one of them, but a note came before."""

    def carry_over(self, node: int, work: Work) -> bool:
        """Copy a node's note or solution into `work`, if it is not to blame and has the same inputs as before."""
        if node in self.reopened or (node, work.inputs[node]) not in self.work.inputs.items():
            return False
        if node in self.work.notes:
            work.notes[node] = self.work.notes[node]
            return True
        if node in self.above:
            return False
        work.solutions[node], work.grown[node] = self.work.solutions[node], self.work.grown[node]
        return True
