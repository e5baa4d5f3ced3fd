"""The two questions of an episode: for a plan, and for PDDL."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import prod

from htp_core.commitment.menu import Writer, plan_menu
from htp_core.commitment.reading import read_plan
from htp_core.commitment.situation import Situation
from htp_core.commitment.world import Action, Route, as_far_as, certain
from htp_core.pddl.replies import read_pddl
from htp_core.runs import Question, render

EVEN_ODDS = 0.5

_HOW_FAR = {
    "conservative": "using only what has been seen",
    "guided": "using only what has been seen, towards the most promising place",
    "threshold": "as far as it is likely enough to hold",
    "free": "either to a safe subgoal or to the goal",
    "aggressive": "all the way to the goal, guessing what is unseen",
}


@dataclass(frozen=True)
class Draft:
    """PDDL that gave no plan."""

    domain: str
    problem: str
    message: str


def plan_question(now: Situation) -> Question[list[Action]]:
    def write(actions: Sequence[Action]) -> str:
        return "\n".join(action.text for action in actions)

    return Question(
        id=f"round-{len(now.rounds) + 1}",
        kind="plan",
        title=f"Plan{_reach(now)}",
        facts=facts_of(now),
        prompt=render("htp_core.commitment", "planner", now=now),
        parse=lambda reply: read_plan(reply, now.briefing.read),
        by_rules=_by_rules(now, write),
        menu=plan_menu(now, write),
        ask_again=False,
    )


def pddl_question(now: Situation, revision: int, draft: Draft | None) -> Question[tuple[str, str]]:
    last = now.rounds[-1] if now.rounds else None
    # A hybrid that has turned conservative starts afresh: its old files hold guesses, and may quote the priors.
    earlier = last.pddl if last and last.commitment == now.commitment else None
    shown_domain = draft.domain if draft else earlier[0] if earlier else ""
    write = _as_pddl(now)
    return Question(
        id=f"round-{len(now.rounds) + 1}" + (f"/revision-{revision}" if draft else ""),
        kind="revise" if draft else "formalize",
        title="Revise the PDDL, which gave no plan." if draft else f"Write PDDL for a plan{_reach(now)}",
        facts=[facts_of(now), [draft.domain, draft.problem] if draft else earlier],
        prompt=render(
            "htp_core.commitment",
            "formalizer/question",
            now=now,
            draft=draft,
            earlier=earlier,
            shown_domain=shown_domain,
        ),
        parse=lambda reply: read_pddl(reply, shown_domain),
        by_rules=write and _by_rules(now, write),
        menu=write and plan_menu(now, write, "The PDDL is written from your guesses and from where you stop."),
        ask_again=False,
    )


def _reach(now: Situation) -> str:
    return f"{f' from {now.knowledge.room}' if now.knowledge.room else ''}, {_HOW_FAR[now.commitment]}."


def _by_rules(now: Situation, write: Writer) -> Callable[[], str] | None:
    """Every strategy has the same idea of the best way to the goal. They differ in where they cut it."""
    best_route = now.briefing.route
    return best_route and (
        lambda: write(_cut(now, best_route(now.knowledge, now.priors, now.commitment != "conservative")))
    )


def _cut(now: Situation, route: Route) -> list[Action]:
    if now.commitment == "threshold":
        return as_far_as(route, now.settings.threshold)
    likely = now.commitment == "free" and prod(chance for _, chance in route) >= EVEN_ODDS
    return as_far_as(route, 0) if likely or now.commitment == "aggressive" else certain(route)


def _as_pddl(now: Situation) -> Writer | None:
    files = now.briefing.pddl.write if now.briefing.pddl else None
    return files and (
        lambda actions: "\n\n".join(f"```pddl\n{each}\n```" for each in files(now.knowledge, now.trace(actions)))
    )


def facts_of(now: Situation) -> object:
    return {
        "commitment": now.commitment,
        "threshold": now.settings.threshold if now.commitment == "threshold" else None,
        "task": now.query,
        "priors": [[p.fact.place, p.fact.subject, p.fact.direction, p.chance] for p in now.priors],
        "known": [[fact.place, fact.subject, fact.direction] for fact in now.knowledge.facts],
        "history": [[[acted.action, acted.accepted, acted.room] for acted in done.results] for done in now.rounds],
    }
