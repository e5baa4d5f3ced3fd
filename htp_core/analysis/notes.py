"""The variants whose figures cannot be taken at face value, and the sentence that says why."""

from dataclasses import replace
from typing import Any

import pandas as pd

from htp_core.analysis.cards import CARDS_ORIGIN
from htp_core.analysis.methods import TWO_STAGE
from htp_core.analysis.prompts import AS_WHOLE, KINDS_ASKED, PROMPTS
from htp_core.analysis.sets import ResultSet, result_sets
from htp_core.analysis.variants import S, Variant
from htp_core.commitment.caveats import caveat
from htp_core.methods.settings import PlanSettings
from htp_core.runs import KINDS


def noted(results: ResultSet[S], variant: Variant[S]) -> Variant[S]:
    if results.is_imported:
        return variant
    note = caveat(variant.settings, results.first["answered_by"]) or _no_difference(results, variant)
    return replace(variant, note=note) if note else _with_traits(results, variant)


def notes_by_row(frame: pd.DataFrame) -> "pd.Series[Any]":
    """Each run's note, as `frame` is indexed. It is None where there is nothing to say."""
    notes = {
        index: note
        for kind in KINDS
        for results in result_sets(frame, kind)
        for each in results.variants
        if (note := noted(results, each).note)
        for index in each.rows.index
    }
    return pd.Series([notes.get(index) for index in frame.index], frame.index, dtype=object)


def _with_traits(results: ResultSet[S], variant: Variant[S]) -> Variant[S]:
    """What a method says of itself, or more exactly what its runs say of their cards. A two-stage one is marked."""
    if not isinstance(variant.settings, PlanSettings) or variant.settings.without:
        return variant
    method, name = variant.settings.make_method(), variant.name
    cards = [f"{method.label} used {each}." for each in variant.rows[CARDS_ORIGIN].dropna().unique()]
    notes = [variant.note, *cards, method.caveat]
    if results.is_apart:
        notes.append(f"{method.label} had the checker's feedback, so it is compared with no other method.")
    if method.two_stage:
        name += TWO_STAGE
        notes.append(f"{method.label} is two-stage: it must search for what the others are given, so it is not ranked.")
    return replace(variant, name=name, note=" ".join(filter(None, notes))) if any(notes[1:]) else variant


def _no_difference(results: ResultSet[Any], ablation: Variant[Any]) -> str:
    if not isinstance(ablation.settings, PlanSettings) or not ablation.settings.without:
        return ""
    settings = ablation.settings.model_copy(update={"without": None})
    whole = next((each for each in results.variants if each.settings == settings), None)
    if whole is None or not (tasks := whole.tasks & ablation.tasks):
        return ""
    if not _asks_the_same(ablation.on(tasks).rows, whole.on(tasks).rows):
        return ""
    return (
        f"{ablation.settings.label} makes no difference here: it sends the very prompts of whole "
        f"{settings.method_label}, so any gap is noise."
    )


def _asks_the_same(ablated: pd.DataFrame, whole: pd.DataFrame) -> bool:
    both = pd.concat([ablated, whole])
    if both[PROMPTS].isna().any():
        return False
    if (both.groupby("task_key")[PROMPTS].nunique() == 1).all():
        return True
    # Replies that differ make the later prompts differ. Then the module must have had no part in either's runs.
    return bool(ablated[AS_WHOLE].fillna(False).all()) and _kinds(whole) <= _kinds(ablated)


def _kinds(rows: pd.DataFrame) -> set[str]:
    return set(" ".join(rows[KINDS_ASKED].dropna()).split())
