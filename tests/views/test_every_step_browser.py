"""Every shipped run is stepped from end to end, and its pictures are checked at each step."""

import json

import pytest

from htp_core.lessons.lesson import find_lessons
from htp_core.lessons.samples import examples
from htp_core.locations import SAMPLES
from htp_core.runs.reading import find_runs, load_run
from tests.browser import visiting
from tests.views.inspection import LOW_STAGE, PHONE, PROJECTOR, mount, payload, prepare

BESIDE_A_LESSON = {"width": 920, "height": 640}

pytestmark = pytest.mark.usefixtures("runs")


def every_sample():
    return [(str(path.relative_to(SAMPLES)), [load_run(path)], {}) for path in find_runs(SAMPLES)]


def gallery(kinds=("plan", "play")):
    return [(example.title, example.runs, {}) for kind in kinds for example in examples(kind)]


def gallery_beyond_the_samples():
    return [(title, runs, host) for title, runs, host in gallery() if len(runs) > 1 or "sample/" not in runs[0]]


def lesson_pages():
    """Pages with the same runs and the same room are stepped once."""
    lessons, problems = find_lessons(None)
    assert not problems
    pages = {
        (lesson.runs_of(index), bool(page.panel)): f"{name}, page {index + 1}"
        for name, lesson in lessons.items()
        for index, page in enumerate(lesson.page)
    }
    return [(name, runs, {"side": side}) for (runs, side), name in pages.items()]


@pytest.mark.parametrize(
    ("shown", "size", "style"),
    [
        pytest.param(every_sample, PROJECTOR, "", id="samples"),
        pytest.param(gallery_beyond_the_samples, PROJECTOR, "", id="galleries"),
        pytest.param(lesson_pages, BESIDE_A_LESSON, "", id="lessons"),
        pytest.param(gallery, PHONE, "", id="phone"),
        pytest.param(lambda: gallery(["plan"]), PHONE, LOW_STAGE, id="low stage"),
    ],
)
def test_every_step_is_drawn_right(browser, shown, size, style):
    report = []
    with visiting(browser, has_touch=size["width"] == PHONE["width"]) as tab:
        prepare(tab, size, style)
        cases = shown()
        for name, runs, host in cases:
            data = payload(*runs)
            found = tab.evaluate("([json, host]) => inspectRuns(json, host)", [data, host])
            assert found["stepped"] == len(json.loads(data)["clocks"][0]["ticks"])
            report += [f"{name}, steps {steps}: {fault}" for fault, steps in found["faults"].items()]
    assert cases
    assert not report, "\n".join(report)


TRIP, COIN = "sample/plans/claude-trip-2", "sample/episodes/claude-coin-4-aggressive-planner"


@pytest.mark.parametrize(
    ("run", "parts", "damage", "fault"),
    [
        (TRIP, ".branch", "part.remove()", "no link"),
        (TRIP, ".stem", "part.setAttribute('d', 'M-50,-50h9')", "no link"),
        (TRIP, ".bracket", "part.style.stroke = 'none'", "no link"),
        ("sample/plans/claude-trip-1-cot", ".stem", "part.removeAttribute('d')", "no link"),
        (TRIP, ".tree-view .tree > g", "part.setAttribute('transform', 'translate(-900)')", "out of view"),
        (TRIP, ".tree-view .legend", "part.style.top = 0", "out of view"),
        (TRIP, ".node.current", "part.remove()", "out of view"),
        (TRIP, ".tree-view .node", "part.setAttribute('transform', 'translate(9)')", "overlap"),
        (COIN, ".side svg text", "['x', 'y'].forEach((name) => part.setAttribute(name, 50))", "overlap"),
        (COIN, ".field *", "part.style.cssText = 'position: fixed; inset: 200px'", "overlap"),
    ],
)
def test_the_inspection_sees_a_damaged_picture(tab, run, parts, damage, fault):
    prepare(tab)
    mount(tab, run, step=5)
    assert tab.evaluate("faultsNow()") == []
    tab.locator(parts).evaluate_all(f"(parts) => parts.forEach((part) => {damage})")
    assert fault in {found.partition(":")[0] for found in tab.evaluate("faultsNow()")}


def test_a_path_that_cannot_be_drawn_is_a_console_error_and_fails(browser):
    with pytest.raises(AssertionError, match="NaN"), visiting(browser) as tab:
        prepare(tab)
        mount(tab, TRIP, step=5)
        with tab.expect_console_message():
            tab.locator(".stem").first.evaluate("(path) => path.setAttribute('d', 'MNaN,0')")
