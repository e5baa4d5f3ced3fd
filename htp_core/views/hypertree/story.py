"""From a planning run's events to the player's steps."""

from typing import Any

from htp_core.runs.events import Event
from htp_core.runs.events.pictures import BlocksPicture
from htp_core.runs.events.planning import (
    Checked,
    Decided,
    Expanded,
    Node,
    PlanSettings,
    PlanWritten,
    Pruned,
    Refined,
    Rooted,
    Selected,
    Solved,
)
from htp_core.runs.run import Run
from htp_core.views.hypertree import captions
from htp_core.views.hypertree.growth import Growth
from htp_core.views.story import Step, Story, counted


def planning_story(run: Run) -> Story:
    telling = Telling(run)
    growth, checked = telling.growth, run.last(Checked)
    return Story(
        telling.steps,
        {
            "nodes": [vars(node) for node in growth.nodes.values()],
            "edges": [vars(edge) | {"fades": [vars(fade) for fade in edge.fades]} for edge in growth.edges],
            "chains": [vars(chain) for chain in growth.chains.values()],
            "divides": telling.divides,
            "method": _method_lines(telling.settings, telling.divides),
            "library": telling.library,
            "plan": run.plan,
            "verdict": checked.verdict.model_dump(mode="json") if checked else None,
            "picture": checked.picture.model_dump(mode="json") if checked and checked.picture else None,
        },
    )


class Telling:
    """Goes through the events once. A step's `show` names the method's line, and the nodes and edges in focus."""

    def __init__(self, run: Run) -> None:
        assert isinstance(run.header.settings, PlanSettings)
        rooted = run.last(Rooted) or Rooted(root=Node(id=0, label="Plan", divisible=True))
        self.settings = settings = run.header.settings
        self.divides = settings.method in ("htp", "outline") and settings.without not in ("division", "outline")
        self.library = rooted.library
        self.growth = Growth(rooted.root)
        self.steps: list[Step] = []
        self.chosen: int | None = None
        self._numbers = {asked.question: number for number, asked in enumerate(run.questions, 1)}
        self._from_logprobs = False

        # Only the drafting of a rule library comes before the root.
        drafted = run.questions[0].question if run.questions and run.events[0] is run.questions[0] else None
        self._add(captions.rooted(rooted.root.label, self.divides), "Build", "root", drafted, node=rooted.root.id)
        for event in run.events:
            self._tell(event)
        if run.finished and run.success is False and not run.last(Checked):
            last = run.questions[-1].question if run.questions else None
            before, caption = self.steps[-1], f"The run ends with no plan. {run.finished.reason}"
            self.steps.append(Step(caption, before.phase, self._numbers.get(last or ""), before.show | {"line": ""}))

    def _add(self, caption: str, phase: str, line: str, question: str | None = None, **show: Any) -> None:
        self.steps.append(Step(caption, phase, self._numbers.get(question or ""), {"line": line, **show}))

    def _tell(self, event: Event) -> None:
        growth, now = self.growth, len(self.steps)
        match event:
            case Selected() if event.question:
                caption = captions.selected(growth, event)
                self._add(caption, "Build", "select", event.question, node=event.node, chain=event.chain)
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
                self._add(caption, "Work out", "guide", event.question, node=event.node, note=event.note)
            case Solved():
                edges = [growth.grow(now, part.node, part.steps) for part in event.grown]
                steps = [step.label for part in event.grown for step in part.steps]
                caption = captions.solved(growth.nodes[event.node].label, steps, event.result)
                self._add(caption, "Work out", "guide", event.question, node=event.node, edges=edges, note=event.result)
            case PlanWritten():
                source = "The worked outline" if self.divides else "The reasoning"
                self._add(f"{source} is written out as the final plan.", "Plan", "plan", event.question, frame=0)
            case Checked():
                self._checked(event)

    def _expanded(self, event: Expanded, now: int) -> None:
        growth = self.growth
        caption = captions.expanded(growth, event, self.divides)
        edges = [growth.branch(now, event.chain, event.node, branch) for branch in event.branches]
        faded = growth.end(now, event.chain, "expanded" if edges else "dead end", "" if edges else event.why)
        self._from_logprobs |= event.confidence_from == "logprobs"
        show = {"node": event.node, "chain": event.chain, "edges": edges or faded[:1], "stuck": not edges}
        if not self.divides and len(event.branches) == 1:  # the caption quotes the new thought, so that is lit
            show["node"] = event.branches[0].children[0].id
        self._add(caption, "Build", "expand", event.question, **show)

    def _pruned(self, event: Pruned, now: int) -> None:
        caption = captions.pruned(self.growth, event, self.divides, self._from_logprobs)
        faded = [
            edge
            for rating in event.dropped
            for edge in self.growth.end(now, rating.chain, "pruned", captions.why_pruned(event, rating))
        ]
        ratings = {rating.chain: {"score": rating.score, "why": rating.why} for rating in event.kept + event.dropped}
        self._add(caption, "Build", "prune", event.question, edges=faded, ratings=ratings)

    def _decided(self, event: Decided, now: int) -> None:
        caption = captions.decided(self.growth, event, self.settings, self.divides)
        self.chosen = event.chain
        for other in sorted(self.growth.live - {event.chain}):
            self.growth.end(now, other, "not chosen")
        if self.settings.method not in ("cot", "one-shot"):
            self._add(caption, "Decide", "decide", event.question, chain=event.chain)

    def _checked(self, event: Checked) -> None:
        frames = event.picture.frames if isinstance(event.picture, BlocksPicture) else ()
        for number, frame in enumerate(frames[1:], 1):
            caption = f"Action {number}: {frame.action}"
            caption = captions.because(f"{caption} is impossible", frame.fault) if frame.fault else f"{caption}."
            self._add(caption, "Plan", "plan", frame=number)
        opening = {True: "Accepted by the checker.", False: "Rejected by the checker.", None: ""}
        caption = f"{opening[event.verdict.success]} {event.verdict.summary}".strip()
        self._add(caption, "Plan", "check", frame=max(len(frames) - 1, 0), checked=True)


def _method_lines(settings: PlanSettings, divides: bool) -> list[tuple[str, str]]:
    """The method in a few lines, each with the key that steps light it by."""
    ending = [("plan", "Write the plan"), ("check", "The checker judges it")]
    if settings.method == "outline":
        return [("root", "Start from the first line"), ("expand", "Divide each node as indented"), ("decide", "Done")]
    if settings.method in ("cot", "one-shot"):
        return [("root", "Start from the task"), ("expand", "Reason in one chain, within one call"), *ending]
    guide = (
        [("guide", "Work out the sub-tasks")] if settings.method == "htp" and settings.without != "self-guided" else []
    )
    if settings.without == "outline":
        return [("root", "Start from the task"), ("decide", "Take a fixed example as the outline"), *guide, *ending]
    noun, most = "hyperchain" if divides else "path", 1 if settings.without == "decision" else settings.branches
    return [
        ("root", "Start from the task, then repeat:"),
        *([("select", "Select a divisible leaf in each")] if divides else []),
        ("expand", f"Expand it into up to {counted(most, 'branch', 'branches')}"),
        ("prune", f"Prune to {counted(settings.width, noun)} (the width)"),
        ("decide", f"Decide on one {noun}: the outline"),
        *guide,
        *ending,
    ]
