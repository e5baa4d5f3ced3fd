"""What the player is sent of a search tree, and the part of drawing it that RAP and LATS share."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from htp_core.domains import DOMAINS
from htp_core.domains.states import CompareState, StateComparison, Towers
from htp_core.errors import InputError
from htp_core.methods.mcts.events import SearchStep, TreeBackedUp, TreeSelected, number
from htp_core.methods.mcts.options import TreeSearchOptions
from htp_core.methods.mcts.tree import ROOT
from htp_core.phrases import shortened
from htp_core.runs import Run
from htp_core.runs.events.base import MethodStep

Tone = Literal["plain", "good", "bad"]
_LONGEST_LABEL = 60


@dataclass(frozen=True)
class SearchLook:
    """How a node is drawn, from one moment on."""

    since: int
    visits: int = 0
    value: str = ""
    status: str = ""
    tone: Tone = "plain"
    untrue: str = ""
    """What the true state says against its step or its prediction, which the search never learns."""
    reflection: int = 0
    """The number of the reflection on the failure here, if there is one."""


@dataclass
class SearchNode:
    id: int
    parent: int | None
    label: str
    """Its step, or of a long one what tells it from its siblings."""
    step: str
    looks: list[SearchLook]
    observation: str = ""
    kind: Literal["kept", "rollout", "past rollout"] = "kept"
    """When its iteration is over, a rollout's nodes give way to a single one."""
    until: int | None = None
    again: int | None = None
    """The moments from which it is no longer drawn, and from which it is drawn once more."""


@dataclass(frozen=True)
class SearchRow:
    cells: list[str]
    tone: Tone = "plain"
    begins_group: bool = False


@dataclass(frozen=True)
class SearchScene:
    title: str
    towers: list[list[str]]
    held: str | None


@dataclass
class SearchMoment:
    """What one event lights in the tree, and what the sheet says of it."""

    node: int
    question: str | None
    heading: str = ""
    progress: str = ""
    lit: list[int] = field(default_factory=list)
    about: list[int] = field(default_factory=list)
    """The nodes whose details show this sheet."""
    flow: Literal["none", "up", "answer"] = "none"
    tags: dict[int, str] = field(default_factory=dict)
    columns: list[str] = field(default_factory=list)
    rows: list[SearchRow] = field(default_factory=list)
    notes: list[tuple[str, str]] = field(default_factory=list)
    """Each with a word or two to stand before it. They come before the table."""
    scenes: list[SearchScene] = field(default_factory=list)
    reflections: int = 0
    """How many of them the prompt held."""

    def show(self, title: str, towers: Towers | None) -> None:
        if towers:
            self.scenes.append(SearchScene(title, [list(tower) for tower in towers.standing], towers.held))


@dataclass(frozen=True)
class SearchReflection:
    since: int
    number: int
    text: str
    failure: str
    """Where and how the attempt failed, in a few words."""


@dataclass(frozen=True)
class SearchTreeData:
    nodes: list[SearchNode]
    """A parent comes before its children."""
    moments: list[SearchMoment]
    """One for each event."""
    reflections: list[SearchReflection]
    value_name: str
    key: str


