"""What each method and strategy says that it asks is what it asks."""

from collections import Counter

from htp_core.commitment.settings import PlaySettings
from htp_core.commitment.strategies import STRATEGIES
from htp_core.domains import DOMAINS
from htp_core.locations import SAMPLES
from htp_core.methods.settings import PlanSettings, whole_methods
from htp_core.runs import Run, engine, load_run, new_header
from htp_core.runs.reading import find_runs
from htp_core.runs.replay import drive
from htp_core.worlds import WORLDS
from tests.methods.support import Scripted, generated, run_task


def revising():
    """No sample has to revise its PDDL."""
    script, settings = Scripted(formalize="No PDDL."), PlaySettings(strategy="conservative-formalizer")
    header = new_header(WORLDS["coin"].generate(0)[0], settings, script.who)
    return drive(Run(header, ()), engine, script, max_calls=2).run


def test_the_samples_ask_the_declared_kinds_and_each_declared_kind_is_asked():
    paths = [path for path in find_runs(SAMPLES) if "coin" not in path.name or "coin-1-" in path.name]
    asked, declared = set(), set()
    task = generated("trip")
    one_shot = run_task(task, Scripted(plan=run_task(task).plan), method="one-shot")
    for run in (run for run in [one_shot, revising(), *map(load_run, paths)] if not run.header.parent):
        settings, task = run.header.settings, run.header.task
        kinds = Counter(question.kind for question in run.questions)
        if task.domain == "custom":
            del kinds["draft"]
        assert kinds.keys() <= {*settings.question_kinds}, run.path
        asked |= {(settings.method_name, kind) for kind in kinds}
        declared |= {(settings.method_name, kind) for kind in settings.question_kinds}
        if isinstance(settings, PlanSettings) and not settings.make_method().divides:
            bounds = settings.make_method().calls(DOMAINS[task.domain].briefing(task, settings.aids))
            assert all(kinds[kind] <= each.most for kind, each in bounds.items()), run.path
            assert not run.plan or all(kinds[kind] >= each.least for kind, each in bounds.items()), run.path

    assert {each.method for each in whole_methods()} <= {method for method, _ in asked}
    assert {kind for _, kind in declared} == {kind for _, kind in asked}


def test_a_setting_that_takes_a_question_away_takes_it_from_the_declaration():
    whole = {*PlanSettings().question_kinds}
    for chosen, gone in (
        ({"pruning": "width"}, {"prune"}),
        ({"branches": 1}, {"prune", "decide"}),
        ({"without": "decision"}, {"prune", "decide"}),
        ({"without": "selection"}, {"select"}),
    ):
        run = run_task(generated("blocksworld"), **chosen)
        assert {question.kind for question in run.questions} <= {*run.header.settings.question_kinds} == whole - gone


def test_only_the_strategies_that_ask_declare_questions():
    assert all(bool(each.calls_a_round) == each.asks for each in STRATEGIES.values())
