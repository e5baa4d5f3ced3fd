"""All that the player needs to show up to four runs side by side. It is sent once."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any, NotRequired

from typing_extensions import TypedDict

from htp_core.commitment.caveats import caveat
from htp_core.domains import DOMAINS
from htp_core.errors import InputError
from htp_core.phrases import counted, listed, shortened
from htp_core.runs import KINDS, Run
from htp_core.runs.events.common import Stopped
from htp_core.runs.events.episodes import AttemptFailed, Began
from htp_core.runs.pacing import checkpoint
from htp_core.runs.replay import is_fork_of
from htp_core.views.boards import BOARDS, board_for
from htp_core.views.names import query_words, role_of
from htp_core.views.story import Clock, Step, Story, reporting_contradictions

MOST_PANES = 4
PROMPT_CHARACTERS = 10_000_000
"""Of all the prompts in a pane. Past it, the longest are shortened."""


class Try(TypedDict):
    by: str
    reply: str
    reasoning: str | None
    problem: str | None


class Question(TypedDict):
    title: str
    prompt: list[int]
    """The numbers of its lines in `promptLines`. Prompts repeat the task and the outline, so each line is sent once."""
    tries: list[Try]


class PaneStep(TypedDict):
    """The keys of its board's `show` stand beside these."""

    caption: str
    phase: str
    question: int | None
    waiting: NotRequired[bool]


class PaneData(TypedDict):
    """The keys of its board's `scene` stand beside these."""

    title: str
    task: str
    who: str
    status: str
    cost: str
    notice: str
    imported: list[str]
    """Sentences on where an imported run is from, and on what its log tells."""
    steps: list[PaneStep]
    questions: list[Question]
    promptLines: list[str]


class Parting(TypedDict):
    pane: int
    step: int
    text: str


class PlayerData(TypedDict):
    id: str
    kind: str
    board: str
    panes: list[PaneData]
    clocks: list[Clock]
    parting: Parting | None


def player_data(runs: Sequence[Run]) -> PlayerData:
    if not 1 <= len(runs) <= MOST_PANES:
        raise InputError(f"The player shows 1 to {MOST_PANES} runs side by side, and {len(runs)} were given.")
    kinds = list(dict.fromkeys(run.header.settings.kind for run in runs))
    if len(kinds) > 1:
        raise InputError(
            f"{listed([f'{KINDS[kind].noun}s' for kind in kinds]).capitalize()} cannot be shown side by side."
        )
    board = board_for(runs)
    stories = [story_of(run, board) for run in runs]
    return {
        "id": "+".join(run.header.id for run in runs),
        "kind": kinds[0],
        "board": board,
        "panes": [_pane(run, story, runs) for run, story in zip(runs, stories, strict=True)],
        "clocks": BOARDS[board].clocks(stories),
        "parting": _parting(runs, stories),
    }


def story_of(run: Run, board: str = "") -> Story[Any, Any]:
    """On the run's own board, unless another is named. The scene is plain JSON data."""
    checkpoint()
    chosen = BOARDS[board or board_for([run])]
    with reporting_contradictions(run):
        story = chosen.story(run)
    steps = story.steps if run.finished else [*story.steps, _last_word(run, story.steps[-1])]
    return Story(steps, chosen.scene_adapter.dump_python(story.scene, mode="json"), story.faults)


def task_text(run: Run) -> str:
    """The task, with what a newcomer must know to make sense of it."""
    task = run.header.task
    domain = DOMAINS.get(task.domain)
    return (f"{domain.shown_task(task)}\n\n{domain.primer}" if domain else task.query).strip()


def who_answered(run: Run) -> str:
    return run.answered_by + " (imported)" * bool(run.header.imported)


def cost_of(run: Run) -> str:
    """Rule-based answers are planning calls, with no tokens. A model's tokens may be unknown, but are never 0."""
    if run.answered_by == "rule-based" and not run.header.imported:
        return calls_of(run, "planning call")
    tokens = "tokens unknown" if run.output_tokens is None else counted(run.output_tokens, "output token")
    return f"{calls_of(run)}, {tokens}"


def calls_of(run: Run, noun: str = "call") -> str:
    if run.api_calls is None:
        return "calls unknown"
    return counted(run.api_calls, noun) + " (inferred)" * bool(run.header.imported and run.header.imported.calls_from)


