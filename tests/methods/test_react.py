"""ReAct in two-stage mode: its actions, what it can see, and when it is stopped."""

from random import Random

import pytest

from htp_core.domains import DOMAINS
from htp_core.domains.travel.sandbox import Problem
from htp_core.errors import InputError
from htp_core.methods.react import stopping
from htp_core.methods.react.actions import holds_whole_action, read_move
from htp_core.methods.react.events import ReactHandedOver, ReactRefused, ReactSaved, ReactSearched, ReactStopped
from htp_core.methods.react.memory import HIDDEN
from htp_core.methods.react.tools import SearchTools
from htp_core.runs import Run, Unreadable, engine, replay
from htp_core.runs.events.common import Answered
from tests.methods.support import SCRIPT, Scripted, generated, kinds, run_task

TRAVEL = DOMAINS["travel"]
TASK = generated("travel", size=5)
REQUEST = Problem.of(TASK).request
HOME, FIRST, SECOND = Problem.of(TASK).sandbox.states
STAYS, MEALS, SIGHTS = (f"{kind}Search[{FIRST}]" for kind in ("Accommodation", "Restaurant", "Attraction"))
SAVE, PLAN = "NotebookWrite[for later]", f"Planner[{TASK.query}]"
SOLUTION = run_task(TASK).plan


def agent(*actions, plan=SOLUTION):
    return Scripted(act=lambda q: f"Thought: Next.\nAction: {actions[int(q.id.split()[1]) - 1]}", plan=plan)


def react(*actions, task=TASK, **chosen):
    return run_task(task, agent(*actions), method="react", **chosen)


def tools_of(task, aids=False):
    return SearchTools.among(TRAVEL.supports(task.public(), aids))


def all_tables(tools):
    """By the action that fetches each."""
    calls = [(name, each) for name in tools.parameters for each in tools.suggestions(name, tools.titles())]
    return {f"{name}[{', '.join(each)}]": table for name, each in calls if (table := tools.search(name, each)).rows}


def thorough(task=TASK):
    """The actions that fetch and save every table, and then call the planner."""
    return [*(action for search in all_tables(tools_of(task)) for action in (search, SAVE)), f"Planner[{task.query}]"]


def test_all_eight_actions_lead_to_a_plan():
    actions = thorough()
    run = react(*actions, most_actions=40)
    assert len({action.partition("[")[0] for action in actions}) == 8
    assert run.success and kinds(run) == ["act"] * len(actions) + ["plan"]
    assert not run.all(ReactRefused) and not run.last(ReactHandedOver).unfetched
    assert all(each.text in run.questions[-1].prompt and not each.lost for each in run.all(ReactSearched))


@pytest.mark.parametrize("aids", [False, True])
def test_the_agent_starts_with_the_query_and_the_rules_and_no_data(aids):
    first, sandbox = react(PLAN, aids=aids).questions[0].prompt, Problem.of(TASK).sandbox
    assert f"TASK\n{TASK.query}\n" in first and TRAVEL.briefing(TASK, aids).plan_format in first
    assert "minimum nights" in first and ("Advice:" in first) == aids
    names = [FIRST, SECOND, *(row.name for row in (*sandbox.stays, *sandbox.restaurants, *sandbox.attractions))]
    assert not [name for name in names if name in first]


def assert_same_knowledge(task, aids):
    tools, known = tools_of(task, aids), set(TRAVEL.briefing(task, aids).knowledge().splitlines())
    tables = all_tables(tools).values()
    served = {line for text in [tools.ground_rules(), *(each.text for each in tables)] for line in text.splitlines()}
    assert sorted(tools.titles()) == sorted(each.title for each in tables)
    assert all(line.startswith("From ") or line.endswith(("none", "none.")) for line in known - served)
    for line in (line for line in served - known if not line.startswith("Cities in")):  # one line of theirs for a leg
        title, _, offer = line.partition(": ")
        (mode, _, leg), (price, duration) = title.partition(" from "), offer.rstrip(".").split(", ")
        assert any(k.startswith(f"From {leg}:") and f"{mode.lower()} {price}" in k and duration in k for k in known)


@pytest.mark.parametrize("aids", [False, True])
@pytest.mark.parametrize("days", [3, 5, 7])
def test_the_searches_serve_what_other_methods_are_given(days, aids):
    assert_same_knowledge(generated("travel", size=days), aids)


def test_the_benchmarks_own_tasks_can_be_searched_and_planned(shared_data):
    folder = shared_data / "travelplanner"
    for task in TRAVEL.benchmark.load(folder / "train.csv", None)[::6]:
        assert_same_knowledge(task, aids=False)
        run = run_task(task, agent(*thorough(task), plan=run_task(task).plan), method="react", most_actions=60)
        assert run.success and not run.all(ReactRefused)


