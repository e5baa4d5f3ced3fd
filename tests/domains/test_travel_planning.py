"""Whole runs: by rules, by a student who clicks, and by a model that words things its own way."""

import json
import random

import pytest

from htp_core.domains.travel.briefing import briefing
from htp_core.domains.travel.generator import SIZES, generate_task
from htp_core.domains.travel.itinerary import parse_plan
from htp_core.domains.travel.progress import read_cells
from htp_core.domains.travel.route import read_route
from htp_core.domains.travel.sandbox import Problem
from htp_core.domains.travel.scoring import submission_line
from htp_core.domains.travel.tasks import load_tasks
from htp_core.errors import InputError
from htp_core.methods.settings import PlanSettings
from htp_core.runs.events.common import RULES, Answered
from htp_core.runs.events.planning import Checked, Expanded
from htp_core.runs.kinds import engine, new_header
from htp_core.runs.questions import Unreadable
from htp_core.runs.replay import drive
from htp_core.runs.run import Run


class Steered:
    """Rule-based answers, except where `steer` gives a reply."""

    who, concurrency = RULES, 1

    def __init__(self, steer):
        self.steer = steer

    def answer(self, question, prompt):
        return Answered(question=question.id, by=RULES, reply=self.steer(question) or question.by_rules())


def planned(task, steer=lambda question: None, **settings):
    header = new_header(task, PlanSettings(**settings), RULES)
    return drive(Run(header, ()), engine, Steered(steer)).run


@pytest.mark.parametrize("days", SIZES)
def test_rules_solve_generated_tasks_whose_cheapest_stay_is_a_trap(days):
    for number in range(1, 7):
        task = generate_task(1, number, days)
        assert task == generate_task(1, number, days)
        problem = Problem.of(task)
        stays = problem.sandbox.town(problem.sandbox.destinations(problem.request)[0]).stays
        assert not min(stays, key=lambda stay: stay.price).suits(problem.request, nights=2)
        run = planned(task)
        assert run.success, run.finished.reason
        assert run.api_calls == 8 + 2 * days


def test_a_generated_trip_has_an_odd_number_of_days():
    with pytest.raises(InputError, match="3, 5 or 7"):
        generate_task(0, 1, 4)


def test_rules_solve_the_training_tasks_without_their_plans(shared_data):
    tasks = load_tasks(shared_data / "travelplanner" / "train.csv", None)
    assert not any("current_city" in task.model_dump_json() for task in tasks)
    assert sum(planned(task).success for task in tasks) >= 27


def test_a_subtask_sees_its_own_knowledge_and_the_budget_that_is_left():
    task = generate_task(0, 1, 5)
    problem, run = Problem.of(task), planned(task)
    prompt = next(asked.prompt for asked in run.questions if "[Accommodation for City 2]" in asked.title)
    assert prompt.count("Stays in") == 1
    assert not any(restaurant.name in prompt for restaurant in problem.sandbox.restaurants)
    items = [(day, item) for day, each in enumerate(run.last(Checked).picture.days, 1) for item in each.items]
    spent = sum(i.cost for day, i in items if i.slot == "Transportation" or (i.slot == "Accommodation" and day < 3))
    assert f"Budget: ${problem.request.budget - spent:,.0f} of" in prompt


def test_a_broken_constraint_leads_to_the_leaf_that_decided_it():
    task = generate_task(0, 1, 5)
    rule = f"No {Problem.of(task).request.house_rule}"

    def steer(question):
        if "[Accommodation for City 2]" in question.title:
            menu = question.menu()
            return menu.reply([next(option for option in menu.options([]) if rule in option)])
        return None

    run = planned(task, steer)
    nodes = {child.id: (e.node, child.label) for e in run.all(Expanded) for child in e.branches[0].children}
    checks = run.last(Checked).verdict.checks
    [failed] = [check for check in checks if check.passed is False]
    [(parent, label)] = [nodes[node] for node in failed.nodes]
    assert (nodes[parent][1], label) == ("Accommodation for City 2", "house rule")
    assert all(check.nodes for check in checks)


