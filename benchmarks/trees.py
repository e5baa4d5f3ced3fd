"""Hypertrees of any size, as real runs of the engine with scripted replies."""

import json
from dataclasses import dataclass
from pathlib import Path
from string import Template
from typing import Any

from htp_core import limits
from htp_core.domains.custom import custom_task
from htp_core.experiments.launch import put
from htp_core.methods.settings import PlanSettings
from htp_core.runs import replay
from htp_core.runs.kinds import engine, new_header
from htp_core.runs.questions import Question
from htp_core.runs.run import Run
from tests.methods.support import SCRIPT, branches, toy_answerer

_JOBS = 6
_RULES = Template("""
[Plan] -> {{[Phase {{N}}]}}
[Phase {{N}}] -> $stages
[Stage {{N}}] -> $jobs
[Job {{N}}] -> [Prepare job {{N}}][Carry out job {{N}}][Check job {{N}}]
""")
_SOLUTION = {
    "steps": {"1": ["Gather the tools"], "2": ["Do the work as agreed"], "3": ["Compare it with the order"]},
    "result": "The job takes one day, and its check follows on the same evening, before the next job may begin.",
}


@dataclass(frozen=True)
class Project:
    """A plan of phases, each of stages, each of six jobs, each of three parts that grow a step."""

    phases: int
    stages: int
    choices: bool = True
    """Whether the answerer divides each stage, in two ways of which one is pruned. If not, a fixed rule does."""

    def write(self, folder: Path) -> Run:
        """Plan it into a new file, event by event."""
        rules = _RULES.substitute(
            stages=_numbered("Stage", self.stages), jobs="{{[Job {{N}}]}}" if self.choices else _numbered("Job", _JOBS)
        )
        settings = PlanSettings(width=1, depth=limits.NODES)
        header = new_header(custom_task("Plan the project.", rules), settings, SCRIPT)
        answerer = toy_answerer(
            expand=self._divide, prune='{"ratings": [{"candidate": 1, "score": 0.9}]}', solve=json.dumps(_SOLUTION)
        )
        run = replay.advance(put(Run(header, ()), folder), engine, answerer).run
        assert run.plan, run.finished
        return run

    def _divide(self, question: Question[Any]) -> Any:
        stage = (question.focus or {})["node"]
        if not stage:
            return branches([f"Phase {n}" for n in range(self.phases)])
        return branches(*([f"Job {stage}{way}{n}" for n in range(_JOBS)] for way in "ab"))


def _numbered(kind: str, count: int) -> str:
    return "".join(f"[{kind} {{{{N}}}}.{n}]" for n in range(count))