def test_a_task_without_dates_has_its_flights_on_any_date():
    problem = Problem.of(TASK)
    task = problem.model_copy(update={"request": REQUEST.model_copy(update={"date": ()})}).as_task("1", "Go.", "")
    assert_same_knowledge(task, aids=False)
    assert react(f"FlightSearch[{HOME}, {FIRST}, 1999-01-01]", PLAN, task=task).last(ReactSearched).rows == 2


def test_a_search_or_a_save_hides_the_table_before_it_and_an_error_does_not():
    run = react(STAYS, "RestaurantSearch[Atlantis]", MEALS, SAVE, SIGHTS, PLAN)
    stays, meals, sights = run.all(ReactSearched)
    shown = [[each.title for each in (stays, meals, sights) if each.text in q.prompt] for q in run.questions]
    assert shown == [[], [stays.title], [stays.title], [meals.title], [], [sights.title], [meals.title]]
    assert f"Observation 1: {HIDDEN}" in run.questions[3].prompt
    assert [each.lost for each in (stays, meals, sights)] == [None, stays.title, None]
    assert run.last(ReactSaved).title == meals.title


def test_the_planner_sees_only_the_notebook_and_the_query_that_it_is_given():
    run = react(STAYS, SAVE, "Planner[Somewhere cheap.]")
    prompt = run.questions[-1].prompt
    assert prompt.startswith("TASK\nSomewhere cheap.\n") and f"Page 1: for later\nStays in {FIRST}" in prompt
    assert TASK.query not in prompt and "Thought" not in prompt and SECOND not in prompt
    unfetched = run.last(ReactHandedOver).unfetched
    assert f"Stays in {SECOND}" in unfetched and f"Stays in {FIRST}" not in unfetched


@pytest.mark.parametrize(
    ("action", "error"),
    [
        ("RestaurantSearch[Atlantis]", "no city called 'Atlantis'"),
        (f"RoadSearch[{HOME}, Atlantis, taxi]", "no city called 'Atlantis'"),
        (f"CitySearch[{FIRST}]", "no state called"),
        (f"FlightSearch[{HOME}, {FIRST}, May 5]", "not a date"),
        (f"FlightSearch[{HOME}, {FIRST}, 2031-02-30]", "not a date"),
        (f"FlightSearch[{HOME}, {FIRST}]", "FlightSearch[origin, destination, date]"),
        (f"RoadSearch[{HOME}, {FIRST}, bus]", "self-driving or taxi"),
        ("AttractionSearch[]", "AttractionSearch[city]"),
        ("WeatherSearch[today]", "no such action"),
        ("look around", "no such action"),
        (SAVE, "no table to save"),
        ("Planner[]", "Planner[query]"),
    ],
)
def test_a_bad_action_is_observed_as_an_error_and_the_run_goes_on(action, error):
    run = react(action, PLAN)
    [refused] = run.all(ReactRefused)
    assert error in refused.error and f"Observation 1: Error. {refused.error}" in run.questions[1].prompt
    assert run.plan


def test_a_valid_search_that_finds_nothing_is_no_error():
    searches = [f"FlightSearch[{HOME}, {FIRST}, {day}]" for day in (REQUEST.date[1], "1999-01-01")]
    run = react(*searches, f"RoadSearch[{HOME}, {SECOND}, self driving]", f"AccommodationSearch[{HOME.upper()}]", PLAN)
    assert [(each.rows, each.text.endswith(": none."), each.lost) for each in run.all(ReactSearched)] == [
        (0, True, None)
    ] * 4


def stopped(run):
    """Why, and after how many calls."""
    assert run.success is False and run.plan is None and run.finished.reason == run.last(ReactStopped).reason
    return run.finished.reason, run.api_calls


def test_the_third_identical_action_in_a_row_ends_the_run():
    run = react(STAYS, STAYS.lower(), STAYS)
    assert stopped(run) == ("The agent chose the same action 3 times in a row.", 3)
    assert len(run.all(ReactSearched)) == 2
    assert react(STAYS, STAYS, SAVE, STAYS, STAYS, PLAN).plan


def test_a_further_try_after_three_failures_of_a_kind_ends_the_run_unless_something_worked():
    bad = [f"RestaurantSearch[Town {number}]" for number in range(3)]
    assert stopped(react(*bad, "Fly[away]", MEALS)) == (
        "The agent tried RestaurantSearch again after 3 such failures.",
        5,
    )
    assert "does not exist" in stopped(react("a", "b", "c", "d"))[0]
    assert react(*bad, STAYS, *bad, PLAN).plan


def test_the_run_ends_after_thirty_actions_or_as_many_as_are_set():
    assert stopped(react(*[STAYS, MEALS] * 20)) == ("The agent used its 30 actions without calling the planner.", 30)
    assert stopped(react(STAYS, SAVE, PLAN, most_actions=2))[1] == 2
    assert react(STAYS, SAVE, PLAN, most_actions=3).plan


