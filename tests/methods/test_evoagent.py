"""EvoAgent's calls, in their order, and what each may see."""

import pytest

from htp_core.methods.evoagent.events import PlansMerged, SpecialistScreened
from htp_core.runs import engine, replay
from htp_core.runs.events.base import MethodStep
from htp_core.runs.events.planning import PlanWritten
from tests.methods.support import kinds, run_task
from tests.methods.whole_plans import BENCHMARKS, PARTY, by_forms, evo_model, forked_at, resumed_at, solved, steps_of

ROUND = ["invent", "screen", "propose", "merge"]


def evolve(task=PARTY, specialists=3, **replies):
    return run_task(task, evo_model(**replies), method="evoagent", specialists=specialists)


def prompts(run):
    return {asked.question: asked.prompt for asked in run.questions}


def test_without_discards_it_makes_13_calls_and_the_last_merge_is_the_plan():
    run = run_task(PARTY, evo_model(), method="evoagent")
    assert (run.api_calls, kinds(run)) == (13, ["draft", *ROUND * 3])
    assert (run.plan, run.last(PlanWritten).question) == ("Invite.\nAfter round 3/merge", "round 3/merge")
    assert [step.question for step in run.all(MethodStep)] == list(prompts(run))
    assert run.last(PlansMerged).caption().endswith("removes 1 line and adds 1 line.")
    assert {replay.question_at(run, engine, number).question.temperature for number in range(1, 6)} == {0}


def test_the_specialist_alone_does_not_see_the_current_plan():
    sent, current = prompts(evolve()), "After round 1/merge"
    assert current in sent["round 2/try 1/invent"] and "You are round 1/" in sent["round 2/try 1/invent"]
    assert "Invite." not in sent["round 2/propose"] and "You are round 2/" in sent["round 2/propose"]
    assert all(part in sent["round 2/merge"] for part in (current, "Idea of round 2/propose", "You are round 2/"))


def test_a_discard_costs_two_calls_and_is_told_only_within_its_round():
    run = evolve(screen=lambda q: "Too like the first.\n**Discard**" if q.id == "round 2/try 1/screen" else "Retain.")
    sent, discarded = prompts(run), "You are round 2/try 1/"
    assert kinds(run) == ["draft", *ROUND, "invent", "screen", *ROUND * 2]
    assert [id for id in sent if discarded in sent[id]] == ["round 2/try 1/screen", "round 2/try 2/invent"]
    assert run.all(SpecialistScreened)[1].why == "Too like the first."


def test_the_fifth_try_is_kept_regardless():
    run = evolve(specialists=1, screen='{"Verdict": "Discard."}')
    assert [each.kept for each in run.all(SpecialistScreened)] == [False] * 4 + [True]
    assert "You are round 1/try 5/" in prompts(run)["round 1/propose"]
    assert "kept regardless" in run.last(SpecialistScreened).caption()


@pytest.mark.parametrize("domain", BENCHMARKS)
def test_it_plans_in_every_domain(domain):
    task, plan = solved(domain)
    run = evolve(task, 1, draft=plan, propose=plan, merge=f"Both agree.\n\n**Final plan:**\n{plan}")
    assert run.success and run.last(PlansMerged).caption().endswith("changes nothing.")


def test_nonsense_ends_it_after_three_calls():
    run = evolve(solved("trip")[0], draft="Bananas.")
    assert (run.status, run.api_calls) == ("failed", 3) and "no readable reply" in run.finished.reason


@pytest.mark.parametrize(
    ("kind", "calls", "source"),
    [("invent", 4, "draft"), ("screen", 7, "round 1/merge"), ("propose", 6, "draft"), ("merge", 7, "draft")],
)
def test_it_goes_on_past_an_unreadable_side_call(kind, calls, source):
    run = evolve(specialists=1, **{kind: " "})
    assert (run.api_calls, run.last(PlanWritten).question) == (calls, source)
    assert sum("read" in step.caption() for step in run.all(MethodStep)) == 1


def test_prompts_stay_bounded():
    run = evolve(specialists=1, draft="word " * 50_000, propose="other\n" * 50_000)
    assert max(map(len, prompts(run).values())) < 34_000


def test_it_resumes_and_forks():
    run = evolve()
    assert steps_of(resumed_at(run, 7, model := evo_model())) == steps_of(run) and len(model.prompts) == 7
    assert kinds(forked_at(run, 3, '{"verdict": "discard"}', evo_model())) == ["draft", *ROUND[:2], *ROUND * 3]


def test_it_can_be_answered_on_forms_and_menus():
    texts = {"draft": ["Cook."], "invent": ["", "You are a baker."], "screen": ["", ""], "propose": ["Bake."]}
    run = run_task(PARTY, by_forms(texts | {"merge": ["Cook.\nBake."]}), method="evoagent", specialists=1)
    assert (run.plan, run.api_calls) == ("Cook.\nBake.", 5)
    screen, propose, merge = (replay.question_at(run, engine, number).question for number in (3, 4, 5))
    assert [screen.parse(screen.menu().reply([pick]))[0] for pick in screen.menu().options([])] == [True, False]
    assert "Cook." not in propose.form().background and "Cook." in merge.form().background
