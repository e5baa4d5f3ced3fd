"""The board of planning runs: their steps, and the scene that those play in."""

from collections.abc import Sequence

from typing_extensions import TypedDict

from htp_core.domains.task_pictures import TaskPicture
from htp_core.methods.method import Pseudocode
from htp_core.runs import Run
from htp_core.runs.events.pictures import Picture
from htp_core.runs.events.planning import (
    Checked,
    Verdict,
)
from htp_core.views.diagrams import DIAGRAMS
from htp_core.views.diagrams.diagram import DiagramScene
from htp_core.views.hypertree.builder import HypertreeShow, Reply, StoryBuilder
from htp_core.views.hypertree.growth import DrawnChain, DrawnEdge, DrawnNode
from htp_core.views.hypertree.imported import ImportedStoryBuilder
from htp_core.views.hypertree.playback import faulty_items
from htp_core.views.hypertree.repaired import RepairedStoryBuilder
from htp_core.views.hypertree.task_picture import task_picture
from htp_core.views.names import is_own_problem
from htp_core.views.plan_differences import PlanDifferences, plan_differences
from htp_core.views.plan_text import TextPart, formatted
from htp_core.views.story import Board, Clock, Story, in_step


class HypertreeScene(TypedDict):
    nodes: list[DrawnNode]
    edges: list[DrawnEdge]
    chains: list[DrawnChain]
    divides: bool
    method: Pseudocode
    library: str | None
    plan: str | None
    formatted: tuple[TextPart, ...] | None
    """The plan for a user's own problem, which has no picture."""
    differences: PlanDifferences | None
    amendable: list[int]
    """The nodes at which the plan can be amended."""
    verdict: Verdict | None
    picture: Picture | None
    faultyItems: list[tuple[int, int]]
    taskPicture: TaskPicture | None
    bare: bool
    """Whether it is an imported plan with no tree behind it."""
    reply: Reply | None
    diagram: DiagramScene | None


def builder_of(run: Run) -> StoryBuilder:
    return ImportedStoryBuilder(run) if run.header.imported else RepairedStoryBuilder(run)


def planning_story(run: Run) -> Story[HypertreeShow, HypertreeScene]:
    builder = builder_of(run)
    growth, checked = builder.growth, run.last(Checked)
    instead = {"check": "Nothing checks it"} if checked and checked.verdict.success is None else {}
    return Story(
        builder.steps,
        {
            "nodes": list(growth.nodes.values()),
            "edges": growth.edges,
            "chains": list(growth.chains.values()),
            "divides": builder.divides,
            "method": [(key, instead.get(key, line)) for key, line in builder.pseudocode()],
            "library": builder.library,
            "plan": run.plan,
            "formatted": formatted(run.plan) if run.plan and is_own_problem(run.header.task.domain) else None,
            "differences": plan_differences(run),
            "amendable": _amendable(run, builder),
            "verdict": checked.verdict if checked else None,
            "picture": checked.picture if checked else None,
            "faultyItems": faulty_items(checked),
            "taskPicture": task_picture(run, growth, builder.divides) if builder.draws_task else None,
            "bare": builder.bare,
            "reply": builder.reply,
            "diagram": _diagram(run, builder),
        },
        builder.faults,
    )


def _amendable(run: Run, builder: StoryBuilder) -> list[int]:
    if not (run.finished and run.plan) or run.header.imported:
        return []
    growth = builder.growth
    return [
        id
        for id, node in growth.nodes.items()
        if node.edge is None or (builder.method.reopens and not growth.is_faded(node.edge))
    ]


def _diagram(run: Run, builder: StoryBuilder) -> DiagramScene | None:
    if not (name := builder.method.diagram):
        return None
    questions = [asked.question for asked in run.questions]
    return {"name": name, "data": DIAGRAMS[name].as_json(run, builder.own_events), "questions": questions}


def _clocks(stories: Sequence[Story[HypertreeShow, HypertreeScene]]) -> list[Clock]:
    """A short run is over before a search beside it has got far. By plan, it waits, and all plans play together."""
    starts = [next((at for at, step in enumerate(s.steps) if "frame" in step.show), len(s.steps)) for s in stories]
    if len(set(starts)) == 1 or not any(story.scene["bare"] or story.scene["diagram"] for story in stories):
        return in_step(stories)
    ends, latest = [len(story.steps) - 1 for story in stories], max(starts)
    searching = [[min(tick, start - 1) for start in starts] for tick in range(latest)]
    playing = [
        [min(start + tick, end) for start, end in zip(starts, ends, strict=True)]
        for tick in range(max(end - start for start, end in zip(starts, ends, strict=True)) + 1)
    ]
    return [*in_step(stories), {"name": "plan", "ticks": searching + playing}]


HYPERTREE = Board(planning_story, HypertreeShow, HypertreeScene, _clocks)
