"""What a run of ReAct records: one event for each action, and one if a rule stops it."""

from typing import ClassVar, Literal

from htp_core.phrases import counted, shortened
from htp_core.runs.events.base import MethodStep


class ReactAction(MethodStep):
    number: int
    thought: str
    action: str

    @property
    def phase(self) -> str:
        return "Search"


class ReactSearched(ReactAction):
    type: Literal["react.searched"] = "react.searched"
    line: ClassVar[str] = "search"
    title: str
    text: str
    rows: int
    lost: str | None = None
    """The title of the table that this search hid before it was saved."""

    def caption(self) -> str:
        found = counted(self.rows, "row") if self.rows else "nothing"
        loss = f"; “{shortened(self.lost, 60)}” was not saved, and is lost" if self.lost else ""
        return f"Action {self.number} searches for “{shortened(self.title, 60)}” and finds {found}{loss}."


class ReactSaved(ReactAction):
    type: Literal["react.saved"] = "react.saved"
    line: ClassVar[str] = "save"
    title: str
    description: str
    page: int

    def caption(self) -> str:
        return f"Action {self.number} saves “{shortened(self.title, 60)}” as page {self.page} of the notebook."


class ReactRefused(ReactAction):
    type: Literal["react.refused"] = "react.refused"
    line: ClassVar[str] = "error"
    error: str

    def caption(self) -> str:
        return f"Action {self.number}, “{shortened(self.action, 50)}”, gets an error: {shortened(self.error, 110)}"


class ReactHandedOver(ReactAction):
    type: Literal["react.handed_over"] = "react.handed_over"
    line: ClassVar[str] = "hand over"
    pages: int
    unfetched: tuple[str, ...]
    """The titles of the tables that no search asked for."""

    @property
    def phase(self) -> str:
        return "Hand over"

    def caption(self) -> str:
        notebook = f"the notebook's {counted(self.pages, 'page')}" if self.pages else "an empty notebook"
        missed = f"; it never fetched {counted(len(self.unfetched), 'table')}" if self.unfetched else ""
        return (
            f"With action {self.number} the agent calls the planner, which sees only its query and {notebook}{missed}."
        )


class ReactStopped(MethodStep):
    type: Literal["react.stopped"] = "react.stopped"
    line: ClassVar[str] = "stop"
    reason: str
    thought: str = ""
    action: str = ""
    """The action that was not carried out, if one was the cause."""
    unfetched: tuple[str, ...]

    @property
    def phase(self) -> str:
        return "Stop"

    def caption(self) -> str:
        return f"A stopping rule applies: {self.reason[:1].lower()}{self.reason[1:]}"
