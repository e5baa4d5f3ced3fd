"""`htp amend`."""

from dataclasses import replace
from typing import Annotated

from typer import Option

from htp_core.cli import options
from htp_core.cli.terminal import interruptible, note, say
from htp_core.errors import InputError


def amend(
    path: options.RunFile,
    node: Annotated[
        str | None, Option(metavar="N", help="The node, by its number or its label. 0 is the whole plan.")
    ] = None,
    wish: Annotated[str | None, Option("--say", metavar="TEXT", help="What should change, in plain words.")] = None,
    model: Annotated[str | None, Option(metavar="NAME", help="Who answers: manual, or a model's name.")] = None,
    base_url: options.BaseUrl = None,
    temperature: options.Temperature = None,
    max_tokens: options.MaxTokens = None,
    max_calls: options.MaxCalls = None,
    timeout: options.Timeout = None,
    answered_by: options.AnsweredBy = None,
    out: options.Out = options.RUNS,
    checker: options.Checker = None,
    as_json: options.Json = False,
) -> None:
    """Change one part of a finished plan. With only RUN, list its nodes.

    Only what the change touches is asked again. The amended plan is a new run, and the original is kept. The run's own
    model answers unless --model says otherwise. Rules cannot read words, so after them the questions are put to you.
    """
    from htp_core.cli import judging
    from htp_core.experiments import launch
    from htp_core.runs.reading import load_run
    from htp_core.views.hypertree.outline import outline_text
    from htp_core.views.node_names import node_named

    parent = load_run(path)
    if parent.plan is None:
        raise InputError(f"{path.name} has no finished plan to amend.")
    if node is None and wish is None and not as_json:
        say(f"{outline_text(parent, numbered=True)}\n\nTo change one, add: --node N --say TEXT")
        return
    if node is None or wish is None:
        raise InputError("Give both --node and --say. With neither, the nodes are listed.")
    own_checker = judging.checker_for(parent, checker)
    flags = options.answering(base_url, temperature, max_tokens, max_calls, timeout, answered_by)
    choice = launch.going_on(parent, model, flags)
    number = node_named(parent, node, "Leave out --node and --say to list its nodes.")
    if model is None and choice.model == "rules":
        choice = replace(choice, model="manual")
        note("Rules cannot read words, so the questions are put to you. Name a --model to have it answer.")
    with interruptible() as stop:
        outcome = launch.amend(parent, number, wish, out, choice, stop)
    judging.tell_outcome(outcome, own_checker, choice, stop, as_json)
