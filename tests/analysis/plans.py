"""Runs of several methods by a scripted model that reports tokens, and made-up rows for exact arithmetic."""

import json

from htp_core.analysis.rows import frame_of
from htp_core.analysis.sets import result_sets
from htp_core.methods.settings import PlanSettings, every_variant
from htp_core.runs.events.common import Answered, Who
from tests.methods.searching import two_ways
from tests.methods.support import generated, run_task
from tests.methods.test_mtp import team
from tests.methods.test_react import agent
from tests.methods.whole_plans import evo_model, hiar_model

MODEL = Who(kind="model", name="scripted")
USAGE = {"input_tokens": 1000, "output_tokens": 100, "seconds": 0.5}
ON_TRIPS = [each for each in every_variant() if not each.make_method().two_stage]
_FREE_TEXT = {
    "expand": json.dumps({"branches": [{"step": "Think.", "last": True}]}),
    "solve": json.dumps({"steps": {"1": ["Think."]}, "result": "Done."}),
}
_SCRIPTS = {
    "rap": lambda plan: two_ways(plan, length=1),
    "lats": lambda plan: two_ways(plan, length=1),
    "hiar-icl": lambda plan: hiar_model(conclude=f"Final plan:\n{plan}"),
    "evoagent": lambda plan: evo_model(**dict.fromkeys(("draft", "propose", "merge"), f"Final plan:\n{plan}")),
    "mtp": lambda plan: team(plan=plan),
    "react": lambda plan: agent("Planner[A trip]", plan=plan),
}


class Model:
    """Answers as the rules do where they can, and else with the plan that it was given."""

    concurrency = 1

    def __init__(self, plan, who=MODEL, usage=USAGE, free_text=False):
        self.plan, self.who, self.usage, self.free_text = plan, who, usage, free_text

    def answer(self, question, prompt):
        reply = _FREE_TEXT.get(question.kind, self.plan) if self.free_text else question.by_rules()
        return Answered(question=question.id, by=self.who, reply=reply, **self.usage)


class Metered:
    """Another scripted model, which now reports what each call took."""

    concurrency = 1

    def __init__(self, model, who=MODEL, usage=USAGE):
        self.model, self.who, self.usage = model, who, usage

    def answer(self, question, prompt):
        reply = self.model.answer(question, prompt).reply
        return Answered(question=question.id, by=self.who, reply=reply, **self.usage)


def model_run(task, variant, plan, **model):
    """Whole HTP finds its own plan, as the rules do. Any other method ends on this one."""
    if variant.method in _SCRIPTS:
        return run_task(task, Metered(_SCRIPTS[variant.method](plan), **model), **variant.model_dump())
    free_text = variant.method != "htp" or variant.without in ("division", "outline")
    return run_task(task, Model(plan, free_text=free_text, **model), **variant.model_dump())


def model_runs(sizes=(3, 4), variants=None, **model):
    """Trip tasks that all methods solve, except chain of thought, which gives the next task's plan."""
    tasks = [generated("trip", 1, size) for size in sizes]
    plans = [run_task(task).plan for task in tasks]
    for index, task in enumerate(tasks):
        for variant in variants or ON_TRIPS:
            yield model_run(task, variant, plans[index - (variant.method == "cot")], **model)


def row(task, success, settings=None, **cells):
    settings = PlanSettings(**settings or {})
    return {
        **settings.model_dump(),
        "options": json.dumps(settings.chosen_options) if settings.chosen_options else None,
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
