"""All that the player needs to show up to four runs side by side. It is sent once."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from htp_core import domains
from htp_core.errors import InputError
from htp_core.runs.events.common import Stopped
from htp_core.runs.events.episodes import AttemptFailed
from htp_core.runs.events.planning import PlanSettings
from htp_core.runs.run import Run
from htp_core.views.damage import reporting_damage
from htp_core.views.episodes.clocks import episode_clocks
from htp_core.views.episodes.story import episode_story
from htp_core.views.hypertree.story import planning_story
from htp_core.views.story import Step, Story, counted

MOST_PANES = 4


def player_data(runs: Sequence[Run]) -> dict[str, Any]:
    if not 1 <= len(runs) <= MOST_PANES:
        raise InputError(f"The player shows 1 to {MOST_PANES} runs side by side, and {len(runs)} were given.")
    kinds = {run.header.settings.kind for run in runs}
    if len(kinds) > 1:
        raise InputError("A planning run and an episode cannot be shown side by side.")
    stories = [story_of(run) for run in runs]
    return {
        "id": "+".join(run.header.id for run in runs),
        "kind": runs[0].header.settings.kind,
        "panes": [_pane(run, story, runs) for run, story in zip(runs, stories, strict=True)],
        "clocks": episode_clocks(stories) if "play" in kinds else [{"name": "step", "ticks": _in_step(stories)}],
        "parting": _parting(runs, stories),
    }


def story_of(run: Run) -> Story:
    with reporting_damage(run):
        story = planning_story(run) if isinstance(run.header.settings, PlanSettings) else episode_story(run)
    return story if run.finished else replace(story, steps=[*story.steps, _last_word(run, story.steps[-1])])


def title_of(run: Run) -> str:
    settings = run.header.settings
    if isinstance(settings, PlanSettings) and settings.method in ("htp", "tot") and settings.without != "outline":
        return f"{settings.label}, width {settings.width}"
    return settings.label


def task_text(run: Run) -> str:
    """The task, with what a newcomer must know to make sense of it."""
    task = run.header.task
    primer = domains.get_domain(task.domain).primer if task.domain in domains.DOMAINS else ""
    return f"{task.query}\n\n{primer}".strip()


def cost_of(run: Run) -> str:
    """Rule-based answers are planning calls, with no tokens. A model's tokens may be unknown, but are never 0."""
    if run.answered_by == "rule-based":
        return counted(run.api_calls, "planning call")
    tokens = "tokens unknown" if run.output_tokens is None else counted(run.output_tokens, "output token")
    return f"{counted(run.api_calls, 'call')}, {tokens}"


def _pane(run: Run, story: Story, runs: Sequence[Run]) -> dict[str, Any]:
    role = "Fork: " if run.header.parent else "Parent: " if any(_is_fork_of(other, run) for other in runs) else ""
    # Prompts repeat the task and the outline. Each line is sent once, and a prompt lists the numbers of its lines.
    numbers: dict[str, int] = {}
    prompts = [[numbers.setdefault(line, len(numbers)) for line in asked.prompt.split("\n")] for asked in run.questions]
    return {
        "title": role + title_of(run),
        "task": task_text(run),
        "who": run.answered_by,
        "status": run.status,
        "cost": cost_of(run),
        "notice": "The file is cut short: this is the run up to its last whole event." if run.truncated else "",
        "steps": [{"caption": s.caption, "phase": s.phase, "question": s.question, **s.show} for s in story.steps],
        "questions": [
            {
                "title": asked.title,
                "prompt": prompt,
                "tries": [
                    {"by": a.by.label, "reply": a.reply, "reasoning": a.reasoning, "problem": a.problem}
                    for a in run.answers.get(asked.question, [])
                ],
            }
            for asked, prompt in zip(run.questions, prompts, strict=True)
        ],
        "promptLines": list(numbers),
        **story.scene,
    }


def _last_word(run: Run, previous: Step) -> Step:
    """A closing step for a run that has not ended. It leaves the scene as it was."""
    open_questions = (
        (number, asked)
        for number, asked in enumerate(run.questions, 1)
        if all(answer.problem for answer in run.answers.get(asked.question, []))
    )
    number, asked = next(open_questions, (None, None))
    if run.events and isinstance(run.events[-1], Stopped):
        caption = f"The run stopped here. {run.events[-1].reason}"
    else:
        caption = f"Question {number} is waiting for an answer: {asked.title}" if asked else previous.caption
    focus: dict[str, Any] = (
        {"node": None, "chain": None, "edges": [], "stuck": False} | (asked.focus or {}) if asked else {}
    )
    return Step(caption, previous.phase, None, previous.show | focus | {"waiting": True})


def _in_step(stories: Sequence[Story]) -> list[list[int]]:
    """For each tick of the clock, the step that each pane shows. A pane that has ended stays on its last."""
    ends = [len(story.steps) - 1 for story in stories]
    return [[min(tick, end) for end in ends] for tick in range(max(ends) + 1)]


def _is_fork_of(fork: Run, parent: Run) -> bool:
    return fork.header.parent is not None and fork.header.parent.id == parent.header.id


def _parting(runs: Sequence[Run], stories: Sequence[Story]) -> dict[str, Any] | None:
    """Where a fork that is shown beside its parent leaves it, and what came of that."""
    for pane, (fork, story) in enumerate(zip(runs, stories, strict=True)):
        parent = next((run for run in runs if _is_fork_of(fork, run)), None)
        if parent and fork.header.parent:
            at, last = fork.header.parent.at, len(story.steps) - 1
            step = next((index for index, step in enumerate(story.steps) if (step.question or 0) >= at), last)
            change = "The outcome changes" if fork.finished and fork.status != parent.status else "Outcome"
            outcomes = f"the parent {_outcome(parent)}, the fork {_outcome(fork)}"
            return {"pane": pane, "step": step, "text": f"They part at question {at}. {change}: {outcomes}."}
    return None


def _outcome(run: Run) -> str:
    said = {"solved": "solves it", "failed": "fails", "unchecked": "has an unchecked plan"}
    if not run.finished:
        return "has not ended"
    failures = (
        ""
        if isinstance(run.header.settings, PlanSettings)
        else f" and {counted(len(run.all(AttemptFailed)), 'failure')}"
    )
    return f"{said[run.status]} after {counted(run.api_calls, 'call')}{failures}"
