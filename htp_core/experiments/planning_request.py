"""What `htp plan` and `plan()` are asked to plan, checked once for both."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from htp_core.domains import DOMAINS
from htp_core.errors import InputError
from htp_core.experiments.tasks import narrow, own_task, planning_tasks
from htp_core.experiments.variants import PromptVariant, read_variant
from htp_core.files import read_bytes
from htp_core.runs import Task

if TYPE_CHECKING:
    from htp_core.domains.custom.checker import OwnChecker


@dataclass(frozen=True, kw_only=True)
class PlanningRequest:
    domain: str
    file: Path | None = None
    ids: Sequence[str] = ()
    count: int | None = None
    sample: int | None = None
    seed: int = 0
    size: int | None = None
    database: Path | None = None
    domain_file: Path | None = None
    query: str | None = None
    knowledge: Sequence[Path] = ()
    checker: Path | Callable[..., object] | None = None
    rules: Path | None = None
    prompts: Path | None = None
    label: str | None = None

    def tasks(self, warn: Callable[[str], None]) -> Sequence[Task]:
        if not DOMAINS.named(self.domain).benchmark:
            return self._own_tasks(warn)
        own = {"--query": self.query, "--knowledge": self.knowledge or None, "--checker": self.checker}
        refuse(own, "goes with the domain custom only")
        check_domain_takes(self.domain, "--database", self.database, "takes_database")
        check_domain_takes(self.domain, "--domain", self.domain_file, "takes_domain")
        beside = self.database or self.domain_file
        return planning_tasks(
            self.domain, self.file, self.ids, self.count, self.seed, self.size, beside, warn, self.sample
        )

    def variant(self) -> PromptVariant:
        """The library of a single query is a part of its task."""
        return read_variant(self.label, self.prompts, self.domain, None if self.query is not None else self.rules)

    def own_checker(self) -> "OwnChecker | None":
        """This runs the user's file."""
        if self.checker is None:
            return None
        from htp_core.domains.custom.checker import load_checker

        return load_checker(self.checker)

    def _own_tasks(self, warn: Callable[[str], None]) -> Sequence[Task]:
        check_domain_takes(self.domain, "--database", self.database, "takes_database")
        check_domain_takes(self.domain, "--domain", self.domain_file, "takes_domain")
        refuse({"--size": self.size}, "is not for a custom problem")
        if self.file:
            refuse({"--query": self.query}, "does not go with --tasks, whose file holds the queries")
            return self._table(self.file, warn)
        if self.query is None:
            raise InputError("A custom problem needs --query TEXT, --tasks FILE or --outline FILE.")
        flags = {"--task": self.ids or None, "--count": self.count, "--sample": self.sample}
        refuse(flags, "is not for a custom problem with one --query")
        return [own_task(self.query, self.rules, self.knowledge)]

    def _table(self, file: Path, warn: Callable[[str], None]) -> Sequence[Task]:
        from htp_core.domains.custom import read_knowledge
        from htp_core.domains.custom.table import read_tasks, with_knowledge

        chosen = narrow(read_tasks(file), self.ids, self.count, file.name, warn, self.sample, self.seed)
        texts = [read_knowledge(read_bytes(each), each.name) for each in self.knowledge]
        return [with_knowledge(task, texts) for task in chosen]


def refuse(flags: Mapping[str, object], why: str) -> None:
    if given := [flag for flag, value in flags.items() if value is not None]:
        raise InputError(f"{given[0]} {why}.")


def check_domain_takes(domain: str, flag: str, value: object, feature: str) -> None:
    """Refuse a flag where the domain's benchmark lacks the feature that it is for."""
    if value is not None and not getattr(DOMAINS.named(domain).benchmark, feature, None):
        takers = [name for name, each in DOMAINS.items() if getattr(each.benchmark, feature, None)]
        raise InputError(f"{flag} goes with the domain {' or '.join(takers)} only.")
