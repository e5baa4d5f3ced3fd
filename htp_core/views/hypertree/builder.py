"""From a planning run's events to the player's steps."""

from typing import Unpack

from typing_extensions import TypedDict

from htp_core.methods.method import Pseudocode
from htp_core.methods.settings import PlanSettings
from htp_core.runs import Run
from htp_core.runs.events import Event
from htp_core.runs.events.base import MethodStep
from htp_core.runs.events.pictures import BlocksFrame, BlocksPicture, FactsFrame, FactsPicture
from htp_core.runs.events.planning import (
    Checked,
    Decided,
    Expanded,
    Node,
    PlanWritten,
    Pruned,
    Refined,
    Rooted,
    Selected,
    Solved,
)
from htp_core.views.hypertree import captions
from htp_core.views.hypertree.growth import Growth
from htp_core.views.hypertree.workings import Worked, Workings
from htp_core.views.story import Step


class Rated(TypedDict):
    score: float | None
    why: str


class HypertreeShow(TypedDict, total=False):
    line: str
    """The key of the line of pseudocode that is lit."""
    node: int | None
    chain: int | None
    edges: list[int]
    stuck: bool
    ratings: dict[int, Rated]
    note: str
    told: int
    """How many of the method's own events have happened."""
    frame: int
    """From the step at which the plan's picture takes over."""
    checked: bool
    moves: int
    """How many stays or days of an imported plan are drawn, until all are."""
    replyLine: int
    failing: list[str]
    """The checks that the step is about, before the verdict."""
    reopened: list[int]
    """The nodes that are being repaired."""


class Reply(TypedDict):
    """What stands beside an imported plan."""

    title: str
    lines: list[str]


