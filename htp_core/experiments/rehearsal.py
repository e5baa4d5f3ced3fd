"""What one run will take, for each kind of question. It is found with no call and no file."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from htp_core.commitment.episode import SUBGOALS_PER_PLACE
from htp_core.commitment.settings import PlaySettings
from htp_core.domains import DOMAINS
from htp_core.domains.general import GeneralGuidance
from htp_core.domains.own_library import supports_of
from htp_core.experiments.launch import rules_can_answer
from htp_core.experiments.ranges import Range
from htp_core.methods.htp import parse_library
from htp_core.methods.htp.method import HyperTreePlanning
from htp_core.methods.settings import PlanSettings
from htp_core.models.manual import Manual
from htp_core.models.rules import Rules
from htp_core.runs import Calls, Header, Question, Run, edited, engine, replay
from htp_core.runs.events.common import Answered
from htp_core.runs.events.episodes import Began
from htp_core.runs.events.planning import Rooted
from htp_core.runs.pacing import cpu_seconds
from htp_core.worlds import WORLDS

_MOST_REHEARSED_CALLS = 1_000

TOKENS_A_CHARACTER = Range(1 / 5, 1 / 3)
CALLS_AGAINST_RULES = Range(0.5, 2)
TRIES = Range(1, 1.5)
"""Calls for a question, where rules give no count."""
SHORT_REPLY, LONG_REPLY = Range(20, 400), Range(50, 1_500)
"""In tokens."""


@dataclass(frozen=True)
class Need:
    """The calls of one kind of question, and the tokens of each."""

    calls: Range
    prompt: Range
    reply: Range


@dataclass(frozen=True)
class Rehearsal:
    needs: Mapping[str, Need]
    by_rules: Mapping[str, int] | None = None
    """The calls that rules made of each kind, if they could take the run to its end."""


class _RulesInTime(Rules):
    def __init__(self, seconds: float) -> None:
        self._until = cpu_seconds() + seconds

    def answer(self, question: Question[Any], prompt: str) -> Answered | None:
        return super().answer(question, prompt) if cpu_seconds() < self._until else None


def rehearse_run(header: Header, seconds: float = math.inf) -> Rehearsal:
    """If rules compute for longer than `seconds`, the method's bounds are used.

    A user's checker is never reached, since rules cannot answer a user's own problem.
    """
    if not header.settings.question_kinds:
        return Rehearsal({}, {})
    has_rules = rules_can_answer(header.task, header.settings, header.edits)
    answerer = _RulesInTime(seconds) if has_rules else Manual()
    run = replay.drive(Run(header, ()), engine, answerer, max_calls=_MOST_REHEARSED_CALLS).run
    if not run.questions:
        return Rehearsal({}, {})
    with edited(header.edits or {}):
        declared, told = _declared(run)
    return _as_rules_did(run, declared) if run.finished else Rehearsal(_as_declared(run, declared, told))


def _as_rules_did(run: Run, declared: Mapping[str, Calls]) -> Rehearsal:
    """Rules make no slips. So the high end also has the repairs and the failed attempts that the run allows."""
    sizes: dict[str, list[tuple[int, int]]] = {}
    for asked in run.questions:
        sizes.setdefault(asked.kind, []).append((len(asked.prompt), len(run.answers[asked.question][-1].reply)))
    began, repairs = run.last(Began), declared.get("review", Calls(0, 0)).most
    needs = {}
    for kind in dict.fromkeys([*sizes, *declared]):
        own, bounds = sizes.get(kind, []), declared.get(kind, Calls(0, 0))
        prompts, replies = zip(*(own or [size for each in sizes.values() for size in each]), strict=True)
        calls = CALLS_AGAINST_RULES * len(own)
        slips = (began.attempt_limit or 1) if began else min(bounds.most, len(own) * repairs if own else repairs + 1)
        reply = TOKENS_A_CHARACTER * (sum(replies) / len(replies))
        needs[kind] = Need(
            Range(max(calls.low, min(bounds.least, len(own))), calls.high + slips),
            TOKENS_A_CHARACTER * Range(sum(prompts) / len(prompts), max(prompts)),
            Range(reply.low, reply.high + SHORT_REPLY.high),
        )
    return Rehearsal(needs, {kind: len(own) for kind, own in sizes.items()})


def _as_declared(run: Run, declared: Mapping[str, Calls], told: int) -> dict[str, Need]:
    """Each prompt is taken to be the first, with the replies that it quotes and all that the task tells."""
    first = run.questions[0]
    prompt = TOKENS_A_CHARACTER * Range(len(first.prompt), max(len(first.prompt), told))
    return {
        kind: Need(
            Range(calls.least, calls.most) * TRIES,
            prompt + Range(0, calls.quotes * LONG_REPLY.high),
            LONG_REPLY if calls.long else SHORT_REPLY,
        )
        for kind, calls in {first.kind: Calls(1, 1, long=True), **declared}.items()
    }


def _by_library(run: Run, settings: PlanSettings) -> Mapping[str, Calls] | None:
    """With general guidance, the rule library alone says how large an outline gets."""
    method, rooted, task = settings.make_method(), run.last(Rooted), run.header.task.public()
    if not (isinstance(method, HyperTreePlanning) and rooted and rooted.library):
        return None
    is_general = GeneralGuidance.among(supports_of(DOMAINS[task.domain], task, settings.aids))
    return method.calls_with(parse_library(rooted.library)) if is_general else None


def _declared(run: Run) -> tuple[Mapping[str, Calls], int]:
    """The method's own bounds, and the characters of the task with its knowledge."""
    task, settings = run.header.task.public(), run.header.settings
    if isinstance(settings, PlanSettings):
        briefing = DOMAINS[task.domain].briefing(task, settings.aids)
        calls = _by_library(run, settings) or settings.make_method().calls(briefing)
        return calls, len(briefing.query + briefing.plan_format + briefing.knowledge())
    if not isinstance(settings, PlaySettings):
        return {}, 0
    strategy, began = settings.traits, run.last(Began)
    rounds = (began and began.attempt_limit) or 1
    if strategy.commitment != "aggressive" or strategy.switches:
        rounds += WORLDS[task.domain].briefing(task).places * SUBGOALS_PER_PLACE
    return {kind: each._replace(most=each.most * rounds) for kind, each in strategy.calls_a_round.items()}, 0
