"""Whole runs: by rules, by a student who clicks, and by a model that words things its own way."""

import json
import random
import re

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


@pytest.mark.parametrize("aids", [False, True])
@pytest.mark.parametrize("days", SIZES)
def test_rules_solve_generated_tasks_whose_cheapest_stay_is_a_trap(days, aids):
    for number in range(1, 7):
        task = generate_task(1, number, days)
        assert task == generate_task(1, number, days)
        problem = Problem.of(task)
        stays = problem.sandbox.town(problem.sandbox.destinations(problem.request)[0]).stays
        assert not min(stays, key=lambda stay: stay.price).suits(problem.request, nights=2)
        run = planned(task, aids=aids)
        assert run.success, run.finished.reason
        assert run.api_calls == 8 + 2 * days - (days == 3 and not aids)  # one city leaves no route to fix


def test_a_generated_trip_has_an_odd_number_of_days():
    with pytest.raises(InputError, match="3, 5 or 7"):
        generate_task(0, 1, 4)


def test_rules_solve_the_training_tasks_without_their_plans_or_aids(shared_data):
    tasks = load_tasks(shared_data / "travelplanner" / "train.csv", None)
    assert not any("current_city" in task.model_dump_json() for task in tasks)
    assert sum(planned(task, aids=False).success for task in tasks) >= 27


def prompt_of(run, label):
    return next(asked.prompt for asked in run.questions if asked.kind == "solve" and f"[{label}]" in asked.title)


def dividing(aspect, *children):
    reply = json.dumps({"branches": [{"children": children}]})
    return lambda question: reply if question.title == f"How can [{aspect}] be divided?" else None


def test_without_aids_a_subtask_sees_its_own_rows_as_the_task_has_them():
    task = generate_task(0, 1, 5)
    problem, prompt = Problem.of(task), prompt_of(planned(task), "Accommodation for City 2")
    stays = [stay for stay in problem.sandbox.stays if f"Stays in {stay.city}" in prompt]
    rows = [line.split(" | ")[:2] for line in prompt.splitlines() if re.search(r" \| \$", line)]
    assert rows == [[stay.name, f"${stay.price:g}"] for stay in stays] and len(stays) == 5
    assert not any(word in prompt for word in ("Restaurants", "cheapest", "Advice"))


@pytest.mark.parametrize("aids", [False, True])
def test_the_total_is_the_answerers_own_and_a_meal_sees_its_days_journeys(aids):
    def steer(question):
        if "[Transportation from City 2" in question.title:
            return json.dumps({"result": ["Day 5 Transportation: Taxi", "Spent so far: $7"]})
        if "[Dining for City 1]" in question.title:
            return json.dumps({"result": ["Cuisines so far: Martian"]})
        return None

    task = generate_task(0, 1, 5)
    run, last_road = planned(task, steer, aids=aids), Problem.of(task).sandbox.roads[-1]
    assert "Spent so far: $7\n" in prompt_of(run, "Accommodation for City 1")
    assert f"Day 5: Taxi, {last_road.duration}\nCuisines so far: Martian" in prompt_of(run, "Dining for City 2")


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
        while (options := menu.options(picks)) and (len(picks) < max(menu.least, 1) or rng.random() < 0.6):
            picks.append(rng.choice(options))
        return menu.reply(picks)

    run = planned(generate_task(seed, 1, rng.choice(SIZES)), click, aids=seed % 2 == 0)
    assert run.last(Checked).verdict.figures["delivered"]
    assert not any(answer.problem for answer in run.all(Answered))


def test_what_is_left_undivided_is_one_question_and_gives_another_plan():
    task = generate_task(0, 2, 5)
    whole, shallow = planned(task), planned(task, depth=1)
    assert [asked.kind for asked in shallow.questions] == ["refine", *["solve"] * 4, "plan"]
    assert prompt_of(shallow, "Accommodation").count("Choose") == 1
    assert prompt_of(shallow, "Accommodation").count("Stays in") == 2
    assert shallow.plan != whole.plan and whole.success and not shallow.success


@pytest.mark.parametrize("children", [["Dining for City 2"], ["Dining for Atlantis", "Dining for City 2"]])
def test_what_the_outline_leaves_out_or_puts_off_the_route_is_not_worked_out(children):
    run = planned(generate_task(0, 1, 5), dividing("Dining", *children))
    assert [day["lunch"] != "-" for day in parse_plan(run.plan)] == [False, False, False, True, False]
    assert not any("Atlantis" in asked.title for asked in run.questions)


@pytest.mark.parametrize("names", [("City One", "City Two"), ("City #1", "city B"), ("the first city", "City2")])
def test_a_city_may_be_numbered_in_any_plain_way_and_a_route_needs_no_json(names):
    task = generate_task(0, 1, 5)
    _, one, two = Problem.of(task).sandbox.states
    dining, route = dividing("Dining", *names), f"City 1: {one}, 2 nights\nCity 2: {two}, 2 nights"
    assert planned(task, lambda question: route if question.kind == "refine" else dining(question)).success


def test_a_leg_is_known_by_both_its_ends():
    task = generate_task(0, 1, 5)
    home = Problem.of(task).request.org
    run = planned(task, dividing("Transportation", f"{home} to City 2", "Transportation from the second city to home"))
    assert [day["transportation"] != "-" for day in parse_plan(run.plan)] == [False] * 4 + [True]


def test_the_route_keeps_to_the_cities_that_the_outline_names():
    task = generate_task(0, 1, 5)
    home, one, two = Problem.of(task).sandbox.states
    legs = [f"Transportation from {start} to {end}" for start, end in [(home, two), (two, one), (one, home)]]
    run = planned(task, dividing("Transportation", *legs))
    assert legs[1] in next(asked.prompt for asked in run.questions if asked.kind == "refine")
    assert [parse_plan(each.plan)[1]["current_city"] for each in (planned(task), run)] == [one, two]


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