def _pane(run: Run, story: Story[Any, Any], runs: Sequence[Run]) -> PaneData:
    checkpoint()
    numbers: dict[str, int] = {}
    prompts = [
        [numbers.setdefault(line, len(numbers)) for line in prompt.split("\n")] for prompt in _shown_prompts(run)
    ]
    cut_short = "The file is cut short: this is the run up to its last whole event." if run.truncated else ""
    mark, title = ", imported" * bool(run.header.imported), run.header.settings.pane_title
    if mark and any(each.header.settings.pane_title == title and each.answered_by != run.answered_by for each in runs):
        title = f"{run.answered_by} · {title}"
    is_shared = runs[1:] and all(each.header.task.id == run.header.task.id for each in runs)
    if not is_shared and (words := query_words(run.header.task, 50)):
        title = f"{title} · {words}"
    pane: PaneData = {
        "title": role_of(run, runs) + title,
        "task": task_text(run),
        "who": who_answered(run),
        "status": run.status,
        "cost": cost_of(run),
        "notice": " ".join(filter(None, [cut_short, run.unknown_events, caveat(run.header.settings, run.answered_by)])),
        "imported": run.import_notes,
        "steps": [s.show | PaneStep(caption=s.caption, phase=s.phase, question=s.question) for s in story.steps],
        "questions": [
            {
                "title": asked.title,
                "prompt": prompt,
                "tries": [
                    {"by": a.by.label + mark, "reply": a.reply, "reasoning": a.reasoning, "problem": a.problem}
                    for a in run.answers.get(asked.question, [])
                ],
            }
            for asked, prompt in zip(run.questions, prompts, strict=True)
        ],
        "promptLines": list(numbers),
    }
    pane.update(story.scene)
    return pane


def _shown_prompts(run: Run) -> list[str]:
    prompts = [asked.prompt for asked in run.questions]
    if sum(map(len, prompts)) <= PROMPT_CHARACTERS:
        return prompts
    half = max(PROMPT_CHARACTERS // len(prompts) // 2, 500)
    note = "\n\n[{:,} characters are left out here. `htp show RUN --question {}` prints the whole prompt.]\n\n"
    return [
        prompt[:half] + note.format(over, number) + prompt[-half:] if (over := len(prompt) - 2 * half) > 0 else prompt
        for number, prompt in enumerate(prompts, 1)
    ]


def _last_word(run: Run, previous: Step[Any]) -> Step[Any]:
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
        groups = (list(group) for _, group in groupby(run.events, type))
        if (together := next((group for group in groups if asked in group), []))[1:] and together[0] is not asked:
            caption += f" The answers to these {len(together)} are drawn together."
    focus: dict[str, Any] = (
        {"node": None, "chain": None, "edges": [], "stuck": False} | (asked.focus or {}) if asked else {}
    )
    return Step(caption, previous.phase, None, previous.show | focus | {"waiting": True})


def _parting(runs: Sequence[Run], stories: Sequence[Story[Any, Any]]) -> Parting | None:
    """Where a fork that is shown beside its parent leaves it, and what came of that."""
    for pane, (fork, story) in enumerate(zip(runs, stories, strict=True)):
        parent = next((run for run in runs if is_fork_of(fork, run)), None)
        if parent and fork.header.parent:
            at, last = fork.header.parent.at, len(story.steps) - 1
            step = next((index for index, step in enumerate(story.steps) if (step.question or 0) >= at), last)
            if wish := fork.header.parent.wish:
                return {"pane": pane, "step": step, "text": _amendment(parent, fork, wish)}
            change = "The outcome changes" if fork.finished and fork.status != parent.status else "Outcome"
            outcomes = f"the parent {_outcome(parent)}, the fork {_outcome(fork)}"
            return {"pane": pane, "step": step, "text": f"They part at question {at}. {change}: {outcomes}."}
    return None


def _amendment(parent: Run, amended: Run, wish: str) -> str:
    said = f"Amended: “{shortened(wish, 120)}”"
    if not amended.finished or amended.status == parent.status:
        return said
    return f"{said} The outcome changes from {parent.status} to {amended.status}."


def _outcome(run: Run) -> str:
    said = {"solved": "solves it", "failed": "fails", "unchecked": "has an unchecked plan"}
    if not run.finished:
        return "has not ended"
    failures = f" and {counted(len(run.all(AttemptFailed)), 'failure')}" if run.last(Began) else ""
    return f"{said[run.status]} after {calls_of(run)}{failures}"
