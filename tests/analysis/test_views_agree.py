"""For any runs and any selection, a view's headline, chart and table say what its CSV of runs adds up to."""

import csv
import io
import re

import pandas as pd
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as some

from htp_core.analysis.costs import Weights
from htp_core.analysis.methods import HTP
from htp_core.analysis.rows import settings_of
from htp_core.analysis.sets import records
from htp_core.commitment.settings import PlaySettings
from htp_core.ui.benchmarks import analysis
from htp_core.ui.strategies import tabs
from htp_core.views.charts.frame import Frame
from htp_core.views.results import plan_comparisons, plan_spending, plan_trends, play_comparisons, play_prices
from htp_core.views.results.failures import failures_view
from htp_core.views.results.plan_choice import PlanChoice
from htp_core.views.results.play_choice import PlayChoice
from tests.analysis import episodes, plans

quick = settings(derandomize=True, deadline=None, max_examples=6, phases=[Phase.generate])
frames = some.sampled_from([Frame(), Frame(350), Frame(770)])
CALLS, FAILED, SOLVED = "api_calls", "failed_attempts", "success"
COLUMNS = {
    "Success": SOLVED,
    "Solved": SOLVED,
    "Calls": CALLS,
    "Planning calls": CALLS,
    "Failed attempts": FAILED,
    "Steps": "steps",
    "Assumed": "failed_assumed",
    "Known": "failed_known",
    "Plans on unseen": "share_on_unseen",
    "Cost": "cost",
}
METHODS = [
    {},
    *({"method": name} for name in ("cot", "tot")),
    *({"without": name} for name in ("selection", "decision")),
    {"width": 1},
    {"width": 4},
    {"width": 4, "pruning": "width"},
]
STRATEGIES = [
    {"strategy": "conservative-planner", "priors": "none"},
    {"strategy": "aggressive-planner"},
    {"strategy": "aggressive-planner", "prior_noise": 0.4},
    {"strategy": "threshold-planner"},
    {"strategy": "threshold-planner", "threshold": 0.6},
    {"strategy": "aggressive-formalizer"},
    {"strategy": "oracle-bfs", "priors": "none"},
]


@some.composite
def made_up_runs(draw, variants):
    """Few tasks and small counts, so that ties, repeats and tasks that only some ran are all common."""
    random = draw(some.randoms(use_true_random=True))
    everywhere, most = random.choice([0, 1, 3, 3]), random.choice([0, 1, 4])
    return [
        (variant, task, random.random() < 0.6, 1 + random.randint(0, most), random.randint(0, most))
        for variant in [variants[0], *random.sample(variants[1:], random.randint(len(variants) - 3, len(variants) - 1))]
        for task in [*range(everywhere), *random.choices(range(6), k=random.randint(not everywhere, 3))]
    ]


def mean(runs, column):
    return runs[column].astype(float).groupby(runs["task_key"]).mean().mean()


def says(text, value):
    """Whether the first number of a text is this value, as far as it is written."""
    number, decimals, percent = re.search(r"([-+]?\d+(?:\.(\d+))?)(%?)", text).groups()
    return abs(float(number) - value * (100 if percent else 1)) <= 0.5001 * 10 ** -len(decimals or "")


def after(words, text):
    return text[text.index(words) + len(words) :]


def downloads(view, name_of):
    """The runs by their variant's name, and the rows of the table."""
    runs = pd.read_csv(io.StringIO(view.runs_csv()))
    names = pd.Series([name_of(settings_of(row)) for row in records(runs)])
    table = list(csv.DictReader(io.StringIO(view.table_csv(), newline="")))
    assert {row["Origin"] for row in table} == {"Your runs"}
    assert view.figure is None or "Your runs" in view.figure.to_json()
    return dict(iter(runs.groupby(names))), table


def assert_row_agrees(row, runs):
    assert int(row["n"]) == runs["task_key"].nunique()
    assert all(says(row[heading], mean(runs, column)) for heading, column in COLUMNS.items() if heading in row)


def is_even(groups):
    return len({frozenset(runs["task_key"]) for runs in groups}) == 1


def lowest(values):
    return {name for name, value in values.items() if value == pytest.approx(min(values.values()))}


def points(figure):
    """What each mark stands for, its trace, and where it is."""
    for trace in figure.data:
        for about, x, y in zip(trace.customdata or (), trace.x, trace.y, strict=False):
            yield about, trace, x, y