class StoryBuilder:
    """Goes through the events once. What a method grew inside a scope is no part of this tree."""

    bare = False
    draws_task = True
    is_amended = False
    reply: Reply | None = None

    def __init__(self, run: Run) -> None:
        assert isinstance(run.header.settings, PlanSettings)
        rooted = run.last(Rooted) or Rooted(root=Node(id=0, label="Plan", divisible=True))
        self.method = run.header.settings.make_method()
        self.divides = self.method.divides
        self.library = rooted.library
        self.growth = Growth(rooted.root)
        self.steps: list[Step[HypertreeShow]] = []
        self.own_events: list[MethodStep] = []
        self.chosen: int | None = None
        self.working: dict[int, str] = {}
        """For an imported run, each node's part of the model's working."""
        self.faults: dict[str, int] = {}
        self._unreadable = {id for id, (*_, last) in run.answers.items() if last.problem and not last.excused}
        """The questions that got no readable reply. One that a later try mended is no fault."""
        self._numbers = {asked.question: number for number, asked in enumerate(run.questions, 1)}
        self._from_logprobs = False
        self.workings = Workings(self.growth)

        self._begin(run, rooted.root)
        for event in run.events:
            if not event.scope:
                self._tell(event)
        if run.finished and run.success is False and not run.last(Checked):
            last = run.questions[-1].question if run.questions else None
            before, caption = self.steps[-1], f"The run ends with no plan. {run.finished.reason}"
            self.steps.append(Step(caption, before.phase, self._numbers.get(last or ""), before.show | {"line": ""}))
            if self._unreadable:
                self._went_wrong("unreadable")

    def pseudocode(self) -> Pseudocode:
        return self.method.pseudocode()

    def _begin(self, run: Run, root: Node) -> None:
        if self.method.diagram:
            self._add(f"{self.method.label} starts from the task. It {self.method.about}.", "Task", line="root")
            return
        # Only the drafting of a rule library comes before the root.
        drafted = run.questions[0].question if run.questions and run.events[0] is run.questions[0] else None
        self._add(captions.rooted(root.label, self.divides), "Build", drafted, line="root", node=root.id)

    def _add(self, caption: str, phase: str, question: str | None = None, **show: Unpack[HypertreeShow]) -> None:
        self.steps.append(Step(caption, phase, self._numbers.get(question or ""), show))
        if question in self._unreadable:
            self._went_wrong("unreadable")

    def _went_wrong(self, fault: str) -> None:
        """At the step that was added last, unless it did so before."""
        self.faults.setdefault(fault, len(self.steps) - 1)

    def _tell(self, event: Event) -> None:
        growth, now = self.growth, len(self.steps)
        match event:
            case Selected() if event.question:
                caption = captions.selected(growth, event)
                self._add(caption, "Build", event.question, line="select", node=event.node, chain=event.chain)
            case Expanded():
                self._expanded(event, now)
            case Pruned():
                self._pruned(event, now)
            case Decided():
                self._decided(event, now)
            case Refined():
                self.workings.add(now, event.node, Worked(event.note, []))
                caption = captions.because(
                    f"{captions.quoted(growth.nodes[event.node].label)} is made specific",
                    event.note.replace("\n", "; "),
                )
                self._add(caption, "Work out", event.question, line="guide", node=event.node, note=event.note)
            case Solved():
                edges = [growth.grow(now, part.node, part.steps) for part in event.grown]
                self.workings.add(now, event.node, Worked(event.result, edges))
                steps = [step.label for part in event.grown for step in part.steps]
                caption = captions.solved(growth.nodes[event.node].label, steps, event.result)
                self._add(
                    caption, "Work out", event.question, line="guide", node=event.node, edges=edges, note=event.result
                )
            case PlanWritten():
                self._add(self._as_written("the final plan"), "Plan", event.question, line="plan", frame=0)
            case MethodStep():
                self.own_events.append(event)
                phase = event.phase or self.steps[-1].phase
                self._add(event.caption(), phase, event.question, line=event.line, told=len(self.own_events))
            case Checked():
                self._checked(event)

    def _as_written(self, what: str) -> str:
        source = "The worked outline" if self.divides else "The reasoning"
        return f"This is {what}." if self.method.diagram else f"{source} is written out as {what}."

    def _expanded(self, event: Expanded, now: int) -> None:
        growth = self.growth
        caption = captions.expanded(growth, event, self.divides)
        caption += " Another branch could not be read." if event.unreadable and event.branches else ""
        edges = [growth.branch(now, event.chain, event.node, branch) for branch in event.branches]
        faded = growth.end(
            now, event.chain, "expanded" if edges else "dead end", "" if edges else event.unreadable or event.why
        )
        self._from_logprobs |= event.confidence_from == "logprobs"
        show = HypertreeShow(
            line="expand", node=event.node, chain=event.chain, edges=edges or faded[:1], stuck=not edges
        )
        if not self.divides and len(event.branches) == 1:  # the caption quotes the new thought, so that is lit
            show["node"] = event.branches[0].children[0].id
        self._add(caption, "Build", event.question, **show)
        if not edges:
            self._went_wrong("unreadable" if event.unreadable else "dead end")

    def _pruned(self, event: Pruned, now: int) -> None:
        caption = captions.pruned(self.growth, event, self.divides, self._from_logprobs)
        faded = [
            edge
            for rating in event.dropped
            for edge in self.growth.end(now, rating.chain, "pruned", captions.why_pruned(event, rating))
        ]
        ratings = {rating.chain: Rated(score=rating.score, why=rating.why) for rating in event.kept + event.dropped}
        self._add(caption, "Build", event.question, line="prune", edges=faded, ratings=ratings)

    def _decided(self, event: Decided, now: int) -> None:
        caption = self.method.outline_caption or captions.decided(self.growth, event, self.divides)
        is_unchanged = self.chosen == event.chain  # a repair divided nothing anew
        self._choose(event.chain, now)
        if "decide" in dict(self.method.pseudocode()) and not is_unchanged:
            self._add(caption, "Decide", event.question, line="decide", chain=event.chain)

    def _choose(self, chain: int, now: int) -> None:
        self.chosen = chain
        for other in sorted(self.growth.live - {chain}):
            self.growth.end(now, other, "not chosen")

    def _checked(self, event: Checked) -> None:
        frames: tuple[BlocksFrame | FactsFrame, ...] = ()
        if isinstance(event.picture, BlocksPicture | FactsPicture):
            frames = event.picture.frames
        for number, frame in enumerate(frames[1:], 1):
            self._add(captions.action(number, frame), "Plan", line="plan", frame=number)
            if frame.fault:
                self._went_wrong("plan")
        caption = captions.verdict(event.verdict, self.is_amended)
        self._add(caption, "Plan", line="check", frame=max(len(frames) - 1, 0), checked=True)
        if event.verdict.success is False:
            self._went_wrong("plan")
