import pytest

from htp_core.commitment.settings import PlaySettings
from htp_core.errors import InputError
from htp_core.runs.events.common import RULES
from htp_core.runs.events.episodes import AttemptFailed, Formalized, Planned
from htp_core.runs.kinds import new_header
from tests.commitment.playing import Script, figures_of, play, start

REST_FROM_B = "(move b d south)\n(move d e east)\n(take coin e)"


def test_extensions_are_calls_within_one_attempt(coin):
    figures = figures_of(play(coin, "conservative-planner", Script("(move a b east)", REST_FROM_B)))
    assert (figures.success, figures.attempts, figures.failed_attempts) == (True, 1, 0)
    assert (figures.api_calls, figures.steps, figures.path_length) == (2, 4, 3)
    assert (figures.output_tokens, figures.answer_tokens) == (60, 20)


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ("I have no idea.", "PDDL"),
        ("(move a b east)\n(fly b e)", "PDDL"),
        ("(move a b east)", "PDDL"),
        ("(move b c east)", "Location"),
        ("(move a d south)", "Known"),
        ("(take coin a)", "Known"),
        ("(move a b east)\n(move b e north)", "Assumed"),
    ],
)
def test_causes_in_coin_collector(coin, reply, cause):
    run = play(coin, "aggressive-planner", Script(reply))
    assert [failure.cause for failure in run.all(AttemptFailed)] == [cause]
    assert figures_of(run).attempts == run.api_calls == 1


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ("go to fridge", "Known"),
        ("take boots from shoe rack", "Location"),
        ("go to shoe rack\nopen shoe rack", "Known"),
        ("go to shoe rack\ntake apple from shoe rack", "Assumed"),
        ("go to kitchen\ngo to living room", "Assumed"),
        ("go to kitchen\ngo to fridge\ntake apple from fridge", "Assumed"),
    ],
)
def test_causes_in_the_household(house, reply, cause):
    assert play(house, "aggressive-planner", Script(reply)).last(AttemptFailed).cause == cause


def test_a_mismatch_runs_on_and_is_blamed_on_the_guess(coin):
    run = play(coin, "aggressive-planner", Script("(move a b east)\n(move b e east)\n(take coin e)"))
    figures = figures_of(run)
    assert (figures.mismatches, figures.steps, figures.failed_assumed) == (1, 2, 1)
    assert run.last(Planned).path == ("a", "b", "e")


def test_a_plan_lists_its_guesses_and_their_stated_chances(coin):
    run = play(coin, "aggressive-planner", Script(f"(move a b east)\n{REST_FROM_B}"))
    assert [(a.fact.subject, a.chance) for a in run.last(Planned).assumes] == [("d", 0.87), ("e", None)]
    assert figures_of(run).plans_on_priors == 1


def test_attempt_limits(coin, house):
    for task, settings, limit in [(coin, {}, 5), (coin, {"observability": "full"}, 1), (house, {}, 20)]:
        figures = figures_of(play(task, "aggressive-planner", Script(*["no"] * 30), **settings))
        assert (figures.success, figures.attempts, figures.api_calls) == (False, limit, limit)


def test_wandering_ends(coin):
    run = play(coin, "conservative-planner", Script(*["(move a b east)\n(move b a west)"] * 99))
    assert (run.success, run.api_calls, figures_of(run).failed_attempts) == (False, 15, 0)


def test_three_revisions_and_then_a_failed_attempt(coin):
    run = play(coin, "aggressive-formalizer", Script(*["(define (domain d)"] * 4))
    figures = figures_of(run)
    assert (figures.api_calls, figures.revisions, figures.failed_pddl) == (4, 3, 1)
    assert run.all(Formalized)[0].message in run.questions[1].prompt


def test_priors_reach_only_prompts_that_are_not_conservative(coin):
    assert not any("87%" in asked.prompt for asked in play(coin, "conservative-planner").questions)
    run = play(coin, "hybrid-fixed-planner", Script("no", "no"), switch_after=1)
    assert ["87%" in asked.prompt for asked in run.questions] == [True, False, False]