PLAN_VIEWS = {
    "Methods": plan_comparisons.baselines,
    "Difficulty": plan_trends.difficulty,
    "Ablations": plan_comparisons.without_modules,
    "Pruning": plan_trends.pruning,
    "Cost": plan_comparisons.cost,
    "Trade-off": plan_spending.success_against_cost,
}


@pytest.mark.parametrize("tab", [tab for tab in analysis.ANALYSES if tab != analysis.MODELS])
@quick
@given(made_up_runs(METHODS), some.booleans(), some.booleans(), frames)
def test_each_tab_of_benchmarks(tab, made, every_task, aids, frame):
    results = plans.only_set(
        plans.row(task, solved, variant | {"aids": aids}, api_calls=calls, difficulty=f"{3 + task % 2} cities")
        for variant, task, solved, calls, _ in made
    )
    view = PLAN_VIEWS[tab](PlanChoice(results, (), not every_task, HTP.beam, "3 branches", frame=frame))
    by_name, table = downloads(view, lambda own: f"{own.pruning} {own.width}" if tab == "Pruning" else own.label)
    assert ("with aids" if aids else "without aids") in str(view.figure.to_dict()).replace("<br>", " ")

    def runs_of(name, level=None):
        return by_name[name][by_name[name]["difficulty"] == level] if level else by_name[name]

    for row in table:
        assert_row_agrees(row, runs_of(row.get("Method") or f"{row['Pruning']} {row['Width']}", row.get("Difficulty")))

    for (cell,), trace, x, y in points(view.figure):
        title = view.cells[cell].title.replace(" pruning, width", "")
        on_lines = tab in ("Difficulty", "Pruning")
        column = CALLS if tab in ("Cost", "Trade-off") or (on_lines and trace.xaxis == "x2") else SOLVED
        if "log scale" in view.figure.layout.xaxis.title.text:
            assert y == pytest.approx(mean(runs_of(title), SOLVED))
            x = 10**x
        assert (y if on_lines else x) == pytest.approx(mean(runs_of(*title.split(" · ")), column))
    assert len(view.cells) == len(table)

    headline, solved = view.headline, {name: mean(runs, SOLVED) for name, runs in by_name.items()}
    if tab == "Trade-off" and is_even(by_name.values()):
        best = lowest({name: -share for name, share in solved.items()})
        assert says(re.search(r"\d+% of", headline)[0], max(solved.values()))
        assert says(re.search(r"[\d.]+ calls a task", headline)[0], min(mean(by_name[name], CALLS) for name in best))
    elif found := re.search(r"solves (\d+%) of (\d+) tasks?(?: at (\d cities))?", headline):
        subject = re.search(r"(\w+) pruning, width (\d)", headline).expand(r"\1 \2") if tab == "Pruning" else None
        runs = runs_of(subject or table[0]["Method"], found[3])
        assert says(found[1], mean(runs, SOLVED)) and int(found[2]) == runs["task_key"].nunique()
    if tab == "Cost":
        assert says(after("takes", headline), mean(by_name[table[0]["Method"]], CALLS))
    elif " they share" in headline or re.search(r"on the same \d", headline):
        if tab == "Pruning":
            pruning, wide, narrow = re.search(r"(\w+) pruning, width (\d).* width (\d)", headline).groups()
            first, others = f"{pruning} {narrow}", {f"{pruning} {wide}"}
            assert says(after("against", headline), mean(by_name[first], CALLS))
            assert says(after(", for", headline), mean(by_name[f"{pruning} {wide}"], CALLS))
        else:
            first, sign = table[0]["Method"], -1 if tab == "Methods" else 1
            others = lowest({name: sign * share for name, share in solved.items() if name != first})
            assert all(name[1:] in headline for name in others) and ("tie as" in headline) == (len(others) > 1)
        assert is_even(by_name[name] for name in (first, *others))
        lead = solved[first] - solved[others.pop()]
        if abs(lead) < 1e-9:
            assert "ties with" in headline
        else:
            assert says(after(" is ", headline), abs(lead) * 100) and ("behind" in headline) == (lead > 0)


def check_contrast(view, by_name, table, weights):
    if found := re.match(
        r"On average, (.*) makes (.*) planning calls \w+ (.*), \w+ (.*) failed attempts", view.headline
    ):
        first, second = by_name[found[1]], by_name[found[3]]
        assert is_even([first, second])
        for words, column in ((found[2], CALLS), (found[4], FAILED)):
            gap = mean(first, column) - mean(second, column)
            assert words == "as many" if abs(gap) < 1e-9 else says(words, abs(gap)) and ("more" in words) == (gap > 0)
        return first, second
    assert "not compared" in view.headline or len(by_name) == 1
    return None