def test_a_history_over_its_limit_is_never_sent():
    actions = iter([STAYS, MEALS] * 15)
    run = run_task(TASK, Scripted(act=lambda q: f"Thought: {'hmm ' * 10_000}\nAction: {next(actions)}"), method="react")
    reason, calls = stopped(run)
    assert "over the limit of 30,000" in reason and calls == 3
    assert all(len(q.prompt) <= stopping.HISTORY_TOKENS * stopping.CHARACTERS_A_TOKEN for q in run.questions)


def test_a_planning_prompt_over_its_limit_is_never_sent():
    reason, calls = stopped(react(STAYS, f"NotebookWrite[{'note' * 12_000}]", PLAN))
    assert "over the limit of 12,000" in reason and calls == 3
    assert react(STAYS, f"NotebookWrite[{'note' * 11_000}]", PLAN).plan


@pytest.mark.parametrize(("reply", "calls"), [("", 3), ("la la [la]", 3), ("Action: dance", 3), ('{"action": 1}', 3)])
def test_nonsense_ends_the_run_cleanly(reply, calls):
    run = run_task(TASK, Scripted(act=reply), method="react")
    assert run.success is False and run.finished.reason and run.api_calls == calls


@pytest.mark.parametrize(
    "reply",
    [
        "Thought: Look.\nAction: CitySearch[Ohio]",
        "**Thought 3:** Look.\n\n**Action 3:** `citysearch [Ohio]`",
        "Look. Action:\nCitySearch(Ohio)",
        "Thought: Look.\nAction: CitySearch[Ohio]\nObservation: Akron\nAction: Planner[Go]",
        "Thought: Look.\nAction: CitySearch[Ohio], then Planner[Go]",
        '{"Thought": "Look.", "action": "CitySearch[Ohio]"}',
        "Look.\nCitySearch[Ohio]",
    ],
)
def test_a_move_is_read_in_any_plain_wording(reply):
    move = read_move(reply, ["CitySearch", "Planner"])
    assert (move.thought, str(move.action)) == ("Look.", "CitySearch[Ohio]")


def test_a_query_may_span_lines_or_hold_brackets_and_a_cut_off_action_is_not_whole():
    for query in ("Go\nfar", "Go [very] far, and [then] home"):
        assert read_move(f"Action: Planner[{query}]", ["Planner"]).action.argument == query.replace("\n", " ")
    assert holds_whole_action("Action: Planner[Go]\nObserv") and not holds_whole_action("Action: Planner[Go to")


@pytest.mark.parametrize("domain", ["blocksworld", "mystery", "trip"])
def test_a_domain_with_nothing_to_search_is_refused(domain):
    with pytest.raises(InputError, match=r"ReAct cannot plan this task: .*only TravelPlanner"):
        react(PLAN, task=generated(domain))


def test_a_run_resumes_from_any_cut_and_a_fork_observes_anew():
    actions = (STAYS, "Fly[away]", SAVE, PLAN)
    whole = react(*actions)
    for cut in range(len(whole.events)):
        assert replay.drive(Run(whole.header, whole.events[:cut]), engine, agent(*actions)).run.events == whole.events
    fork = replay.fork(whole, engine, 2, Answered(question="", by=SCRIPT, reply=f"Action: {MEALS}"), SCRIPT)
    assert replay.drive(fork, engine, agent(*actions)).run.last(ReactSaved).title == f"Restaurants in {FIRST}"


def test_clicked_actions_are_never_errors_and_name_no_city_before_it_is_found():
    random, offered = Random(1), []

    def click(question):
        menu, picks = question.menu(), []
        offered.append(menu.options([]))
        while options := menu.options(picks):
            picks.append(random.choice([each for each in options if each != "Planner" or len(offered) > 20]))
        return menu.reply(picks)

    run = run_task(TASK, Scripted(act=click, plan=SOLUTION), method="react", most_actions=60)
    assert offered[0] == ["CitySearch", "Planner"] and len(offered[1]) == 8
    assert not run.all(ReactRefused) and run.questions[-1].prompt.startswith(f"TASK\n{TASK.query}\n")


def test_both_questions_are_answered_in_plain_fields():
    actions = iter([STAYS, PLAN])

    def write(question):
        with pytest.raises(Unreadable, match="an action"):
            question.form().reply(["Hmm.", ""])
        return question.form().reply(["Beds first.", next(actions)])

    run = run_task(TASK, Scripted(act=write, plan=lambda q: q.form().reply([SOLUTION])), method="react")
    assert run.success and run.last(ReactSearched).thought == "Beds first."
    assert run.last(ReactSearched).text in replay.question_at(run, engine, 2).question.form().background
