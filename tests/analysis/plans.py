"""Runs of several methods by a scripted model that reports tokens, and made-up rows for exact arithmetic."""

import json

from htp_core.analysis.rows import frame_of
from htp_core.analysis.sets import result_sets
from htp_core.methods.settings import PlanSettings, every_variant
from htp_core.runs.events.common import Answered, Who
from tests.methods.support import generated, run_task

MODEL = Who(kind="model", name="scripted")
USAGE = {"input_tokens": 1000, "output_tokens": 100, "seconds": 0.5}
SCRIPTED = [each for each in every_variant() if each.method in ("htp", "cot", "one-shot", "tot")]
"""The methods and ablations whose questions `Model` can answer."""
_FREE_TEXT = {
    "expand": json.dumps({"branches": [{"step": "Think.", "last": True}]}),
    "solve": json.dumps({"steps": {"1": ["Think."]}, "result": "Done."}),
}


class Model:
    """Answers as the rules do where they can, and else with the plan that it was given."""

    concurrency = 1

    def __init__(self, plan, who=MODEL, usage=USAGE, free_text=False):
        self.plan, self.who, self.usage, self.free_text = plan, who, usage, free_text

    def answer(self, question, prompt):
        reply = _FREE_TEXT.get(question.kind, self.plan) if self.free_text else question.by_rules()
        return Answered(question=question.id, by=self.who, reply=reply, **self.usage)


def model_runs(sizes=(3, 4), variants=None, **model):
    """Trip tasks that all methods solve, except chain of thought, which gives the next task's plan."""
    tasks = [generated("trip", 1, size) for size in sizes]
    plans = [run_task(task).plan for task in tasks]
    for index, task in enumerate(tasks):
        for variant in variants or SCRIPTED:
            plan = plans[index - (variant.method == "cot")]
            free_text = variant.method != "htp" or variant.without in ("division", "outline")
            yield run_task(task, Model(plan, free_text=free_text, **model), **variant.model_dump())


def row(task, success, settings=None, **cells):
    settings = PlanSettings(**settings or {})
    return {
        **settings.model_dump(),
        "label": settings.label,
        "domain": "trip",
        "task": str(task),
        "task_key": f"key {task}",
        "difficulty": "3 cities",
        "source": "seed 0",
        "answered_by": "m",
        "status": "solved" if success else "failed",
        "success": success,
        "fork": False,
        "api_calls": 10,
    } | cells


def only_set(rows):
    (results,) = result_sets(frame_of(rows), "plan", "Your runs")
    return results
