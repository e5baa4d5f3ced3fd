"""A batch's results, added up for each setting as they arrive."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from htp_core.cli.terminal import say, say_table, share
from htp_core.commitment.caveats import caveat
from htp_core.domains import DOMAINS
from htp_core.experiments.summary import Summary, usage_cells
from htp_core.methods.settings import PlanSettings
from htp_core.models.prices import PriceList, in_dollars
from htp_core.runs import KINDS, Header, load_run
from htp_core.runs.events.planning import Verdict
from htp_core.runs.usage import Usage, summed
from htp_core.views.names import query_words

_MOST_LISTED = 20
_MEANS = {"api_calls": "Calls", "input_tokens": "Tokens in", "output_tokens": "Tokens out"}


@dataclass
class _Group:
    statuses: Counter[str] = field(default_factory=Counter)
    counts: defaultdict[str, list[int]] = field(default_factory=lambda: defaultdict(list))
    verdicts: list[Verdict | None] = field(default_factory=list)

    def solved(self) -> str:
        checked = self.statuses["solved"] + self.statuses["failed"]
        return share(self.statuses["solved"], checked) if checked else f"{self.statuses.total()} unchecked"

    def mean(self, key: str) -> str:
        counts = self.counts[key]
        return f"{sum(counts) / len(counts):,.1f}" if len(counts) == self.statuses.total() else "-"


class Totals:
    def __init__(self, headers: Sequence[Header], prices: PriceList | None = None) -> None:
        self._prices = prices
        self._usage: list[Usage] = []
        self.finished = 0
        self._domain = headers[0].task.domain
        self._means = {**KINDS[headers[0].settings.kind].means, **_MEANS}
        self._listing = len(headers) <= _MOST_LISTED
        self._several = len({header.answerer.label for header in headers}) > 1
        self._caveats: dict[str, None] = {}
        self._ablates = any(header.settings.cells().get("without") for header in headers)
        self._paths: list[Path] = []
        self._rows: list[tuple[object, ...]] = []
        self._groups: defaultdict[tuple[str, str], _Group] = defaultdict(_Group)

    def add(self, header: Header, summary: Summary) -> None:
        fields, name = summary.fields, summary.settings.description
        self._usage = summed([*self._usage, *summary.usage])
        if self._listing:
            who = [header.answerer.label] if self._several else []
            task = query_words(header.task, 30) or fields["task"]
            self._rows.append((task, name, *who, fields["status"], fields["api_calls"], fields["reason"] or ""))
        if not summary.finished:
            return
        self.finished += 1
        self._paths += [summary.path] if summary.path else []
        self._caveats[caveat(summary.settings, str(fields["answered_by"]))] = None
        if isinstance(summary.settings, PlanSettings):
            self._caveats[summary.settings.make_method().caveat] = None
        group = self._groups[name, summary.led_by]
        group.statuses[str(fields["status"])] += 1
        for key in self._means:
            if isinstance(count := fields[key], int):
                group.counts[key].append(count)
        group.verdicts.append(summary.verdict and summary.verdict.model_copy(update={"checks": ()}))

    def say(self) -> None:
        if self._rows:
            who = ["Model"] if self._several else []
            say_table(["Task", "Setting", *who, "Result", "Calls", "Why"], self._rows)
            say()
        means = [key for key in self._means if any(group.counts[key] for group in self._groups.values())]
        say_table(
            ["Setting", "Answered by", "Solved", *(self._means[key] for key in means)],
            [(*names, group.solved(), *map(group.mean, means)) for names, group in self._groups.items()],
        )
        remarks = ["Counts are means over the finished runs.", *self._caveats, *self._idle_ablations(), self.figures()]
        say("\n\n".join(filter(None, remarks)))
        models = [each["answered_by"] for each in self._usage if each["is_model"]]
        if models and (self._prices or len(self._usage) > 1):
            rows = [usage_cells(each, self._prices) for each in self._usage]
            say()
            say_table(list(rows[0]), [list(row.values()) for row in rows])
            said = ["These are sums over all that the runs hold, finished or not."]
            if self._prices:
                said += [self._prices.said(models), f"In all: {in_dollars(self._prices.cost(self._usage))}."]
            say(" ".join(said))

    def _idle_ablations(self) -> list[str]:
        """Only the runs' prompts can tell, so their files are read again."""
        if not self._ablates:
            return []
        from htp_core.analysis.notes import notes_by_row
        from htp_core.analysis.rows import frame_of, row_of

        return list(notes_by_row(frame_of(row_of(load_run(path)) for path in self._paths)).dropna().unique())

    def figures(self) -> str:
        blocks = []
        for (name, who), group in self._groups.items():
            lines = benchmark_figures(self._domain, group.verdicts)
            blocks.append("\n  ".join([f"{name}, {who}:", *lines]) if lines else "")
        benchmark = DOMAINS[self._domain].benchmark if self._domain in DOMAINS else None
        return "\n".join(filter(None, [*blocks, benchmark.note if benchmark else ""]))


def benchmark_figures(domain: str, verdicts: Sequence[Verdict | None]) -> list[str]:
    """What a benchmark reports beside its success rate."""
    benchmark = DOMAINS[domain].benchmark if domain in DOMAINS else None
    if benchmark is None:
        return []
    plans = [verdict.figures | {"success": verdict.success} if verdict else {} for verdict in verdicts]
    met = {title: sum(bool(plan.get(key)) for plan in plans) for key, title in benchmark.shares.items()}
    shares = [f"{title}: {share(count, len(plans))}" for title, count in met.items()]
    return shares + [f"{rate.title}: {rate.value:.1%}" for rate in benchmark.rates(plans)]
