"""A user's own prompts and rule library, as a named variant of a method."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from htp_core.domains import DOMAINS
from htp_core.domains.own_library import library_name
from htp_core.errors import InputError
from htp_core.experiments.launch import rules_can_answer
from htp_core.experiments.prompt_folder import read_edits
from htp_core.experiments.stand_in import StandIn
from htp_core.files import read_text
from htp_core.methods.htp import parse_library
from htp_core.methods.settings import PlanSettings
from htp_core.phrases import listed
from htp_core.runs import Edits, Header, Run, Settings, Task, engine, new_header, replay
from htp_core.runs.events.common import RULES, Who
from htp_core.runs.settings import VARIANT_CHARACTERS

_MOST_STAND_IN_CALLS = 100


@dataclass(frozen=True)
class PromptVariant:
    """With neither a label nor edits, it is the method as it comes."""

    label: str | None = None
    edits: Edits = field(default_factory=dict)
    source: str = ""
    """The name of the folder or the file, which stands in for a label."""

    def header(self, task: Task, settings: Settings, who: Who, seed: int) -> Header:
        """Without a label, a method that sends none of the edits is not a variant, and its runs can be reused."""
        header = new_header(task, settings, who, seed, self.edits)
        name = self.label or (self.source[:VARIANT_CHARACTERS] if header.edits else None)
        return header.model_copy(update={"settings": header.settings.model_copy(update={"variant": name})})

    def remark(self, headers: Sequence[Header]) -> str:
        """A sentence if the edits are lost on some of these runs, or nothing."""
        untouched = list(dict.fromkeys(header.settings.method_name for header in headers if not header.edits))
        is_expected = not self.label and any(header.edits for header in headers)  # they just run as usual
        if is_expected or not (self.source and untouched):
            return ""
        return f"Nothing in {self.source} differs from what {listed(untouched)} would send here anyway."


def read_variant(label: str | None, prompts: Path | None, domain: str = "", rules: Path | None = None) -> PromptVariant:
    if label is not None and not (label.strip() and label.isprintable() and len(label) <= VARIANT_CHARACTERS):
        raise InputError(f"A label needs 1 to {VARIANT_CHARACTERS} printable characters.")
    edits = read_edits(prompts) if prompts else {}
    if rules:
        edits[library_name(DOMAINS.named(domain))] = parse_library(read_text(rules), rules.name).text
    names = [prompts.resolve().name if prompts else "", rules.name if rules else ""]
    return PromptVariant(label and label.strip(), edits, " + ".join(filter(None, names)))


def check_edited_prompts(headers: Sequence[Header]) -> None:
    """Take one run of each setting through its prompts with no file, so that a broken template costs no call."""
    firsts = {header.settings: header for header in reversed(headers) if header.edits}.values()
    tasks = {id(header.task): header.task for header in firsts}  # usually one, which all settings share
    stand_ins = {key: StandIn(_readable_plans(task)) for key, task in tasks.items()}
    for header in firsts:
        replay.drive(Run(header, ()), engine, stand_ins[id(header.task)], max_calls=_MOST_STAND_IN_CALLS)


def _readable_plans(task: Task) -> list[str]:
    """The domain's example, and the rules' plan where they have one."""
    if task.domain not in DOMAINS:
        return []
    example = DOMAINS[task.domain].briefing(task.public(), False).example
    if not rules_can_answer(task, PlanSettings()):
        return [example]
    run = Run(new_header(task, PlanSettings(), RULES), ())
    return [example, replay.drive(run, engine, StandIn(), max_calls=_MOST_STAND_IN_CALLS).run.plan or ""]
