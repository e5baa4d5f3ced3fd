import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as some

from htp_core.analysis.methods import HTP
from htp_core.analysis.shipped import shipped_sets
from htp_core.analysis.strategies import shown_at_first
from htp_core.methods.settings import whole_methods
from htp_core.views.charts.frame import Frame, round_ticks
from htp_core.views.charts.labels import Box, misleads
from htp_core.views.charts.text import Font
from htp_core.views.results import plan_comparisons, plan_spending, play_comparisons, play_prices
from htp_core.views.results.plan_choice import PlanChoice
from htp_core.views.results.play_choice import PlayChoice
from tests.analysis.plans import only_set, row


def shipped(world, **choices):
    results = shipped_sets("play", world)[0]
    return PlayChoice(results, shown_at_first(results), **choices)


@settings(derandomize=True, deadline=None, max_examples=40)
@given(some.text("iW表- <", max_size=80), some.integers(20, 200))
def test_wrapped_text_is_whole_and_fits(text, pixels):
    lines = Font(16).wrap(text, pixels)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert all(Font(16).width(line) <= pixels for line in lines)


def test_ticks_are_round_and_keep_apart():
    assert round_ticks(-0.3, 0.07, 9) == [0, 0.05]
    assert round_ticks(1.9, 4.5, 6) == [2, 2.5, 3, 3.5, 4, 4.5]
    assert list(Font(16).spaced({0: "0", 0.8: "0.8", 0.85: "0.85", 1: "1"}, 200)) == [0, 0.8, 1]


@pytest.mark.parametrize("width", [350, 770, 940])
@pytest.mark.parametrize("world", ["coin", "household"])
def test_each_of_the_papers_points_has_its_label_near_it(world, width):
    choice = shipped(world)
    papers = play_comparisons.papers(choice.results, choice.shown)
    assert papers
    for model, rows in papers.items():
        layout = play_comparisons.trade_off(shipped(world, papers_model=model, frame=Frame(width))).figure.layout
        across = (width - layout.margin.l - layout.margin.r) / (layout.xaxis.range[1] - layout.xaxis.range[0])
        up = (layout.height - layout.margin.t - layout.margin.b) / (layout.yaxis.range[1] - layout.yaxis.range[0])
        assert len(layout.shapes) == sum(1 + (each.name in rows) for each in choice.shown)
        for line, label in zip(layout.shapes, layout.annotations, strict=False):
            if label.text.startswith("<i>"):
                assert math.hypot((line.x1 - line.x0) * across, (line.y1 - line.y0) * up) <= 45, label.text


def test_a_cost_is_written_at_the_foot_of_its_bar_and_not_at_its_whisker():
    view = play_prices.costs(shipped("coin"))
    (values,) = (trace for trace in view.figure.data if trace.type == "scatter")
    assert set(values.x) == {0} and values.text[0].strip() == "3.13"


def test_a_label_misleads_only_beside_another_point():
    points, label = [(0, 0), (60, 0), (62, 2)], Box(60, 25, 40, 16)
    assert [misleads(point, label, points) for point in points] == [True, False, False]


def of_all_methods(width):
    rows = [
        row(task, task < at % 5, {"method": each.method}, api_calls=1 + 4 * at)
        for at, each in enumerate(whole_methods())
        for task in range(4)
    ]
    return PlanChoice(only_set(rows), beam=HTP.beam, papers_model="GPT-4o", frame=Frame(width))


@pytest.mark.parametrize("width", [350, 940])
def test_every_methods_point_has_its_name_on_the_chart_or_in_its_key(width):
    figure = plan_spending.success_against_cost(of_all_methods(width)).figure
    names = [each.text for each in figure.layout.annotations] + [each.name for each in figure.data if each.showlegend]

    assert all(each.label in " ".join(names).replace("</b><br><b>", " ") for each in whole_methods())


def test_the_bars_of_all_methods_line_up_with_the_papers_and_fit_a_projector():
    figure = plan_comparisons.baselines(of_all_methods(940)).figure
    ours, theirs = (each for each in figure.data if each.type == "bar")

    assert len(ours.y) == 10 and theirs.y == ours.y[:8] and theirs.x[4] == 0.125  # RAP, in Table 1
    assert figure.layout.height <= 620
