"""What a batch will take: its runs, and ranges of calls, tokens and dollars for each setting and answerer."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from operator import add
from pathlib import Path
from typing import Any

from htp_core.experiments import rehearsal
from htp_core.experiments.ranges import Range, whole
from htp_core.experiments.rehearsal import Rehearsal, rehearse_run
from htp_core.methods.htp.sizes import MOST_CHILDREN
from htp_core.models.prices import PriceList
from htp_core.phrases import by_ease
from htp_core.runs import Header, Settings
from htp_core.runs.events.common import RULES, Who
from htp_core.runs.folders import is_finished, locate
from htp_core.runs.split import is_model, name_of, read_split

_REHEARSALS = 48
"""How many runs are rehearsed in all. They are shared out among the settings."""
_FEWEST_TASKS, _MOST_TASKS = 3, 12


@dataclass
class Amounts:
    calls: Range = field(default_factory=Range)
    input_tokens: Range = field(default_factory=Range)
    output_tokens: Range = field(default_factory=Range)
    dollars: Range | None = None


@dataclass
class Part:
    """What one answerer does in the runs of one setting."""

    setting: str
    model: str
    """The runs' own answerer."""
    answered_by: str
    is_model: bool
    runs: int
    finished: int
    rehearsed: bool = True
    amounts: Amounts = field(default_factory=Amounts)


@dataclass(frozen=True)
class Estimate:
    runs: int
    finished: int
    parts: list[Part]
    prices: PriceList | None = None

    @property
    def is_one_task(self) -> bool:
        return all(part.runs == 1 for part in self.parts)

    def at(self, prices: PriceList | None) -> "Estimate":
        """With the dollars at these prices."""
        parts = [replace(p, amounts=replace(p.amounts, dollars=_dollars(p, prices))) for p in self.parts]
        return replace(self, parts=parts, prices=prices)

    @property
    def paid(self) -> list[Part]:
        return [part for part in self.parts if part.is_model]

    @property
    def total(self) -> Amounts:
        """Of the models, or if there are none, the calls of rules and people."""
        parts = [part.amounts for part in self.paid or self.parts]
        dollars = [each.dollars for each in parts if each.dollars]
        return Amounts(
            reduce(add, (each.calls for each in parts), Range()),
            reduce(add, (each.input_tokens for each in parts), Range()),
            reduce(add, (each.output_tokens for each in parts), Range()),
            reduce(add, dollars, Range()) if self.prices and len(dollars) == len(parts) else None,
        )

    @property
    def assumptions(self) -> list[str]:
        characters, against = rehearsal.TOKENS_A_CHARACTER, rehearsal.CALLS_AGAINST_RULES
        short, long = rehearsal.SHORT_REPLY, rehearsal.LONG_REPLY
        ways = {part.rehearsed for part in self.paid}
        said = [
            "This is an estimate, and not a limit.",
            bool(ways) and f"A token is taken to be {1 / characters.high:g} to {1 / characters.low:g} characters.",
            True in ways
            and (
                f"Rules rehearsed {'the task' if self.is_one_task else 'a sample of the tasks'}. A model is taken to "
                f"make {against.low:g} to {against.high:g} "
                "times their calls, retries included, and at the high end to use every repair and attempt. "
                f"Its replies are up to {short.high} tokens longer than theirs."
            ),
            False in ways
            and (
                "Where rules cannot rehearse, the calls are the fewest and the most that the method allows, with one "
                f"retry in two at the high end, and up to {MOST_CHILDREN} children where a rule allows any number. "
                f"Prompts grow from the first. A reply has {short.low} to {short.high} "
                f"tokens, and a whole plan {long.low} to {long.high:,}."
            ),
            bool(ways) and "Hidden reasoning is not counted. It can multiply the tokens out.",
            self.prices and self.prices.said(part.answered_by for part in self.paid),
        ]
        return [each for each in said if isinstance(each, str) and each]

    def fields(self) -> dict[str, Any]:
        """What `--json` prints. A range is a list of its two ends."""
        parts = [
            {"setting": p.setting, "model": p.model, "answered_by": p.answered_by, "runs": p.runs}
            | {"finished": p.finished, "rehearsed": p.rehearsed, **_fields(p.amounts, p.is_model)}
            for p in self.parts
        ]
        total = _fields(self.total, bool(self.paid))
        return {"runs": self.runs, "finished": self.finished, **total, "parts": parts, "assumptions": self.assumptions}


