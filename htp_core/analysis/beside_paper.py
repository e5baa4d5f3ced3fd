"""The HyperTree paper's Tables 1 and 4 to 7, with our runs in the same columns."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import pandas as pd

from htp_core.analysis import tables
from htp_core.analysis.commands import SOME_TASKS, plan_command
from htp_core.analysis.measures import CALLS, INPUT_TOKENS, OUTPUT_TOKENS, SECONDS
from htp_core.analysis.methods import TWO_STAGE, PlanSet, PlanVariant, beams, compared, with_options
from htp_core.analysis.published import published
from htp_core.analysis.published.hypertree import TRAVEL, TRAVEL_RATES, percent
from htp_core.analysis.selection import Selection, select
from htp_core.analysis.tables import Cells, Table
from htp_core.domains import DOMAINS
from htp_core.methods.settings import Beam, PlanSettings, whole_methods
from htp_core.phrases import listed

NO_REPLICATION = (
    "The paper's rows are published figures, not measured here. Ours are not replications: it gives no code or search "
    "settings for its baselines, and the prompts differ."
)
TO_FILL = "To fill the gaps, put a model's name for MODEL, and use the tasks and flags of your other runs:"
TABLE_1_DOMAINS = (TRAVEL, "blocksworld", "mystery", "trip")

_NONE = "–"
_THREE_DAYS = "3 days"
_LEVELS = ("easy", "medium", "hard")
_ONE_OF_EACH_LEVEL = "--tasks validation.csv --task 1 --task 61 --task 121"
_NEAREST = {"Direct": "One-shot"}
"""Our method in the place of one of the paper's that we do not have."""
_TABLE_7 = {SECONDS: "Seconds", INPUT_TOKENS: "Tokens in", OUTPUT_TOKENS: "Tokens out"}
_READING_OF_LEVELS = (
    "Tables 4 to 6 are in percent, and the paper has 20 tasks of each level. A two-stage method must search for "
    "what the others are given, so it is not ranked with them. The paper's MTP is two-stage, and ours is not. "
    "One-shot is our nearest to its Direct. An easy task sets only a budget, a medium one sets one more hard "
    "constraint, and a hard one sets more, as every generated task does. In the validation file, the three-day tasks "
    "are 1 to 20, 61 to 80 and 121 to 140."
)

PlanSelection = Selection[PlanSettings]


@dataclass(frozen=True)
class BesidePaper:
    name: str
    """Such as "Table 1"."""
    tables: Sequence[Table]
    commands: Sequence[str]
    """They make the runs that would fill its gaps."""


class _Row(NamedTuple):
    group: str
    cells: Cells
    note: str = ""


def can_stand_beside(results: PlanSet) -> bool:
    """Imported runs are not ours, and runs that saw the checker are compared with no others."""
    return results.domain in TABLE_1_DOMAINS and not (results.is_imported or results.is_apart)


def by_answerer(sets: Iterable[PlanSet], chosen: PlanSet | None = None) -> list[list[PlanSet]]:
    """For each answerer, one set of each benchmark: the `chosen` one, or else the one with the most methods."""
    found: dict[str, dict[str, PlanSet]] = defaultdict(dict)
    usable = filter(can_stand_beside, sets)
    for each in sorted(usable, key=lambda each: (each is not chosen, -each.rows["method"].nunique(), -len(each.rows))):
        found[_whose(each)].setdefault(each.domain, each)
    return [list(own.values()) for own in found.values()]


