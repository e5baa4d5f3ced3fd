"""Several models' results on the same tasks, as one set in which the models are compared."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import pandas as pd

from htp_core.analysis.methods import HTP, PlanSet, PlanVariant
from htp_core.analysis.selection import Selection, select
from htp_core.analysis.sets import ResultSet, records
from htp_core.domains import DOMAINS
from htp_core.domains.domain import Leniency
from htp_core.methods.settings import PlanSettings


@dataclass(frozen=True, eq=False)
class ModelSet(ResultSet[PlanSettings]):
    """A variant is one model with one method, so no figure mixes two models."""

    runs: Sequence[tuple[str, PlanVariant]] = ()
    """Each variant of each model's own set, after the model's name."""
    method: str = ""
    """If the set keeps to one method, its name. The variants then go by their models."""

    @cached_property
    def models(self) -> list[str]:
        return list(dict.fromkeys(model for model, _ in self.runs))

    @cached_property
    def first(self) -> dict[Any, Any]:
        several = {"answered_by": f"{len(self.models)} models"} if len(self.models) > 1 else {}
        return records(self.rows.head(1))[0] | several

    @cached_property
    def who(self) -> str:
        name = self.first["answered_by"] if len(self.models) > 1 else self.models[0]
        method = f", {inline(self.method)}" if self.method else ""
        return name + method + " (imported)" * (self.is_imported and not self.is_counted)

    @property
    def variant_heading(self) -> str:
        return "Model" if self.method and not self.is_rule_based else "Answerer" if self.method else "Model and method"

    @cached_property
    def variants(self) -> list[PlanVariant]:
        return [replace(each, name=self.name_of(model, each.name)) for model, each in self.runs]

    @cached_property
    def methods(self) -> list[str]:
        """First the one that the most models ran, and then the one with the most runs."""
        by_name: dict[str, list[PlanVariant]] = defaultdict(list)
        for _, each in self.runs:
            by_name[each.name].append(each)

        def rank(name: str) -> tuple[object, ...]:
            own, settings = by_name[name], by_name[name][0].settings
            return -len(own), -sum(len(each.rows) for each in own), settings.order, settings.beam != HTP.beam

        return sorted(by_name, key=rank)

    def name_of(self, model: str, method: str) -> str:
        return model if self.method else f"{model}, {inline(method)}"

    def of_method(self, method: str) -> "ModelSet":
        """The models that ran it, the most successful first."""
        runs = sorted((pair for pair in self.runs if pair[1].name == method), key=lambda pair: -pair[1].solved.value)
        return replace(self, rows=pd.concat([each.rows for _, each in runs]), runs=runs, method=method)

    def select(self, only_common: bool = True) -> Selection[PlanSettings]:
        return select(self, self.variants, only_common)


def model_sets(sets: Sequence[PlanSet]) -> list[ModelSet]:
    """The sets that differ in nothing but who answered, joined. Rules join no model."""
    groups: dict[tuple[object, ...], list[PlanSet]] = defaultdict(list)
    for each in sets:
        groups[_apart(each)].append(each)
    return [
        ModelSet(
            repr(key),
            pd.concat([each.rows for each in own]),
            own[0].origin,
            [(_model(each), _with_leniency(variant)) for each in own for variant in each.variants],
        )
        for key, own in groups.items()
    ]


def among_others(results: PlanSet, others: Sequence[PlanSet]) -> ModelSet:
    """These results, with those of any other models that ran tasks of the same source on the same terms."""
    if isinstance(results, ModelSet):
        return results
    return model_sets([results, *(each for each in others if _apart(each) == _apart(results))])[0]


def in_twin_domain(results: ModelSet, candidates: Sequence[PlanSet]) -> ModelSet | None:
    """The models that ran the same method, among the sets of the twin domain."""
    alike = [each for each in candidates if _apart(each)[1:] == _apart(results)[1:]]
    if not alike:
        return None
    twin = among_others(alike[0], alike[1:])
    runs = [(model, each) for model, each in twin.runs if each.name == results.method]
    return replace(twin, runs=runs).of_method(results.method) if runs else None


def twin_of(domain: str) -> str:
    benchmark = DOMAINS[domain].benchmark if domain in DOMAINS else None
    return benchmark.twin if benchmark else ""


def leniency_in(variant: PlanVariant) -> Leniency | None:
    """What the checker had to let through in some of its plans, which makes its success an upper bound."""
    domain = DOMAINS.get(variant.rows["domain"].iloc[0])
    leniency = domain.benchmark.leniency if domain and domain.benchmark else None
    if leniency and leniency.figure in variant.rows:
        return leniency if (variant.rows[leniency.figure].isin([True]) & variant.rows["success"]).any() else None
    return None


def inline(name: str) -> str:
    """A method's name inside a sentence. One with further capitals, such as EvoAgent, stays as it is."""
    rest = name.partition(" ")[0][1:]
    return name[0].lower() + name[1:] if rest == rest.lower() else name


def _apart(results: PlanSet) -> tuple[object, ...]:
    age = results.first["wording_age"]
    kind = "imported" if results.is_imported else "rules" if results.is_rule_based else "models"
    return results.domain, results.origin, results.source, tuple(results.terms), kind, age


def _model(results: PlanSet) -> str:
    return str(results.first["answered_by"]) if results.is_imported else results.who


def _with_leniency(variant: PlanVariant) -> PlanVariant:
    leniency = leniency_in(variant)
    return replace(variant, note=f"Success is an upper bound: {leniency.cause}.") if leniency else variant
