"""Runs of any kind, sorted into sets within which variants may be compared. Nothing is ever pooled across sets."""

import math
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic

import pandas as pd

from htp_core.analysis.measures import CALLS, FAILED, HEADINGS, ON_PRIORS, ON_UNSEEN
from htp_core.analysis.rows import LED_BY, settings_of
from htp_core.analysis.variants import S, Variant, import_notes
from htp_core.analysis.verdicts import DISPUTED
from htp_core.errors import InputError
from htp_core.phrases import counted, listed
from htp_core.runs import KINDS, Cell, Kind, Task
from htp_core.runs.events.common import RULES

COUNTED = "counted"
"""A column that only the rows of `public.py` have."""
_ANSWERER = ["answered_by", "server", "temperature", "max_tokens"]
_GENERATED = r"seed \d+"


@dataclass(frozen=True, eq=False)
class ResultSet(Generic[S]):
    """The runs of one answerer on one set of tasks, with one wording of each method's prompts."""

    key: str
    """It stays the same as more runs arrive."""
    rows: pd.DataFrame
    origin: str = ""
    """Whose runs they are, such as "Your runs"."""

    @cached_property
    def first(self) -> dict[Any, Any]:
        """A row, for what they all share."""
        return records(self.rows.head(1))[0]

    @property
    def kind(self) -> Kind[Any]:
        return KINDS[self.first["kind"]]

    @property
    def domain(self) -> str:
        return str(self.first["domain"])

    @property
    def is_imported(self) -> bool:
        return self.first["imported"] is not None

    @property
    def is_counted(self) -> bool:
        """Whether the rows stand for counts. Then they are no runs, and two variants' outcomes cannot be paired."""
        return COUNTED in self.rows

    @property
    def variant_heading(self) -> str:
        return str(self.kind.settings.method_field).capitalize()

    @property
    def is_rule_based(self) -> bool:
        """False too if rules gave some kinds of question to others."""
        is_alone = self.first["answered_by"] == RULES.label and self.rows["model_for"].isna().all()
        return bool(is_alone) and not self.is_imported

    @property
    def has_outcomes(self) -> bool:
        """False for imported episodes whose logs record none, such as demonstrations."""
        return self.first["success"] is not None

    @cached_property
    def notes(self) -> list[str]:
        """For imported runs: whose data they are, how their calls were counted, and what their logs leave out."""
        return import_notes(self.rows)

    @property
    def calls_name(self) -> str:
        return "planning calls" if self.is_rule_based else self.kind.calls_noun

    @property
    def headings(self) -> dict[str, str]:
        """What each column of figures is called."""
        return HEADINGS | {CALLS: self.calls_name[0].upper() + self.calls_name[1:]}

    @cached_property
    def who(self) -> str:
        first, age = self.first, self.first["wording_age"]
        sampling = {"temperature": first["temperature"], "token limit": first["max_tokens"]}
        details = [f"{name} {value:g}" for name, value in sampling.items() if value is not None]
        details += ["earlier prompts" + (f" ({age} edits ago)" if age > 1 else "")] if age else []
        server = f" at {first['server']}" if first["several_servers"] and first["server"] else ""
        return ", ".join([f"{first['answered_by']}{server}{' (imported)' * self.is_imported}", *details])

    @property
    def source(self) -> str:
        version = self.first["version"]
        return (self.first["source"] or "no named file") + (f", version {version}" if version > 1 else "")

    @property
    def tasks(self) -> str:
        return f"{'generated ' if re.fullmatch(_GENERATED, self.source) else ''}{self.kind.task_noun}s of {self.source}"

    @property
    def conditions(self) -> list[str]:
        """What else sets it apart, such as "full map"."""
        apart = {} if self.is_imported else self.kind.apart
        return [said[self.first[name]] for name, said in apart.items() if self.first.get(name) in said]

    @property
    def is_apart(self) -> bool:
        """Whether its runs had a method's option that bars any comparison with others, such as checker feedback."""
        return any(self.first.get(name) in said for name, said in _options_apart(self.kind).items())

    @property
    def terms(self) -> list[str]:
        """The conditions, and the switches that are off, such as "without aids". Imported runs had no such switches."""
        if self.is_imported:
            return ["no outcome recorded"] * (not self.has_outcomes)
        off = [f"without {name}" for name in self.kind.apart if self.first.get(name) is False]
        return [*self.conditions, *off, *[f"judged by {self.first['checker']}"] * bool(self.first["checker"])]

    @property
    def tasks_and_terms(self) -> str:
        return ", ".join([self.tasks, *self.terms])

    @cached_property
    def title(self) -> str:
        domain = ", ".join([self.kind.domain_title(self.domain), *self.terms])
        return (
            f"{domain} · {self.who} · {counted(self.rows['task_key'].nunique(), self.kind.task_noun)} of {self.source}"
        )

    @cached_property
    def variants(self) -> list[Variant[S]]:
        found: list[Variant[Any]] = []
        for _, rows in self.rows.groupby([*self.kind.settings.model_fields, "options"], dropna=False):
            settings = settings_of(records(rows.head(1))[0])
            found.append(Variant(settings, rows, settings.variant_name))
        return sorted(found, key=lambda each: (each.settings.order, len(each.settings.chosen_options)))