class Drawing:
    value_name: str
    key: str

    def __init__(self, run: Run) -> None:
        self.iterations = run.header.settings.options(TreeSearchOptions).iterations
        self.iteration = 0
        self.nodes = {ROOT: SearchNode(ROOT, None, "Start", "", [SearchLook(0)])}
        self.moments: list[SearchMoment] = []
        self.reflections: list[SearchReflection] = []
        self._compare: CompareState | None = None
        if (domain := DOMAINS.get(run.header.task.domain)) and domain.compare_states:
            with suppress(InputError):  # a task that this version cannot read
                self._compare = domain.compare_states(run.header.task.public())

    def draw(self, events: Sequence[MethodStep]) -> SearchTreeData:
        for event in events:
            node = event.node if isinstance(event, SearchStep) and event.node in self.nodes else ROOT
            moment = SearchMoment(node, event.question, lit=[node], about=[node] if event.question else [])
            self.tell(event, moment)
            moment.progress = self.progress()
            self.moments.append(moment)
        return SearchTreeData(list(self.nodes.values()), self.moments, self.reflections, self.value_name, self.key)

    def tell(self, event: MethodStep, moment: SearchMoment) -> None:
        raise NotImplementedError

    def progress(self) -> str:
        return f"Iteration {self.iteration} of {self.iterations}"

    def add(self, id: int, parent: int, step: str, siblings: Sequence[str] = (), **look: Any) -> SearchNode:
        node = SearchNode(id, parent, label_of(step, siblings), step, [SearchLook(len(self.moments), **look)])
        return self.nodes.setdefault(id, node)

    def compare(self, id: int, state: str) -> StateComparison | None:
        """A state in words beside the true one at a node, if the domain has a true one."""
        return self._compare([node.step for node in self.path(id)], state) if self._compare else None

    def change(self, id: int, **look: Any) -> None:
        if node := self.nodes.get(id):
            node.looks.append(replace(node.looks[-1], since=len(self.moments), **look))

    def path(self, id: int) -> list[SearchNode]:
        """From the root's child down to a node."""
        path, node = [], self.nodes[id]
        while node.parent is not None:
            path.append(node)
            node = self.nodes[node.parent]
        return path[::-1]

    def selected(self, event: TreeSelected, moment: SearchMoment, rule: str) -> None:
        """The table has each level at which there was a choice."""
        self.iteration, moment.heading = event.iteration, "Select"
        taken = {node.id for node in self.path(moment.node)}
        scores = [score for score in event.scores if score.node in self.nodes]
        parents = [self.nodes[score.node].parent for score in scores]
        moment.tags = {score.node: f"+{number(score.bonus)}" for score in scores if score.bonus}
        moment.notes = [("", rule if scores else "The tree has only its start.")]
        moment.columns = ["Step", self.value_name, "Bonus", "Sum"]
        moment.rows = [
            SearchRow(
                [self.nodes[score.node].label, *map(number, (score.value, score.bonus, score.value + score.bonus))],
                "good" if score.node in taken else "plain",
                begins_group=parents.index(parent) == at,
            )
            for at, (score, parent) in enumerate(zip(scores, parents, strict=True))
            if parents.count(parent) > 1 or (score.node == moment.node and len(set(parents)) == len(parents))
        ]

    def backed_up(self, event: TreeBackedUp, moment: SearchMoment, rule: str) -> None:
        updates = [update for update in event.updates if update.node in self.nodes]
        moment.heading, moment.flow, moment.notes = "Back up", "up", [("", rule)]
        moment.tags = {update.node: f"↑ {number(update.received)}" for update in updates}
        moment.columns = ["Step", "Gets", "N", self.value_name]
        for update in reversed(updates):
            self.change(update.node, visits=update.visits, value=number(update.value))
            cells = [self.nodes[update.node].label, number(update.received), str(update.visits), number(update.value)]
            moment.rows.append(SearchRow(cells))

    def chosen(self, moment: SearchMoment, finished: bool) -> None:
        succeeded = self.nodes[moment.node].looks[-1].tone == "good"
        moment.heading = "The chosen path" if finished else "The chosen path is unfinished"
        moment.flow, moment.tags = "answer" if succeeded else "none", {moment.node: "chosen"}
        moment.notes = [(f"{place}.", node.step) for place, node in enumerate(self.path(moment.node), 1)]

    def dead_end(self, moment: SearchMoment, unreadable: bool) -> None:
        self.change(moment.node, status="dead end", tone="bad")
        moment.heading = "A dead end"
        moment.notes = [("", "No proposal could be read." if unreadable else "The model proposes no next step.")]


def label_of(step: str, siblings: Sequence[str]) -> str:
    """Long steps often begin alike, as the days of a trip do. Such a one is named by the first part that is its own."""
    if len(step) <= _LONGEST_LABEL:
        return step
    parts, others = _parts(step), [_parts(sibling) for sibling in siblings if sibling != step]
    own = next((part for part in parts if not any(part in other for other in others)), None)
    own = own or next((part for part in parts if not all(part in other for other in others)), None)
    if own and own != parts[0]:
        return shortened(
            f"{shortened(parts[0].partition(':')[0], 12)} … {own.partition(': ')[2] or own}", _LONGEST_LABEL
        )
    return shortened(" ".join(parts), _LONGEST_LABEL)


def _parts(step: str) -> list[str]:
    return [part for part in map(str.strip, step.split("|")) if part]
