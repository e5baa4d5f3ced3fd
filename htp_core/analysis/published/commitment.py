"""What Huang et al. report in "Planning Commitment of LLM under Partial Observability". None of it is our result.

All are means over the paper's own 100 problems, under partial observability. They were model-transcribed from a
scanned copy, and rows that were not legible there are missing.
"""

from dataclasses import dataclass

from htp_core.analysis.strategies import PlaySet, asking
from htp_core.analysis.tables import Table
from htp_core.commitment.settings import PlaySettings


@dataclass(frozen=True)
class Published:
    strategy: str
    priors: bool
    percent_solved: int
    attempts: float
    failed_attempts: float
    api_calls: float
    output_tokens: int

    @property
    def name(self) -> str:
        return PlaySettings(strategy=self.strategy, priors="accurate" if self.priors else "none").variant_name

    def describes(self, settings: PlaySettings) -> bool:
        return settings.has_usual_dials and settings.variant_name == self.name


@dataclass(frozen=True)
class PaperTable:
    number: int
    world: str
    model: str
    rows: tuple[Published, ...]

    @property
    def title(self) -> str:
        return f"The paper's {self.model} (its Table {self.number})"


@dataclass(frozen=True)
class PublishedBaseline:
    strategy: str
    percent_solved: int
    attempts: float
    steps: float


TABLES = (
    PaperTable(
        5,
        "coin",
        "DeepSeek-Flash",
        (
            Published("conservative-planner", False, 100, 1.03, 0.03, 4.23, 52),
            Published("aggressive-planner", False, 99, 4.09, 3.10, 4.09, 111),
            Published("aggressive-planner", True, 100, 2.47, 1.47, 2.47, 86),
            Published("hybrid-free-planner", False, 100, 2.08, 1.08, 4.07, 73),
            Published("hybrid-free-planner", True, 100, 2.32, 1.32, 2.48, 80),
            Published("hybrid-fixed-planner", False, 100, 2.71, 1.71, 4.22, 90),
            Published("hybrid-fixed-planner", True, 100, 2.01, 1.01, 2.71, 71),
            Published("conservative-formalizer", False, 99, 2.58, 1.59, 5.84, 1947),
            Published("aggressive-formalizer", False, 99, 4.10, 3.11, 4.20, 1515),
            Published("aggressive-formalizer", True, 97, 3.00, 2.03, 3.10, 1211),
            Published("hybrid-free-formalizer", False, 97, 4.27, 3.30, 4.60, 1500),
            Published("hybrid-fixed-formalizer", False, 94, 4.62, 3.68, 6.31, 2212),
            Published("hybrid-fixed-formalizer", True, 100, 3.24, 2.24, 4.23, 1632),
        ),
    ),
    PaperTable(
        10,
        "household",
        "DeepSeek-Flash",
        (
            Published("conservative-planner", False, 100, 2.33, 1.33, 5.69, 159),
            Published("aggressive-planner", False, 98, 3.81, 2.83, 3.81, 146),
            Published("conservative-formalizer", False, 63, 12.21, 11.58, 24.41, 16718),
            Published("aggressive-formalizer", False, 75, 11.40, 10.65, 12.34, 10240),
        ),
    ),
    PaperTable(
        10,
        "household",
        "Qwen3.8-27B",
        (
            Published("conservative-planner", False, 100, 1.14, 0.14, 5.89, 178),
            Published("aggressive-planner", False, 100, 3.67, 2.67, 3.67, 137),
            Published("conservative-formalizer", False, 30, 5.59, 5.29, 18.26, 11371),
            Published("aggressive-formalizer", False, 26, 3.33, 3.07, 6.20, 6609),
        ),
    ),
)

COIN_BASELINES = (
    PublishedBaseline("oracle-bfs", 100, 1.00, 4.09),
    PublishedBaseline("frontier-bfs", 100, 6.09, 7.15),
    PublishedBaseline("aggressive-bfs", 100, 5.99, 13.60),
    PublishedBaseline("probability", 100, 5.34, 62.75),
)
"""Its Table 2."""


def paper_tables(results: PlaySet) -> list[PaperTable]:
    return [table for table in TABLES if table.world == results.domain and not results.conditions]


def tables_beside(results: PlaySet) -> list[Table]:
    found = {
        table.title: [
            {
                "Strategy": row.name,
                "Solved": f"{row.percent_solved}%",
                "API calls": f"{row.api_calls:.2f}",
                "Failed attempts": f"{row.failed_attempts:.2f}",
                "Attempts": f"{row.attempts:.2f}",
                "Output tokens": f"{row.output_tokens:,}",
            }
            for row in table.rows
        ]
        for table in paper_tables(results)
    }
    if found and results.domain == "coin" and asking(results.variants) != results.variants:
        found["The paper's baselines (its Table 2)"] = [
            {
                "Strategy": PlaySettings(strategy=row.strategy, priors="none").variant_name,
                "Solved": f"{row.percent_solved}%",
                "Attempts": f"{row.attempts:.2f}",
                "Steps": f"{row.steps:.2f}",
            }
            for row in COIN_BASELINES
        ]
    return [
        Table(f"{title}: published figures on the paper's own 100 problems, not ours", rows)
        for title, rows in found.items()
    ]