def table_1(whose: Sequence[Sequence[PlanSet]], beam: Beam | None = None, only_common: bool = True) -> BesidePaper:
    """`whose` comes from `by_answerer`."""
    theirs = published("hypertree-1")
    methods, titles = _methods(theirs), {name: DOMAINS[name].title for name in TABLE_1_DOMAINS}
    answerers = [[select(each, _variants(each, methods, beam), only_common) for each in sets] for sets in whose]
    places, rows, notes = {each.method: at for at, each in enumerate(methods)}, [], []
    for selections in answerers:
        own: dict[tuple[int, str], _Row] = {}
        for selection in selections:
            group, domain = _whose(selection.results), selection.results.domain
            for variant in selection.variants:
                blank = {"Method": variant.name} | dict.fromkeys([*TRAVEL_RATES, *titles.values()], _NONE)
                cells = own.setdefault(
                    (places[variant.settings.method], variant.name), _Row(group, blank, variant.note)
                ).cells
                cells |= _rates(selection.results, variant) | {titles[domain]: _success(variant)}
        rows += [own[key] for key in sorted(own)]
        notes += [_tasks_of([each for each in selections if each.variants])] if own else []
    columns = {each: each for each in TRAVEL_RATES} | titles
    rows += [_published(row, columns) for row in theirs]
    reading = (
        "In percent. The first five columns are TravelPlanner's rates, and the last four are success. The paper ran "
        "180, 600, 600 and 1,600 tasks. Its figures are as printed, though four for Gemini-1.5-Pro are no whole number "
        "of those tasks: 49.1 for HTP, 26.0 for HiAR-ICL, 7.9 for RAP and 0.68 for EvoAgent."
    )
    first = {each.results.domain: each for each in _first_model(answerers)}
    commands = [_command(name, SOME_TASKS, methods, [first[name]] if name in first else []) for name in titles]
    table = _table("Table 1: the main results", rows, [reading, *notes])
    return BesidePaper("Table 1", [table], list(filter(None, commands)))


def tables_4_to_6(sets: Sequence[PlanSet], beam: Beam | None = None, only_common: bool = True) -> BesidePaper:
    """Three-day TravelPlanner. Within a level, each set's methods keep to the tasks that they share."""
    methods = _methods(published("hypertree-4-6"))
    travel = [each for each in sets if each.domain == TRAVEL and can_stand_beside(each)]
    by_set = [[_at_level(each, methods, level, beam, only_common) for level in _LEVELS] for each in travel]
    columns, found = {each: each for each in TRAVEL_RATES} | {TRAVEL: "Success"}, []
    for at, level in enumerate(_LEVELS):
        theirs, ours = published("hypertree-4-6", level=level), [own[at] for own in by_set]
        rows = [
            _Row(
                _whose_on(each.results),
                {"Method": variant.name} | _rates(each.results, variant) | {"Success": _success(variant)},
                variant.note,
            )
            for each in ours
            for variant in each.variants
        ]
        rows += [_published(row, columns) for row in theirs]
        notes = [f"{_whose_on(each.results)}. {each.remark}" for each in ours if each.remark]
        notes += [_READING_OF_LEVELS] * (level == _LEVELS[-1])
        found.append(_table(f"Table {theirs[0]['table']}: three-day TravelPlanner, {level}", rows, notes))
    command = _command(TRAVEL, _ONE_OF_EACH_LEVEL, methods, _first_model(by_set))
    return BesidePaper("Tables 4 to 6", found, list(filter(None, [command])))


def table_7(sets: Sequence[PlanSet], beam: Beam | None = None, only_common: bool = True) -> BesidePaper:
    """Rules take no time and no tokens, so they have no row."""
    theirs = published("hypertree-7")
    methods = _methods(theirs)
    ours = [
        select(each, _variants(each, methods, beam), only_common)
        for each in sets
        if each.domain == TRAVEL and can_stand_beside(each) and not each.is_rule_based
    ]
    rows = [
        _Row(
            _whose_on(each.results),
            {"Method": variant.name}
            | {heading: tables.amount(each.results, variant, column) for column, heading in _TABLE_7.items()}
            | {"Calls": f"{tables.amount(each.results, variant, CALLS)} (n={variant.n})", "Complexity": _NONE},
            variant.note,
        )
        for each in ours
        for variant in each.variants
    ]
    for row in theirs:
        cells = {heading: f"{row[column]:,g}" for column, heading in _TABLE_7.items()}
        cells = {"Method": row["method"], **cells, "Calls": _NONE, "Complexity": row["complexity"]}
        rows.append(_Row(_papers(row), cells))
    reading = (
        "Means for a task. In the paper's complexity, n is the branches of a step, l the steps of a chain, and k the "
        "paths sampled. Our seconds add up the time of a run's calls, even of those that went out together."
    )
    notes = [reading, *(f"{_whose_on(each.results)}. {each.remark}" for each in ours if each.remark)]
    command = _command(TRAVEL, SOME_TASKS, methods, ours[:1])
    return BesidePaper("Table 7", [_table("Table 7: cost on TravelPlanner", rows, notes)], [command] * bool(command))


