"""The example PDDL domain, with a model that plans in it."""

import json

from htp_core.domains.pddl.tasks import load
from tests.browser import ROOT
from tests.methods.support import Scripted, branches, run_task

EXAMPLE = ROOT / "examples" / "pddl"
DOMAIN, PROBLEMS = EXAMPLE / "domain.pddl", EXAMPLE / "problems"
RIGHT, FORGETFUL = ((EXAMPLE / "plans" / f"{name}.plan").read_text(encoding="utf-8") for name in ("p1", "p2"))
LIBRARY = "[Plan] -> [prepare][water]"
SOLUTION = json.dumps({"steps": {"1": RIGHT.splitlines()}, "result": "(watered beans)"})


def garden(name="p1"):
    return load(PROBLEMS / f"{name}.pddl", DOMAIN)[0]


def gardener(**replies):
    usual = {"draft": LIBRARY, "expand": branches(["water the beans"]), "solve": SOLUTION, "plan": RIGHT}
    return Scripted(**usual | replies)


def planned(task, plan):
    return run_task(task, Scripted(plan=plan), method="one-shot")


def respond(request):
    """For a fake server. Each model drafts a library of its own."""
    if "Write a small library" in request.prompt:
        return f"{LIBRARY} # by {request.body['model']}"
    return SOLUTION if "Do only this sub-task" in request.prompt else f"Final plan:\n{RIGHT}"
