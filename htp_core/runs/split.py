"""Kinds of question that go to others than a run's own answerer."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from htp_core.phrases import listed
from htp_core.runs.events.common import Answered, Who
from htp_core.runs.questions import Answerer, Question

_GROUP = r"[a-z][\w-]*(,[a-z][\w-]*)*=[^;\x00-\x1f]+"
SPELLING = rf"^{_GROUP}(;{_GROUP})*$"
"""Of the setting `model_for`, as in "decide,prune=judge;select=rules"."""


def read_split(setting: str | None) -> dict[str, str]:
    """Who answers, by the kind of question: `rules`, `manual`, or a model's name."""
    groups = (group.partition("=") for group in (setting.split(";") if setting else ()))
    return {kind: name for kinds, _, name in groups for kind in kinds.split(",")}


def write_split(names: Mapping[str, str]) -> str | None:
    """Equal splits have one spelling, and so one key."""
    return ";".join(f"{','.join(kinds)}={name}" for name, kinds in _by_name(names).items()) or None


def split_in_words(setting: str | None) -> str:
    """Such as "decide and prune by judge"."""
    groups = _by_name(read_split(setting)).items()
    return ", ".join(f"{listed(kinds, len(kinds))} by {'hand' if name == 'manual' else name}" for name, kinds in groups)


def _by_name(names: Mapping[str, str]) -> dict[str, list[str]]:
    kinds: dict[str, list[str]] = {}
    for kind, name in sorted(names.items()):
        kinds.setdefault(name, []).append(kind)
    return kinds


def name_of(who: Who) -> str:
    """What `--model` calls this answerer."""
    return who.name if who.kind == "model" else "rules" if who.kind == "rules" else "manual"


def is_model(name: str) -> bool:
    return name not in ("rules", "manual")


@dataclass
class Split:
    """An answerer that hands each question to the one for its kind."""

    main: Answerer
    others: Mapping[str, Answerer]

    def __post_init__(self) -> None:
        everyone = [each.who for each in (self.main, *self.others.values())]
        self.who = min(everyone, key=lambda who: (who.kind != "model", who.kind == "rules"))  # the costliest
        self.concurrency = self.main.concurrency

    def of(self, question: Question[Any]) -> Answerer:
        return self.others.get(question.kind, self.main)

    def answer(self, question: Question[Any], prompt: str) -> Answered | None:
        return self.of(question).answer(question, prompt)