def _tasks_of(selections: Sequence[PlanSelection]) -> str:
    """What one answerer's columns were run on."""
    titles: dict[str, list[str]] = defaultdict(list)
    for each in selections:
        titles[each.results.tasks].append(DOMAINS[each.results.domain].title)
    ran = "; ".join(f"{listed(names)} on {tasks}" for tasks, names in titles.items())
    remarks = "".join(f" {DOMAINS[each.results.domain].title}: {each.remark}" for each in selections if each.remark)
    return f"{_whose(selections[0].results)}, ran {ran}.{remarks}"


def _variants(results: PlanSet, methods: Sequence[PlanSettings], beam: Beam | None) -> list[PlanVariant]:
    """Only a table's own methods, so that another one that ran few tasks takes none from them."""
    shown = with_options(results, methods)
    found = beams(results, shown)
    return compared(results, shown, beam if beam in found else next(iter(found), None))


def _at_level(
    results: PlanSet, methods: Sequence[PlanSettings], level: str, beam: Beam | None, only_common: bool
) -> PlanSelection:
    parts = [each.only(_levels(each.rows) == level) for each in _variants(results, methods, beam)]
    return select(results, [each for each in parts if each.n], only_common)


def _levels(rows: pd.DataFrame) -> "pd.Series[Any]":
    """The benchmark's level of each three-day task, which follows from how many hard constraints it sets."""
    asked = rows.reindex(columns=["hard_constraints_set"])["hard_constraints_set"].astype(float)
    return asked.clip(upper=len(_LEVELS)).map(dict(enumerate(_LEVELS, 1))).where(rows["difficulty"] == _THREE_DAYS)


def _methods(theirs: Sequence[Mapping[str, Any]]) -> list[PlanSettings]:
    """Ours for those of a table of the paper's, in its order."""
    ours = {each.label: each for each in whole_methods()}
    return [ours[_NEAREST.get(label, label)] for label in dict.fromkeys(row["method"] for row in theirs)]


def _first_model(answerers: Sequence[Sequence[PlanSelection]]) -> Sequence[PlanSelection]:
    """The selections whose gaps a command is to fill. Rules cannot run the baselines."""
    return next((own for own in answerers if own and not own[0].results.is_rule_based), [])


def _command(domain: str, tasks: str, methods: Sequence[PlanSettings], ours: Sequence[PlanSelection]) -> str:
    """For the methods that any of these selections lacks. It is empty if they lack none."""
    run = [{each.settings.method for each in own.variants} for own in ours]
    missing = [each.method for each in methods if not (run and all(each.method in own for own in run))]
    aids = " --aids" * any(each.results.first["aids"] for each in ours)
    return plan_command(domain, tasks, method=missing) + aids if missing else ""


def _published(row: Mapping[str, Any], columns: Mapping[str, str]) -> _Row:
    name = row["method"] + TWO_STAGE * bool(row.get("two_stage"))
    return _Row(_papers(row), {"Method": name} | {heading: percent(row[key]) for key, heading in columns.items()})


def _rates(results: PlanSet, variant: PlanVariant) -> Cells:
    return {heading: percent(round(share * 100, 1)) for heading, share in tables.rates(results, variant).items()}


def _success(variant: PlanVariant) -> str:
    return f"{percent(round(variant.solved.value * 100, 1))} (n={variant.n})"


def _table(title: str, rows: Sequence[_Row], notes: Sequence[str]) -> Table:
    groups, cells, row_notes = zip(*rows, strict=True)
    return Table(f"The HyperTree paper's {title}", cells, "\n".join(notes), row_notes, groups)


def _papers(row: Mapping[str, Any]) -> str:
    return f"{tables.PAPERS}: {row['model']}"


def _whose(results: PlanSet) -> str:
    return f"{results.origin or 'Ours'}: {', '.join([results.who, *results.terms])}"


def _whose_on(results: PlanSet) -> str:
    return f"{_whose(results)}, on {results.tasks}"
