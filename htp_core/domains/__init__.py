"""The domains that HyperTree Planning runs on. A new one is a folder and a line in `DOMAINS`."""

from importlib import import_module

from htp_core.domains.domain import Domain
from htp_core.errors import InputError
from htp_core.hypertree.methods import make_plan, why_rules_cannot
from htp_core.hypertree.search import Search
from htp_core.runs.events.common import Finished, Who
from htp_core.runs.events.planning import PlanSettings
from htp_core.runs.header import Header, Task
from htp_core.runs.session import Session

DOMAINS = {
    "blocksworld": "blocksworld:BLOCKSWORLD",
    "mystery": "blocksworld:MYSTERY",
    "trip": "trip:TRIP",
    "travel": "travel:TRAVEL",
    "custom": "custom:CUSTOM",
}
"""Each domain's folder and its name there. A domain is imported when it is first used."""


def get_domain(name: str) -> Domain:
    if name not in DOMAINS:
        raise InputError(f"There is no domain '{name}'. Choose from {', '.join(DOMAINS)}.")
    folder, attribute = DOMAINS[name].split(":")
    domain: Domain = getattr(import_module(f"{__name__}.{folder}"), attribute)
    return domain


def planning_header(
    task: Task, settings: PlanSettings, who: Who, seed: int = 0, temperature: float | None = None, repeat: int = 1
) -> Header:
    """The header of a new run. Settings that the method does not use are reset, so that equal work is equal."""
    if settings.without and settings.method != "htp":
        raise InputError(f"Only HTP has a module to leave out, and the method is {settings.method}.")
    if who.kind == "rules" and (cause := why_rules_cannot(get_domain(task.domain).planner(task.public()), settings)):
        raise InputError(f"{settings.label} needs a model or manual answers: {cause}. No result was made up.")
    if settings.method in ("cot", "one-shot") or settings.without == "outline":
        settings = PlanSettings(method=settings.method, without=settings.without)
    return Header(task=task, settings=settings, answerer=who, seed=seed, temperature=temperature, repeat=repeat)


def run_planning(header: Header, session: Session) -> None:
    """Plan the task, then have the checker judge the plan."""
    assert isinstance(header.settings, PlanSettings)
    domain = get_domain(header.task.domain)
    planner = domain.planner(header.task.public())
    plan, outline = make_plan(Search(planner, header.settings, session))

    checked = domain.check(header.task, plan)
    verdict = checked.verdict
    if outline:
        linked = tuple(c.model_copy(update={"nodes": tuple(planner.deciders(outline, c))}) for c in verdict.checks)
        verdict = verdict.model_copy(update={"checks": linked})
    session.emit(checked.model_copy(update={"verdict": verdict}))
    session.emit(Finished(success=verdict.success, reason=verdict.summary))
