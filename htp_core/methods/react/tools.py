"""What a domain offers ReAct in place of its knowledge: searches, each of which gives one table."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from htp_core.methods.briefing import Support


class ActionError(Exception):
    """An action cannot be carried out. The message is what the agent observes."""


@dataclass(frozen=True)
class Table:
    title: str
    text: str
    """With its title, as a prompt shows it."""
    rows: int


class SearchTools(Support, ABC):
    parameters: Mapping[str, Sequence[str]]
    """The name of each search, with the names of its arguments."""

    @abstractmethod
    def manual(self) -> str:
        """What each search does, for the prompt."""

    @abstractmethod
    def ground_rules(self) -> str:
        """The part of the knowledge that says what a plan must be like, and holds no data."""

    @abstractmethod
    def search(self, name: str, arguments: Sequence[str]) -> Table:
        """Raises `ActionError` for an argument that is not valid."""

    @abstractmethod
    def titles(self) -> list[str]:
        """Of all the tables that have rows. They are for the picture, and the agent is never told them."""

    @abstractmethod
    def suggestions(self, name: str, fetched: Collection[str]) -> list[Sequence[str]]:
        """Arguments to click. They name only what the query or the tables with these titles have told."""