def result_sets(frame: pd.DataFrame, kind: str, origin: str = "") -> list[ResultSet[Any]]:
    """The sets of one kind of run. What `left_out` counts is in none of them."""
    rows = frame[frame["kind"] == kind]
    rows = rows[_in_a_set(rows)]
    rows = rows.assign(answered_by=rows[LED_BY].fillna(rows["answered_by"]))  # a variant's name tells of the others
    imported, unjudged = rows["imported"].notna(), rows["success"].isna()
    own = rows[~imported]
    options = _chosen_apart(own, KINDS[kind]) + own["checker"].fillna("")
    return [
        *_sets(own[options == ""], kind, origin),
        *(each for mark in sorted({*options} - {""}) for each in _sets(own[options == mark], kind, origin, mark)),
        *_sets(rows[imported & ~unjudged], kind, origin, "imported"),
        *_sets(rows[unjudged], kind, origin, "imported", "no outcome"),
    ]


def _options_apart(kind: Kind[Any]) -> dict[str, Mapping[Cell, str]]:
    """Those of `Kind.apart` that only some methods have. A run that lacks one goes with the runs at its default."""
    return {name: said for name, said in kind.apart.items() if name in kind.settings.all_options()}


def _chosen_apart(rows: pd.DataFrame, kind: Kind[Any]) -> "pd.Series[str]":
    """For each row, those of its options that set it apart. Most rows have none."""
    marks = pd.Series("", rows.index, dtype="str")
    for name, said in _options_apart(kind).items():
        for value in said if name in rows else ():
            marks = marks.mask(rows[name].isin([value]), marks + f"{name}={value};")
    return marks


def _sets(rows: pd.DataFrame, kind: str, origin: str, *marks: str) -> list[ResultSet[Any]]:
    """`marks` tell their keys from those of the same answerer's other sets."""
    if rows.empty:
        return []
    assumed = {name: value for name, value in KINDS[kind].settings.assumed.items() if name in rows}
    settings = [name for name in KINDS[kind].apart if name not in _options_apart(KINDS[kind])]
    apart = ["domain", *settings, "source", *_ANSWERER]
    rows = _with_derived(rows.fillna(assumed), apart, KINDS[kind].settings.method_field)
    groups = rows.groupby([*apart, "version", "wording_age"], dropna=False)
    sets = [ResultSet[Any](repr([*map(str, key), *marks]), rows, origin) for key, rows in groups]
    return sorted(sets, key=lambda each: (len(each.conditions), each.first["wording_age"]))


def left_out(frame: pd.DataFrame, kind: str) -> str:
    """What is not counted, or nothing: forks, which someone steered, runs with no verdict, and disputed verdicts."""
    rows, noun = frame[frame["kind"] == kind], KINDS[kind].noun
    statuses = rows[~rows["fork"] & ~_in_a_set(rows)]["status"]
    unchecked = (statuses == "unchecked").sum()
    imported = rows.loc[statuses.index, "imported"].notna().any()
    amended = rows.reindex(columns=["amendment"])["amendment"].notna().sum()
    counts = {
        "fork": rows["fork"].sum() - amended,
        "amended plan": amended,
        f"unchecked {noun}": unchecked,
        f"unfinished {noun}": len(statuses) - unchecked,
    }
    parts = [counted(count, name) for name, count in counts.items() if count]
    why = " An imported run is unchecked if its log has neither a verdict nor the task to check it on." * bool(imported)
    return " ".join(filter(None, [f"Left out: {listed(parts)}.{why}" if parts else "", _disputed(frame, kind)]))


