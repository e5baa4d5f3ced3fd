"""From a planning run's events to the player's steps."""

from typing import Unpack

from typing_extensions import TypedDict

from htp_core.domains.task_pictures import TaskPicture
from htp_core.methods.method import Pseudocode
from htp_core.methods.settings import PlanSettings
from htp_core.runs import Run
from htp_core.runs.events import Event
from htp_core.runs.events.base import MethodStep
from htp_core.runs.events.pictures import BlocksPicture, Picture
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
    Verdict,
)
from htp_core.views.hypertree import captions
from htp_core.views.hypertree.growth import DrawnChain, DrawnEdge, DrawnNode, Growth
from htp_core.views.hypertree.task_picture import task_picture
from htp_core.views.story import Board, Step, Story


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
    frame: int
    """From the step at which the plan's picture takes over."""
    checked: bool


class HypertreeScene(TypedDict):
    nodes: list[DrawnNode]
    edges: list[DrawnEdge]
    chains: list[DrawnChain]
    divides: bool
    method: Pseudocode
    library: str | None
    plan: str | None
    verdict: Verdict | None
    picture: Picture | None
    taskPicture: TaskPicture | None


def planning_story(run: Run) -> Story[HypertreeShow, HypertreeScene]:
    builder = StoryBuilder(run)
    growth, checked = builder.growth, run.last(Checked)
    instead = {"check": "Nothing checks it"} if checked and checked.verdict.success is None else {}
    return Story(
        builder.steps,
        {
            "nodes": list(growth.nodes.values()),
            "edges": growth.edges,
            "chains": list(growth.chains.values()),
            "divides": builder.divides,
            "method": [(key, instead.get(key, line)) for key, line in builder.method.pseudocode()],
            "library": builder.library,
            "plan": run.plan,
            "verdict": checked.verdict if checked else None,
            "picture": checked.picture if checked else None,
            "taskPicture": task_picture(run, growth, builder.divides),
        },
    )


HYPERTREE = Board(planning_story, HypertreeShow, HypertreeScene)


class StoryBuilder:
    """Goes through the events once. What a method grew inside a scope is no part of this tree."""

    def __init__(self, run: Run) -> None:
        assert isinstance(run.header.settings, PlanSettings)
        rooted = run.last(Rooted) or Rooted(root=Node(id=0, label="Plan", divisible=True))
        self.method = run.header.settings.make_method()
        self.divides = self.method.divides
        self.library = rooted.library
        self.growth = Growth(rooted.root)
        self.steps: list[Step[HypertreeShow]] = []
        self.chosen: int | None = None
        self._numbers = {asked.question: number for number, asked in enumerate(run.questions, 1)}
        self._from_logprobs = False

        # Only the drafting of a rule library comes before the root.
        drafted = run.questions[0].question if run.questions and run.events[0] is run.questions[0] else None
        self._add(captions.rooted(rooted.root.label, self.divides), "Build", drafted, line="root", node=rooted.root.id)
        for event in run.events:
            if not event.scope:
                self._tell(event)
        if run.finished and run.success is False and not run.last(Checked):
            last = run.questions[-1].question if run.questions else None
            before, caption = self.steps[-1], f"The run ends with no plan. {run.finished.reason}"
            self.steps.append(Step(caption, before.phase, self._numbers.get(last or ""), before.show | {"line": ""}))

    def _add(self, caption: str, phase: str, question: str | None = None, **show: Unpack[HypertreeShow]) -> None:
        self.steps.append(Step(caption, phase, self._numbers.get(question or ""), show))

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
                caption = captions.because(
                    f"{captions.quoted(growth.nodes[event.node].label)} is made specific",
                    event.note.replace("\n", "; "),
                )
                self._add(caption, "Work out", event.question, line="guide", node=event.node, note=event.note)
            case Solved():
                edges = [growth.grow(now, part.node, part.steps) for part in event.grown]
                steps = [step.label for part in event.grown for step in part.steps]
                caption = captions.solved(growth.nodes[event.node].label, steps, event.result)
                self._add(
                    caption, "Work out", event.question, line="guide", node=event.node, edges=edges, note=event.result
                )
            case PlanWritten():
                source = "The worked outline" if self.divides else "The reasoning"
                self._add(f"{source} is written out as the final plan.", "Plan", event.question, line="plan", frame=0)
            case MethodStep():
                self._add(event.caption(), self.steps[-1].phase, event.question, line=event.line)
            case Checked():
                self._checked(event)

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
        self.chosen = event.chain
        for other in sorted(self.growth.live - {event.chain}):
            self.growth.end(now, other, "not chosen")
        if "decide" in dict(self.method.pseudocode()):
            self._add(caption, "Decide", event.question, line="decide", chain=event.chain)

    def _checked(self, event: Checked) -> None:
        frames = event.picture.frames if isinstance(event.picture, BlocksPicture) else ()
        for number, frame in enumerate(frames[1:], 1):
            caption = f"Action {number}: {frame.action}"
            caption = captions.because(f"{caption} is impossible", frame.fault) if frame.fault else f"{caption}."
            self._add(caption, "Plan", line="plan", frame=number)
        opening = {True: "Accepted by the checker.", False: "Rejected by the checker.", None: ""}
        caption = f"{opening[event.verdict.success]} {event.verdict.summary}".strip()
        self._add(caption, "Plan", line="check", frame=max(len(frames) - 1, 0), checked=True)
