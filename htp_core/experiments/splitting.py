"""Giving kinds of question to other answerers: from `--model-for` to each run's own setting."""

from collections.abc import Collection, Mapping, Sequence

from htp_core.errors import InputError
from htp_core.experiments.launch import rules_can_answer
from htp_core.models.choice import ModelChoice
from htp_core.phrases import listed, shortened
from htp_core.runs import Header, Run, Settings, engine, replay
from htp_core.runs.split import is_model, name_of, write_split

_NAME_CHARACTERS = 200

Asked = str | Sequence[str] | Mapping[str, str]
"""As the flag has it, "prune,decide=NAME", or with the name apart."""


class Splitter:
    def __init__(self, asked: Asked | None = None) -> None:
        self.names: dict[str, str] = {}
        """Who answers, by the kind of question."""
        self._kinds: dict[Settings, Collection[str]] = {}
        texts = [asked] if isinstance(asked, str) else asked or ()
        for text in [f"{kinds}={name}" for kinds, name in texts.items()] if isinstance(texts, Mapping) else texts:
            self._add(text)

    def _add(self, text: str) -> None:
        given, _, name = text.partition("=")
        kinds = [kind for part in given.split(",") if (kind := part.strip().lower())]
        if not (kinds and name.strip()) or ";" in name or len(name) > _NAME_CHARACTERS:
            raise InputError(
                f"--model-for takes KIND,...=NAME, as in prune,decide=gpt-4o, and not '{shortened(text, 60)}'."
            )
        name = ModelChoice(name).model
        for kind in kinds:
            if self.names.setdefault(kind, name) != name:
                raise InputError(f"--model-for gives '{kind}' to both {self.names[kind]} and {name}.")

    def split(self, header: Header, choice: ModelChoice) -> Header:
        """Only the kinds that a run may ask count, so a method that asks none of them is no variant."""
        if not self.names:
            return header
        kinds, own = self._kinds_of(header), name_of(header.answerer)
        names = {kind: name for kind, name in self.names.items() if kind in kinds and name != own}
        if "rules" in names.values() and not rules_can_answer(header.task, header.settings, header.edits):
            raise InputError(f"{header.settings.label} has no rule-based answers here, so --model-for cannot use them.")
        who, settings = header.answerer, header.settings.model_copy(update={"model_for": write_split(names)})
        if model := next(filter(is_model, names.values()), None):
            who = who.model_copy(update={"server": choice.named(model).who.server})
        return header.model_copy(update={"settings": settings, "answerer": who})

    def check(self) -> None:
        """After all runs are split: refuse a kind that none of them asks."""
        asked = sorted({kind for kinds in self._kinds.values() for kind in kinds})
        if self._kinds and (strange := [kind for kind in self.names if kind not in asked]):
            raise InputError(
                f"--model-for: no question of the kind '{shortened(strange[0], 40)}' is asked with these settings. "
                + (f"They ask {listed(asked, len(asked))}." if asked else "They ask none at all.")
            )

    def _kinds_of(self, header: Header) -> Collection[str]:
        """A task may add a first question to its method's, such as that for a rule library."""
        if header.settings not in self._kinds:
            kinds = {*header.settings.question_kinds}
            if kinds and not kinds.issuperset(self.names) and (first := replay.pending(Run(header, ()), engine)):
                kinds.add(first.question.kind)
            self._kinds[header.settings] = kinds
        return self._kinds[header.settings]