def check_trade_off(view, by_name, table, weights):
    check_contrast(view, by_name, table, weights)
    drawn = {name: pytest.approx((x, y)) for (name,), _, x, y in points(view.figure)}
    assert drawn == {name: (mean(runs, CALLS), mean(runs, FAILED)) for name, runs in by_name.items()}


def check_head_to_head(view, by_name, table, weights):
    first, second = check_contrast(view, by_name, table, weights)
    (bubbles,) = view.figure.data
    counts = list(map(int, bubbles.text))
    for column, places, row in zip((CALLS, FAILED), (bubbles.x, bubbles.y), table, strict=False):
        gap = mean(first, column) - mean(second, column)
        assert says(row["Mean (95% interval)"].lstrip("'"), gap)
        assert sum(at * count for at, count in zip(places, counts, strict=True)) / sum(counts) == pytest.approx(gap)


def cost(runs, call, failure):
    return call * mean(runs, CALLS) + failure * mean(runs, FAILED)


def check_cheapest(view, by_name, weights):
    if not is_even(by_name.values()):
        assert "not ranked" in view.headline
    elif len(by_name) > 1:
        costs = {name: cost(runs, weights.call, weights.failure) for name, runs in by_name.items()}
        named, tie = re.search(
            r"(?:.*prices|\)|\d strategies), (.*?) (?:is|(tie for)) cheapest", view.headline
        ).groups()
        assert says(after("cheapest, at", view.headline), min(costs.values()))
        assert named.startswith(tuple(lowest(costs))) and bool(tie) == (len(lowest(costs)) > 1)


def check_costs(view, by_name, table, weights):
    check_cheapest(view, by_name, weights)
    for name, runs in by_name.items():
        length = sum(x for (each,), trace, x, _ in points(view.figure) if each == name and trace.type == "bar")
        assert length == pytest.approx(cost(runs, weights.call, weights.failure))


def check_winners(view, by_name, table, weights):
    noises = list(dict.fromkeys(row.get("Noise in the priors") for row in table))
    contests = [
        {e["Strategy"]: by_name[e["Strategy"]] for e in table if e.get("Noise in the priors") == n} for n in noises
    ]
    check_cheapest(view, contests[0], weights)
    for (name,), band, width, row in points(view.figure) if view.figure else ():
        ratio = 10 ** (band.base[0] + width / 2)
        winners = lowest({each: cost(runs, 1, ratio) for each, runs in contests[row].items()})
        assert name in winners and ("Tie" in band.name) == (len(winners) > 1)
        spans = {
            e["Strategy"]: e["Cheapest if a failure costs"] for e in table if e["Noise in the priors"] == noises[row]
        }
        assert all(spans[each] and spans[each] in band.hovertext for each in winners)
    assert view.figure is None or view.figure.data[0].customdata[0][0] in view.headline


def check_lines(view, by_name, table, weights):
    by_length, ends = "Shortest path" in table[0], []
    for (name, at), trace, _, y in points(view.figure):
        runs = by_name[name][by_name[name]["path_length"] == at] if by_length else by_name[name]
        assert y == pytest.approx(mean(runs, CALLS if trace.xaxis == "x" else FAILED))
    for trace in view.figure.data:
        ends += [trace.y[0], trace.y[-1]] if trace.error_y.array else []
    if "goes from" in view.headline:
        assert all(map(says, re.findall(r"\d+\.\d\d", after("goes from", view.headline)), ends))


def bars(view, by_name, column, place):
    drawn = {name: x for (name,), trace, x, _ in points(view.figure) if trace is view.figure.data[place]}
    assert drawn == pytest.approx({name: mean(runs, column) for name, runs in by_name.items()})
    return drawn


def check_causes(view, by_name, table, weights):
    bars(view, by_name, "failed_assumed", 0), bars(view, by_name, "failed_known", 1)
    assumed, known = (
        sum(runs[cause].sum() for runs in by_name.values()) for cause in ("failed_assumed", "failed_known")
    )
    words = (
        "No attempt" if not assumed + known else "tie" if assumed == known else "guess" if assumed > known else "seen"
    )
    assert words in view.headline
    assert not (assumed and known) or f"{max(assumed, known)} of" in view.headline