def _disputed(frame: pd.DataFrame, kind: str) -> str:
    """A sentence on the runs whose stored verdict was not taken, or nothing."""
    count = int(frame.loc[frame["kind"] == kind, DISPUTED].notna().sum()) if DISPUTED in frame else 0
    said = "a stored verdict that is at odds with the run's own steps or with the checker, and was not counted"
    replay = "The command htp grade replays runs in full."
    return f"{counted(count, KINDS[kind].noun)} {'has' if count == 1 else 'have'} {said}. {replay}" if count else ""


def _in_a_set(rows: pd.DataFrame) -> "pd.Series[bool]":
    """An imported episode with no outcome still has its calls and its failed attempts to show."""
    counted_anyway = rows["imported"].notna() & rows.reindex(columns=[FAILED])[FAILED].notna()
    return ~rows["fork"] & (rows["success"].notna() | counted_anyway)


def records(rows: pd.DataFrame) -> list[dict[Any, Any]]:
    """The rows with Python's own values, and None for what is unknown."""
    cells, names = rows.to_numpy(object, copy=True), rows.columns.tolist()
    cells[pd.isna(cells)] = None
    return [dict(zip(names, row, strict=True)) for row in cells.tolist()]


def _with_derived(rows: pd.DataFrame, apart: list[str], method: str) -> pd.DataFrame:
    made = rows["created"].fillna("").rank(method="first")
    derived: dict[str, pd.Series] = {
        "version": _versions(rows.loc[made.sort_values().index]),
        "several_servers": rows.groupby("answered_by")["server"].transform("nunique", dropna=False) > 1,
    }
    if "plans" in rows:
        counts = rows[["plans", "plans_on_unseen", "plans_on_priors"]].astype(float)
        plans = counts["plans"].clip(lower=1)
        derived |= {ON_UNSEEN: counts["plans_on_unseen"] / plans, ON_PRIORS: counts["plans_on_priors"] / plans}
    used = made.mask(rows["wording"].isin(_installed_wordings(rows, method)), math.inf)  # an edit may have been undone
    keys = [rows[name] for name in (*apart, method, "variant")]
    last_used = used.groupby([*keys, rows["wording"]], dropna=False).transform("max")
    age = last_used.groupby(keys, dropna=False).rank(method="dense", ascending=False).astype(int) - 1
    return rows.assign(**derived, wording_age=age)


def _versions(rows: pd.DataFrame) -> "pd.Series[int]":
    """Files of one name may hold different tasks under one id. Each later one is another version of the set.

    The rows are in the order of their making. A new task belongs to the version that was last in use, if that has its
    id free. A seed's tasks need no versions, and there one id stands for a task of each size.
    """
    numbers = pd.Series(1, rows.index)
    for _, named in rows[~rows["source"].fillna("").str.fullmatch(_GENERATED)].groupby(["domain", "source"]):
        versions: list[dict[str, str]] = [{}]
        current, found = 0, []
        for task, key in zip(named["task"], named["task_key"], strict=True):
            order = [current, *range(len(versions))]
            fitting = [at for at in order if versions[at].get(task) == key]
            current = next(iter(fitting or [at for at in order if task not in versions[at]]), len(versions))
            if current == len(versions):
                versions.append({})
            versions[current][task] = key
            found.append(current + 1)
        numbers[named.index] = pd.Series(found, named.index)
    return numbers


def _installed_wordings(rows: pd.DataFrame, method: str) -> list[str]:
    found = []
    for row in records(rows.dropna(subset="wording").drop_duplicates(["domain", method, "options"])):
        with suppress(InputError):  # the domain or the method is not known
            found.append(KINDS[row["kind"]].wording(Task(domain=row["domain"], id="", query=""), settings_of(row)))
    return found
