"""The variants whose figures are no evidence of their own, and the sentence that says so."""

from dataclasses import replace
from typing import Any

import pandas as pd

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
    return replace(variant, note=note) if note else variant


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
