"""The kind of run in which a method plans a domain's task, and the checker judges the plan."""

from itertools import takewhile

from htp_core.domains import DOMAINS
from htp_core.domains.general import PROMPTS as GENERAL_PROMPTS
from htp_core.domains.own_library import foreign_library, supports_of
from htp_core.domains.verdicts import OWN_DOMAIN, judged_by, verdict_of
from htp_core.errors import InputError
from htp_core.methods import METHODS
from htp_core.methods.feedback import CheckerConsulted, FeedbackOptions
from htp_core.methods.method import Context, Method
from htp_core.methods.repair.amending import with_wishes
from htp_core.methods.settings import Beam, PlanSettings
from htp_core.runs import Header, Kind, Row, Run, Session, Settings, Task, wording_of
from htp_core.runs.events.common import Finished, Who
from htp_core.runs.events.planning import PlanWritten
from htp_core.runs.events.repairs import Amended, Backtracked, Reopened


def why_rules_cannot(task: Task, settings: PlanSettings) -> str | None:
    domain, method = DOMAINS.named(task.domain), settings.make_method()
    if method.divides and foreign_library(domain):
        return "rule-based answers know only the rules of the built-in library, and this one has others"
    return method.why_rules_cannot(supports_of(domain, task.public(), settings.aids))


def why_unfit(task: Task, settings: PlanSettings) -> str | None:
    domain, method = DOMAINS.named(task.domain), settings.make_method()
    if _consults_checker(settings) and task.domain == OWN_DOMAIN:
        why = "a checker of your own sees the hidden columns, and judges only finished plans"
        return f"“{domain.title}” has no checker to give feedback ({why}), so leave the feedback at 'self'"
    if _consults_checker(settings) and domain.feedback is None:
        return f"“{domain.title}” has no checker to give feedback, so leave the feedback at 'self'"
    return method.why_unfit(lambda: supports_of(domain, task.public(), settings.aids))


def _consults_checker(settings: Settings) -> bool:
    offered = issubclass(METHODS.get(settings.method_name, Method).options, FeedbackOptions)
    return offered and settings.options(FeedbackOptions).feedback == "checker"


def _prepare(task: Task, settings: PlanSettings, who: Who) -> tuple[PlanSettings, Who]:
    method = METHODS.named(settings.method)(settings)
    if settings.without and settings.without not in method.ablations:
        raise InputError(f"The method {settings.method} has no module '{settings.without}' to leave out.")
    if cause := why_unfit(task, settings):
        raise InputError(f"{settings.label} cannot plan this task: {cause}.")
    if who.kind == "rules" and (cause := why_rules_cannot(task, settings)):
        raise InputError(f"{settings.label} needs a model or manual answers: {cause}. No result was made up.")
    return settings.keeping(["without", "aids", *(Beam._fields if method.searches else ())]), who


def _run(header: Header, settings: PlanSettings, session: Session) -> None:
    domain, task = DOMAINS.named(header.task.domain), header.task.public()
    checker = domain.feedback(task) if domain.feedback and _consults_checker(settings) else None
    context = Context(
        domain.briefing(task, settings.aids), supports_of(domain, task, settings.aids), session, checker=checker
    )
    plan = with_wishes(context, settings.make_method().plan(context))
    session.emit(PlanWritten(text=plan.text, question=plan.question))

    checked = domain.check(header.task, plan.text)
    linked = tuple(each.model_copy(update={"nodes": tuple(plan.deciders(each))}) for each in checked.verdict.checks)
    verdict = checked.verdict.model_copy(update={"checks": linked})
    session.emit(checked.model_copy(update={"verdict": verdict}))
    session.emit(Finished(success=verdict.success, reason=verdict.summary))


def _wording(task: Task, settings: PlanSettings) -> str:
    method = METHODS.named(settings.method)(settings)
    packages = (*method.prompts, *(package for name in method.inner for package in METHODS[name].prompts))
    domain = DOMAINS.named(task.domain)
    general = (GENERAL_PROMPTS,) if method.divides and foreign_library(domain) else ()
    return wording_of(packages, (*domain.prompts, *general), settings.method, *method.inner)


def _figures(run: Run) -> Row:
    verdict = verdict_of(run)
    checks = len(run.all(CheckerConsulted)) if _consults_checker(run.header.settings) else None
    own = takewhile(lambda event: not isinstance(event, Amended), run.events)
    may_repair = "repairs" in run.header.settings.chosen_options
    repairs = sum(isinstance(event, Backtracked | Reopened) for event in own) if may_repair else None
    checker = {"checker": by.label} if (by := judged_by(run)) else {}
    return {**(verdict.figures if verdict else {}), "checks": checks, "repairs_made": repairs, **checker}


PLANNING = Kind(
    noun="planning run",
    settings=PlanSettings,
    run=_run,
    prepare=_prepare,
    wording=_wording,
    figures=_figures,
    summary=lambda run: {"plan": run.plan, **_figures(run)},
    apart={
        "aids": {True: "with aids"},
        "shortcoming": {
            "unequal aids": "which only HTP had before version 0.3",
            "reworded": "which only HTP had before version 0.3, when plans were also reworded before scoring",
        },
        "feedback": {"checker": "with checker feedback"},
    },
    board=lambda header, settings: settings.make_method().board,
)