def test_equal_work_has_an_equal_key(coin, house):
    def header(task, who=RULES, **settings):
        return new_header(task, PlaySettings(**settings), who)

    plain = header(coin, strategy="conservative-planner")
    assert header(coin, strategy="conservative-planner", prior_noise=1, threshold=1, switch_after=9).key == plain.key
    assert header(coin, Script.who, strategy="oracle-bfs").answerer == RULES
    assert header(house, strategy="aggressive-planner").settings.label == "aggressive-planner"
    noisy = header(coin, strategy="threshold-planner", prior_noise=0.25).settings
    assert noisy.label == "threshold-planner (threshold 0.5, priors with 25% noise)"
    for name in ("probability", "nonsense"):
        with pytest.raises(InputError, match=name):
            header(house, strategy=name)


@pytest.mark.parametrize("strategy", ["aggressive-planner", "aggressive-formalizer"])
def test_clicking_out_a_plan(coin, house, strategy):
    clicks = [
        (coin, ["go east to b (known)", "go south to d (a guess, 87%", "go east to e (a guess)", "take the coin"]),
        (house, ["go to kit", "go to fridge", "open", "take", "go to hall", "go to liv", "go to coffee", "move"]),
    ]
    for task, wanted in clicks:
        menu, picks = start(task, strategy, Script()).paused.question.menu(), []
        for beginning in wanted:
            picks.append(next(option for option in menu.options(picks) if option.startswith(beginning)))
        assert not menu.options(picks)
        assert play(task, strategy, Script(menu.reply(picks))).success


def test_a_place_on_the_map_stands_for_an_option_only_if_it_can_mean_no_other(coin, house):
    menu = start(coin, "aggressive-planner", Script()).paused.question.menu()
    east = "go east to b (known)"
    assert menu.targets([]) == {"b": east, "a east": east}
    assert menu.options([east]) and not menu.targets([east])  # any room may lie in any direction of an unseen one

    menu, picks = start(house, "aggressive-planner", Script()).paused.question.menu(), []
    for place in ("kitchen", "fridge"):
        picks.append(menu.targets(picks)[place])
    assert [pick.partition(" (")[0] for pick in picks] == ["go to kitchen", "go to fridge"]
    assert "fridge" not in menu.targets(picks)  # to open it, or to take from it?
    assert menu.targets([*picks, next(o for o in menu.options(picks) if "open" in o)])["fridge"].startswith("take")


def test_a_conservative_menu_offers_no_guess(coin):
    menu = start(coin, "conservative-planner", Script()).paused.question.menu()
    assert menu.options([]) == ["go east to b (known)"]
    assert not menu.options(["go east to b (known)"])


@pytest.mark.parametrize("strategy", ["conservative-planner", "aggressive-planner", "conservative-formalizer"])
def test_a_household_prompt_says_that_a_plan_runs_on(house, strategy):
    assert "does not stop when the object you need comes into view" in start(house, strategy, Script()).paused.prompt


def test_a_plan_runs_on_after_its_object_is_seen_and_ends_at_the_goal(house):
    past_it = "go to kitchen\ngo to fridge\nopen fridge\ngo to hallway"
    fetch = "go to kitchen\ngo to fridge\ntake apple from fridge\ngo to hallway\ngo to living room\ngo to coffee table"
    run = play(house, "conservative-planner", Script(past_it, f"{fetch}\nmove apple to coffee table\nlook"))
    assert "It holds: apple" in run.questions[1].prompt and "You are now in hallway" in run.questions[1].prompt
    assert (run.success, figures_of(run).steps) == (True, 11)


@pytest.mark.parametrize("world", ["coin", "house"])
def test_a_formalizer_may_leave_out_the_domain_that_it_is_shown(request, world):
    task = request.getfixturevalue(world)
    first, *later = play(task, "conservative-formalizer").all(Formalized)
    run = play(task, "conservative-formalizer", Script(first.domain + first.problem, *(f.problem for f in later)))
    assert run.success and {each.domain for each in run.all(Formalized)} == {first.domain}
    assert ["leave it out" in asked.prompt for asked in run.questions] == [False] + [True] * len(later)


def test_a_revision_may_leave_out_the_domain_only_if_there_is_one(coin):
    sound = play(coin, "conservative-formalizer").all(Formalized)[0]
    run = play(coin, "conservative-formalizer", Script("no idea", sound.domain, sound.problem))
    assert [each.solved for each in run.all(Formalized)] == [False, False, True]
    assert ["leave it out" in asked.prompt for asked in run.questions[:3]] == [False, False, True]
