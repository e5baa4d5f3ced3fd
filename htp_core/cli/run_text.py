"""A run in plain text."""

from collections.abc import Iterator
from textwrap import indent

from pydantic import JsonValue

from htp_core.cli.terminal import command
from htp_core.commitment.caveats import caveat
from htp_core.commitment.diagnosis import cause_name
from htp_core.errors import InputError
from htp_core.methods.settings import PlanSettings
from htp_core.models.prices import PriceList, in_dollars
from htp_core.phrases import counted
from htp_core.runs import Run
from htp_core.runs.events.base import MethodStep
from htp_core.runs.events.common import Answered, Asked, Stopped
from htp_core.runs.events.episodes import Acted, AttemptFailed, Began, Formalized, Planned, Restarted
from htp_core.runs.events.guesses import Divided, RuledOut
from htp_core.runs.events.planning import Checked, Rooted
from htp_core.runs.events.repairs import Amended
from htp_core.views.names import task_name

_OF_REPAIRS = ("backtrack", "review", "reopen", "amend")
"""The lines of pseudocode whose steps are told above the outline."""


def heading(run: Run, prices: PriceList | None = None) -> str:
    header, task = run.header, run.header.task
    noun = "planning call" if run.answered_by == "rule-based" else "call"
    calls = "calls unknown" if run.api_calls is None else counted(run.api_calls, noun)
    if run.input_tokens is not None and run.output_tokens is not None:
        calls += f", {run.input_tokens:,} tokens in and {run.output_tokens:,} out"
    lines = [
        f"Run:         {run.path}",
        f"Task:        {task_name(task)}" + (f" ({task.source})" if task.source else ""),
        f"Setting:     {header.settings.description}",
        f"Answered by: {run.answered_by}; {calls}",
    ]
    lines += [*_each_answerer(run, prices), *run.import_notes]
    if header.parent and header.parent.wish:
        lines.append(f"Amends:      {header.parent.name}, on the wish “{header.parent.wish}”")
    elif header.parent:
        lines.append(f"Fork of:     {header.parent.name}, at question {header.parent.at}")
    if said := caveat(header.settings, run.answered_by):
        lines.append(said)
    if run.truncated:
        lines.append("The file is truncated. It is shown up to its last whole event.")
    if run.unknown_events:
        lines.append(run.unknown_events)
    return "\n".join(lines)


def _each_answerer(run: Run, prices: PriceList | None) -> Iterator[str]:
    usage = run.usage
    for each in usage if len(usage) > 1 else ():
        kinds = dict.fromkeys(
            asked.kind
            for asked in run.questions
            if any(answer.by.label == each["answered_by"] for answer in run.answers.get(asked.question, ()))
        )
        parts = [counted(each["api_calls"], "call")]
        if each["input_tokens"] is not None and each["output_tokens"] is not None:
            parts.append(f"{each['input_tokens']:,} tokens in and {each['output_tokens']:,} out")
            parts += [in_dollars(prices.cost([each]))] if prices and prices.of(each["answered_by"]) else []
        yield f"             {each['answered_by']} ({', '.join(kinds)}): {', '.join(parts)}"
    if prices and (models := [each["answered_by"] for each in usage if each["is_model"]]):
        yield f"Cost:        {in_dollars(prices.cost(usage))}. {prices.said(models)}"


def question_list(run: Run) -> str:
    lines = []
    for number, asked in enumerate(run.questions, 1):
        tries = run.answers.get(asked.question, [])
        who = (tries[-1].by.label if tries else "no answer yet") + (f", {len(tries)} tries" if len(tries) > 1 else "")
        lines.append(f"{number:>4}. {asked.title}  ({who})")
    return "\n".join(["Questions", *lines]) if lines else ""


