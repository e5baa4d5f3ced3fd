"""What the agent has: a history in which only the latest table can be read, and the notebook."""

from collections import Counter
from dataclasses import dataclass, field

from htp_core.methods.react.actions import Move
from htp_core.methods.react.tools import Table

HIDDEN = "(This table is no longer shown.)"


@dataclass(frozen=True)
class Turn:
    move: Move
    observation: Table | str
    failed: bool = False


@dataclass(frozen=True)
class Page:
    description: str
    table: Table


@dataclass
class Memory:
    turns: list[Turn] = field(default_factory=list)
    notebook: list[Page] = field(default_factory=list)

    @property
    def tables(self) -> list[Table]:
        """All that were fetched, in order."""
        return [turn.observation for turn in self.turns if isinstance(turn.observation, Table)]

    @property
    def latest(self) -> Table | None:
        return next(reversed(self.tables), None)

    @property
    def unsaved(self) -> str | None:
        """The title of the latest table, if it has rows that the notebook lacks."""
        latest = self.latest
        return latest.title if latest and latest.rows and all(page.table != latest for page in self.notebook) else None

    @property
    def failures(self) -> Counter[str]:
        """Of each kind of action, since the last action that worked."""
        return Counter(turn.move.action.name for turn in self.turns[self._last_success + 1 :])

    def history(self) -> list[str]:
        """Each search or save that works hides the table before it."""
        lines, shown = [], self._last_success
        for index, turn in enumerate(self.turns):
            seen = turn.observation
            if isinstance(seen, Table):
                seen = seen.text if index == shown else HIDDEN
            lines += [f"Thought {index + 1}: {turn.move.thought}"] * bool(turn.move.thought)
            lines += [f"Action {index + 1}: {turn.move.action}", f"Observation {index + 1}: {seen}"]
        return lines

    def notes(self) -> str:
        return "\n".join(
            f"Page {number}: {page.description}\n{page.table.text}" for number, page in enumerate(self.notebook, 1)
        )

    @property
    def _last_success(self) -> int:
        return max((index for index, turn in enumerate(self.turns) if not turn.failed), default=-1)