@pytest.mark.parametrize("seed", range(12))
def test_rules_carry_on_from_whatever_a_student_clicks(seed):
    rng = random.Random(seed)

    def click(question):
        if question.menu is None or rng.random() < 0.3:
            return None
        menu, picks = question.menu(), []
        while (options := menu.options(picks)) and (not picks or rng.random() < 0.6):
            picks.append(rng.choice(options))
        return menu.reply(picks)

    run = planned(generate_task(seed, 1, rng.choice(SIZES)), click)
    assert run.last(Checked).verdict.figures["delivered"]
    assert not any(answer.problem for answer in run.all(Answered))


@pytest.mark.parametrize("depth", [1, 2, 5])
def test_an_outline_that_is_cut_short_is_still_worked_out(depth):
    assert planned(generate_task(0, 2, 5), depth=depth).success


def test_cities_that_were_guessed_before_the_route_are_taken_in_order():
    task = generate_task(0, 1, 5)
    last = list(Problem.of(task).sandbox.states)[-1]
    guess = json.dumps({"branches": [{"children": [f"Dining for {last}", "Dining for Atlantis"]}]})
    assert planned(task, lambda question: guess if question.title == "How can [Dining] be divided?" else None).success


def test_a_plan_is_read_through_markdown_prices_and_missing_cities():
    task = generate_task(0, 1, 3)
    run = planned(task)
    city, lines = Problem.of(task).request.dest, []
    for line in run.plan.splitlines():
        slot, _, text = line.partition(": ")
        if slot in ("Lunch", "Attraction", "Accommodation") and text != "-":
            text = f"{text.removesuffix(f', {city}').upper()} ($20)"
        lines.append(
            f"- **{slot}:** {text.replace('from', 'From') if slot == 'Current City' else text}"
            if text
            else f"### {line}"
        )
    assert briefing(task).read_plan("\n".join(["Here it is.", *lines, "Enjoy!"])) == run.plan
    with pytest.raises(Unreadable):
        briefing(task).read_plan("I cannot plan this.")


@pytest.mark.parametrize(
    "result",
    [
        "Days 1-2 Accommodation: 2 Beds, Port",
        "- **Nights 1 and 2:** 2 Beds, Port",
        "2 Beds, Port",
        "Day 1 (Monday) - Accommodation: 2 Beds, Port\nDay 2: 2 Beds, Port\nThat leaves $90.",
    ],
)
def test_a_result_may_be_worded_in_several_ways(result):
    own = [(1, "accommodation"), (2, "accommodation")]
    assert read_cells(result, own) == dict.fromkeys(own, "2 Beds, Port")


def test_a_route_note_is_read_for_its_form_and_not_judged():
    problem = Problem.of(generate_task(0, 1, 5))
    _, one, two = problem.sandbox.states
    route = read_route(problem, f"{two.upper()} (1 night), then {one} (3 nights)\nNo self-driving: we take taxis")
    assert (route.cities, route.nights, route.drives) == ((two, one), (1, 3), False)
    with pytest.raises(Unreadable, match="4 nights in all"):
        read_route(problem, f"City 1: {one}, 3 nights\nCity 2: {two}, 3 nights\nTravel by: self-driving")
    with pytest.raises(Unreadable, match=one):
        read_route(problem, "City 1: Atlantis, 2 nights")


def test_the_baselines_get_every_row_and_a_readable_example():
    task = generate_task(0, 1, 7)
    told, sandbox = briefing(task), Problem.of(task).sandbox
    names = [row.name for row in (*sandbox.stays, *sandbox.restaurants, *sandbox.attractions)]
    knowledge = told.knowledge()
    assert all(name in knowledge for name in names + [flight.number for flight in sandbox.flights])
    assert len(parse_plan(told.example)) == 3


def test_a_submission_has_the_official_shape():
    run = planned(generate_task(0, 4, 3))
    line = submission_line(run)
    assert (line["idx"], [day["days"] for day in line["plan"]]) == (4, [1, 2, 3])
    assert line["plan"][1]["attraction"].endswith(";")
    assert submission_line(Run(run.header, ()))["plan"] is None