def check_guesses(view, by_name, table, weights):
    share = bars(view, by_name, "share_on_unseen", 0)[view.focus.name]
    assert says(after("episode,", view.headline), share) if share else "never" in view.headline


def check_accuracy(view, by_name, table, weights):
    solved = bars(view, by_name, SOLVED, 0)
    worst = lowest(solved)
    if not is_even(by_name.values()):
        assert "not ranked" in view.headline
    elif len(worst) == len(solved):
        assert view.headline.startswith("Every strategy")
    else:
        assert view.headline.startswith(tuple(worst)) and ("tie" in view.headline) == (len(worst) > 1)
        assert says(after("problems,", view.headline), min(solved.values()))


PLAY_VIEWS = {
    "Trade-off": (play_comparisons.trade_off, check_trade_off),
    "Head to head": (play_comparisons.head_to_head, check_head_to_head),
    "Costs": (play_prices.costs, check_costs),
    "Who wins when": (play_prices.winners, check_winners),
    "Dials": (play_comparisons.dials, check_lines),
    "Path length": (play_comparisons.path_length, check_lines),
    "Causes of failure": (play_comparisons.causes, check_causes),
    "Guesses": (play_comparisons.guesses, check_guesses),
    "Accuracy and tokens": (play_comparisons.accuracy, check_accuracy),
    "Tables": (play_comparisons.figures, check_contrast),
}


def episode_rows(variant, task, solved, calls, failed):
    cells = {"task": str(task), "task_key": f"key {task}", "path_length": 1 + task % 2, SOLVED: solved}
    causes = {"failed_assumed": failed * (task % 2), "failed_known": failed * (1 - task % 2)}
    guesses = {"plans": calls, "plans_on_unseen": min(calls, failed)}
    own = PlaySettings(**variant).cells()
    return episodes.rows(own.pop("strategy"), [(calls, failed)], **own, **cells, **causes, **guesses)


@pytest.mark.parametrize("tab", [tab for tab in tabs.ANALYSES if tab != "Failed runs"])
@quick
@given(
    made_up_runs(STRATEGIES),
    some.booleans(),
    some.builds(Weights, *[some.sampled_from([1, 0.1, 0.3, 7, 0])] * 2),
    some.randoms(use_true_random=True),
    frames,
)
def test_each_tab_of_strategies(tab, made, every_task, weights, random, frame):
    results = episodes.only_set(*(episode_rows(*each) for each in made))
    shown = [each for each in results.variants if random.random() < 0.7] or results.variants
    first, second = (each.name for each in random.sample(results.variants, 2))
    dial, (show, check) = random.choice(list(play_comparisons.DIALS)), PLAY_VIEWS[tab]
    view = show(PlayChoice(results, shown, not every_task, first, (first, second), weights, dial, frame=frame))
    if not view.parts:
        assert view.figure is None and tab in ("Head to head", "Dials", "Costs", "Who wins when")
        return
    by_name, table = downloads(view, lambda own: own.variant_name)

    for row in table if "Strategy" in table[0] else ():
        runs, length = by_name[row["Strategy"]], row.get("Shortest path")
        assert_row_agrees(row, runs[runs["path_length"] == int(length[0])] if length else runs)
        assert ("copy the planners" in row["Note"]) == ("formalizer" in row["Strategy"])
    if view.figure:
        foot = view.figure.layout.title.text.replace("</i><br><i>", " ")
        assert ("copy the planners" in foot) == any("formalizer" in name for name in by_name)
    check(view, by_name, table, weights)


@quick
@given(made_up_runs(STRATEGIES), some.booleans(), frames)
def test_the_failed_runs_of_strategies(made, every_task, frame):
    kinds = [None if solved else "AB"[failed % 2] for _, _, solved, _, failed in made]
    rows = [[episode_rows(*each)[0] | {"failure": kind}] for each, kind in zip(made, kinds, strict=True)]
    results = episodes.only_set(*rows)
    view = failures_view(PlayChoice(results, results.variants, not every_task).select(results.variants), "kind", frame)
    if not view.parts:
        assert view.headline.startswith("Nothing failed")
        return
    by_name, table = downloads(view, lambda own: own.variant_name)
    runs = pd.concat(by_name.values())
    assert {row["Kind of failure"]: int(row["Failed"]) for row in table} == runs["failure"].value_counts().to_dict()
    assert view.headline.startswith(f"{(~runs[SOLVED]).sum()} of {len(runs)} ")