def estimate(
    headers: Sequence[Header], folder: Path | None, drafts: Sequence[Header] = (), seconds: float = math.inf
) -> Estimate:
    """Runs that are finished in the folder take nothing. With `drafts`, no run drafts a library of its own."""
    ended = list(map(is_finished, locate(headers, folder))) if folder and folder.is_dir() else [False] * len(headers)
    groups: dict[tuple[Settings, Who], list[tuple[Header, bool]]] = {}
    for header, has_ended in zip(headers, ended, strict=True):
        groups.setdefault((header.settings, header.answerer), []).append((header, has_ended))
    unsplit = {settings: settings.model_copy(update={"model_for": None}) for settings, _ in groups}
    size = min(max(_REHEARSALS // (len({*unsplit.values()}) or 1), _FEWEST_TASKS), _MOST_TASKS)
    known: dict[tuple[Settings, int], Rehearsal] = {}

    def rehearsed(header: Header) -> Rehearsal:
        if (key := (unsplit[header.settings], id(header.task))) not in known:
            found, kinds = rehearse_run(header, seconds / len(groups)), header.settings.question_kinds
            known[key] = replace(found, needs={k: need for k, need in found.needs.items() if k in kinds or not drafts})
        return known[key]

    parts = [part for draft in drafts for part in _parts(draft, 1, 1, [rehearse_run(draft)])]
    for group in groups.values():
        left = [header for header, has_ended in group if not has_ended]
        parts += _parts(group[0][0], len(group), len(left), [*map(rehearsed, _spread(left, size))])
    return Estimate(len(headers), sum(ended), parts)


def _spread(headers: Sequence[Header], size: int) -> Sequence[Header]:
    """Evenly from the easy and short tasks to the hard and long ones."""
    if len(headers) <= size:
        return headers
    rank = {level: at for at, level in enumerate(by_ease({header.task.difficulty for header in headers}))}
    ordered = sorted(headers, key=lambda header: (rank[header.task.difficulty], len(header.task.query)))
    return [ordered[(2 * at + 1) * len(ordered) // (2 * size)] for at in range(size)]


def _parts(header: Header, runs: int, left: int, sample: Sequence[Rehearsal]) -> list[Part]:
    own, others = name_of(header.answerer), read_split(header.settings.model_for)
    labels = {"rules": RULES.label, "manual": Who(kind="manual").label, own: header.answerer.label}
    setting, by_rules = header.settings.description, all(each.by_rules is not None for each in sample)
    parts = {
        name: Part(setting, labels[own], labels.get(name, name), is_model(name), runs, runs - left, by_rules)
        for name in (own, *others.values())
    }
    for each in sample:
        for kind, need in each.needs.items():
            part, calls = parts[others.get(kind, own)], need.calls * (left / len(sample))
            if [*parts] == ["rules"] and each.by_rules is not None:  # the rehearsal was the very run
                calls = Range(1, 1) * (each.by_rules.get(kind, 0) * left / len(sample))
            part.amounts.calls += calls
            if part.is_model:
                part.amounts.input_tokens += calls * need.prompt
                part.amounts.output_tokens += calls * need.reply.at_most(header.max_tokens or math.inf)
    return [part for part in parts.values() if part.amounts.calls.high] or [parts[own]]


def _dollars(part: Part, prices: PriceList | None) -> Range | None:
    if not (prices and part.is_model):
        return Range() if prices else None
    tokens_in, tokens_out = part.amounts.input_tokens, part.amounts.output_tokens
    low = prices.dollars(part.answered_by, tokens_in.low, tokens_out.low)
    high = prices.dollars(part.answered_by, tokens_in.high, tokens_out.high)
    return None if low is None or high is None else Range(low, high)


def _fields(amounts: Amounts, has_tokens: bool) -> dict[str, Any]:
    return {
        "api_calls": whole(amounts.calls),
        "input_tokens": whole(amounts.input_tokens) if has_tokens else None,
        "output_tokens": whole(amounts.output_tokens) if has_tokens else None,
        "dollars": amounts.dollars and [round(amounts.dollars.low, 8), round(amounts.dollars.high, 8)],
    }