def question_text(run: Run, number: int) -> str:
    asked, tries = _question(run, number)
    parts = [f"Question {number}: {asked.title}", f"--- Prompt\n{asked.prompt}"]
    for answer in tries:
        if answer.reasoning:
            parts.append(f"--- Reasoning\n{answer.reasoning}")
        parts.append(f"--- Reply, from {answer.by.label}\n{answer.reply}")
        if answer.problem:
            parts.append(f"--- It could not be used. {answer.problem}")
    return "\n\n".join(parts if tries else [*parts, "--- No answer yet"])


def question_fields(run: Run, number: int) -> dict[str, JsonValue]:
    asked, tries = _question(run, number)
    return {"question": number, "prompt": asked.prompt, "reply": tries[-1].reply if tries else None}


def result(run: Run) -> str:
    return "\n\n".join(filter(None, ["\n".join(_story(run)), *_planning(run), _ending(run)]))


def _question(run: Run, number: int) -> tuple[Asked, list[Answered]]:
    if not 1 <= number <= len(run.questions):
        raise InputError(f"{run.path} has {len(run.questions)} questions, so there is no question {number}.")
    asked = run.questions[number - 1]
    return asked, run.answers.get(asked.question, [])


def _planning(run: Run) -> Iterator[str]:
    from htp_core.views.graphs import built
    from htp_core.views.hypertree.captions import WISH_UNCHECKED
    from htp_core.views.hypertree.outline import outline_text
    from htp_core.views.plan_differences import differences_text, plan_differences

    if run.last(Rooted) and isinstance(run.header.settings, PlanSettings):
        yield "\n".join(step.caption for step in built(run).steps if step.show.get("line") in _OF_REPAIRS)
        yield f"Outline\n{indent(outline_text(run).rstrip(), '  ')}"
    if run.plan:
        yield f"Plan\n{indent(run.plan, '  ')}"
    if differences := plan_differences(run):
        yield f"Changes\n{indent(differences_text(differences), '  ')}"
    if (checked := run.last(Checked)) and checked.verdict.checks:
        words = {True: "passed", False: "FAILED", None: "n/a"}
        lines = [
            f"  {words[check.passed]:<7}{check.name}"
            + (f": {check.detail}" if check.detail else "")
            + (f" Warning: {check.warning}" if check.warning else "")
            for check in checked.verdict.checks
        ]
        yield "\n".join(["Checks", *lines, *[f"  {WISH_UNCHECKED}"] * bool(run.last(Amended))])


def _story(run: Run) -> Iterator[str]:
    """What the agent saw and did. Why an attempt failed is known from the hidden map, and so waits for the end."""
    from htp_core.views.episodes.guess_text import GuessText
    from htp_core.views.story import reporting_contradictions

    guesses = GuessText(run)
    for event in run.events:
        if isinstance(event, Divided | RuledOut):
            with reporting_contradictions(run):
                yield guesses.tell(event)
        elif isinstance(event, Began):
            yield f"Goal: {event.goal}\n{indent(event.observation, '  ')}"
        elif isinstance(event, Formalized) and not event.solved:
            yield "The solver found no plan" + (f": {event.message}" if event.message else ".")
        elif isinstance(event, Planned):
            yield f"Plan{f' ({event.stance})' if event.stance else ''}: {'; '.join(event.actions)}"
        elif isinstance(event, Restarted):
            yield f"The game is reset: {counted(event.replayed, 'action')} replayed, {event.undone} undone."
        elif isinstance(event, Acted):
            yield f"  {event.action}{'' if event.accepted else ' - REJECTED'}: {' '.join(event.observation.split())}"
        elif isinstance(event, AttemptFailed):
            cause = f" ({cause_name(event.cause, run)})" if event.cause else ""
            yield f"Attempt {event.attempt} failed" + (f"{cause}: {event.reason}" if run.finished else ".")
        elif isinstance(event, MethodStep) and event.line not in _OF_REPAIRS:
            yield event.caption()


def _ending(run: Run) -> str:
    if run.finished:
        return f"Result: {run.status}. {run.finished.reason}"
    stopped = run.last(Stopped) if run.status == "stopped" else None
    return f"Result: {run.status}. {f'{stopped.reason} ' if stopped else ''}To go on: {command('resume', run.path)}"
