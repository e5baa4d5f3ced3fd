"""The public sets of runs that can be fetched. `sums/NAME.txt` lists each set's files with their SHA-256."""

from dataclasses import dataclass

from htp_core.registry import Registry

DOWNLOADS = ".downloads"
"""Within the folder of runs. A file that is there with the right sum is not fetched again."""


@dataclass(frozen=True)
class Source:
    title: str
    about: str
    authors: str
    licence: str
    repository: str
    """On GitHub."""
    commit: str
    megabytes: float

    @property
    def credit(self) -> str:
        return f"Published by {self.authors} at github.com/{self.repository} ({self.licence})."


SOURCES: Registry[Source] = Registry(
    "public set",
    {
        "planbench": Source(
            "PlanBench",
            "4,800 zero-shot plans of four models, for Blocksworld and Mystery Blocksworld.",
            "Valmeekam et al.",
            "MIT licence",
            "karthikv792/LLMs-Planning",
            "b008bc4327112affd525035b9e82f93f54b9b3a3",
            14.5,
        ),
        "htp-authors": Source(
            "HyperTree Planning",
            "180 TravelPlanner runs of GPT-4o, by the paper's authors. Without their tasks, they are unchecked.",
            "Gui et al.",
            "on their terms",
            "aintdoin/hypertreeplanning",
            "0efc0674f67545dcbd2a2be521a425cb01775442",
            2.7,
        ),
        "adapt": Source(
            "ADaPT",
            "134 ALFWorld episodes of text-davinci-003, which divides a task when it fails at it.",
            "Prasad et al.",
            "MIT licence",
            "archiki/ADaPT",
            "ecdc4ab0030b4be9be122622d8ea78f8c59c44c4",
            0.3,
        ),
        "pddlego-coin": Source(
            "PDDLego+",
            "200 Coin Collector episodes of o3-mini, half as a planner and half as a formalizer.",
            "Gong et al.",
            "MIT licence",
            "ssr01357/pddlego-plus",
            "7d3c3fc71be43847be176a6aa64ff91b69c7bd80",
            5.0,
        ),
    },
)
