"""Strategies and Benchmarks in a browser: at three sizes, by touch, through Back, and saved as pictures."""

import re

import pytest
from playwright.sync_api import expect

from tests.analysis.episodes import MAIN, answered_by, episode, save
from tests.browser import visiting
from tests.ui.charts import drawn, label_faults
from tests.ui.support import SIZES, scrolling_sideways, settled

MODEL = "An-organisation/a-model-with-a-very-long-name-235B-A22B-Instruct-2507 <b>$x$"


@pytest.fixture
def phone(browser):
    with visiting(browser, has_touch=True) as tab:
        resize(tab, "phone")
        yield tab


@pytest.fixture
def own_runs(app_folder):
    runs = [answered_by(episode(problem, strategy), MODEL) for problem in (1, 2, 3) for strategy in MAIN]
    files = save(runs, app_folder / "runs")
    yield
    for file in files:
        file.unlink()


def resize(tab, size):
    tab.set_viewport_size(SIZES[size])


def choose(tab, label, option):
    tab.get_by_role("combobox", name=label).click()
    tab.get_by_role("option", name=option).click()


def assert_fits(tab, sizes):
    for size in sizes:
        resize(tab, size)
        chart = drawn(tab)
        assert (label_faults(chart), scrolling_sideways(tab)) == ([], []), (size, tab.url)
        assert chart.bounding_box()["y"] < SIZES[size]["height"] / 2


def test_each_kind_of_chart_fits_each_screen(app, tab):
    """Each tab starts at the size at which the last one ended, which saves drawing it once more."""
    sizes = ["projector", "tablet", "phone"]
    tab.goto(f"{app}/Strategies?paper=DeepSeek-Flash")
    assert_fits(tab, sizes)
    for name, words in [
        ("Head to head", "first minus second"),
        ("Who wins when", "Noise in the priors"),
        ("Path length", "shortest path"),
        ("Causes of failure", "Assumed"),
        ("Guesses", "Plans that rely"),
    ]:
        sizes.reverse()
        if sizes[0] == "phone":
            choose(tab, "Analysis", name)
        else:
            tab.get_by_role("tab", name=name).click()
        expect(tab.locator(".js-plotly-plot")).to_contain_text([words])
        assert_fits(tab, sizes)
    tab.get_by_role("link", name="Benchmarks").click()
    expect(tab.locator(".js-plotly-plot")).to_contain_text(["o1-preview"])
    assert_fits(tab, sizes[::-1])
    sizes.reverse()
    tab.get_by_role("button", name="See our rule-based results").click()
    expect(tab.locator(".js-plotly-plot")).to_contain_text(["rule-based"])
    for name, words in [("Ablations", "without selection"), ("Pruning", "hyperchains kept")]:
        sizes.reverse()
        tab.get_by_role("radio", name=name).click()
        expect(tab.locator(".js-plotly-plot")).to_contain_text([words])
        assert_fits(tab, sizes)


def test_on_a_phone_a_chart_scrolls_is_tapped_and_comes_back(app, phone, own_runs):
    phone.goto(f"{app}/Strategies?view=Costs")
    drawn(phone)
    choose(phone, "Results", "Your runs: Coin Collector · An-organisation")
    source = phone.locator(".gtitle").first
    expect(source).to_contain_text("Your runs")
    assert_fits(phone, ["phone"])
    assert MODEL.replace(" ", "") in source.text_content().replace(" ", "")

    box, touch = drawn(phone).bounding_box(), phone.context.new_cdp_session(phone)
    for kind, y in [("touchStart", 150), *(("touchMove", y) for y in (120, 90, 60)), ("touchCancel", None)]:
        points = [{"x": 200, "y": box["y"] + y}] if y else []
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    phone.wait_for_function("document.querySelector('[data-testid=stMain]').scrollTop > 0")

    focus = phone.locator(".st-key-focus input")
    cheapest = focus.input_value()
    phone.locator(".barlayer .point").nth(1).tap(force=True)
    expect(focus).not_to_have_value(cheapest)
    settled(phone)
    address, tapped = phone.url, focus.input_value()
    phone.get_by_role("link", name="Watch this episode").tap()
    expect(phone).to_have_url(re.compile(r"/Episodes\?run=mine"))
    expect(phone.locator(".player")).to_be_visible()

    phone.go_back()
    expect(focus).to_have_value(tapped)
    expect(source).to_contain_text("Your runs")
    assert phone.url == address

    choose(phone, "Analysis", "Tables")
    expect(phone.locator(".figures").first).to_be_visible()
    assert scrolling_sideways(phone) == []


def test_a_link_that_is_clicked_as_an_edit_ends_opens_its_runs_and_back_finds_the_edit(app, tab):
    tab.goto(f"{app}/Strategies?view=Costs")
    drawn(tab)
    tab.get_by_label("Cost of a failure").fill("9")
    tab.get_by_role("link", name="Watch this episode").click()
    expect(tab.locator(".player")).to_be_visible()
    settled(tab)
    expect(tab).to_have_url(re.compile(r"/Episodes\?run=play[^&]*(&step=0)?$"))
    tab.go_back()
    expect(tab.get_by_label("Cost of a failure")).to_have_value("9")


def test_a_chart_is_saved_with_its_title_and_who_answered(app, tab, tmp_path):
    tab.goto(f"{app}/Benchmarks?view=Methods")
    width = drawn(tab).bounding_box()["width"]
    expect(tab.locator(".modebar-btn")).to_have_count(0)
    tab.get_by_role("button", name="Save").click()
    for form in ("png", "svg"):
        with tab.expect_download() as download:
            tab.get_by_role("button", name=f"The chart as {form}").click()
        assert download.value.suggested_filename == f"trip-methods-rule-based.{form}"
        download.value.save_as(tmp_path / f"chart.{form}")

    png = (tmp_path / "chart.png").read_bytes()
    assert png.startswith(b"\x89PNG") and int.from_bytes(png[16:20]) > 3 * width
    tab.goto((tmp_path / "chart.svg").as_uri())
    picture = tab.locator("svg").first
    for words in ("Trip Planning: Methods", "With rule-based answers", "Shipped results: rule-based", "Hatched bars"):
        assert words in picture.text_content()
    assert label_faults(picture) == []


def test_a_group_of_failures_opens_a_run_at_its_step_and_back_finds_the_group(app, tab):
    tab.goto(f"{app}/Strategies?view=Failed+runs")
    drawn(tab)
    choose(tab, "Click a bar, or choose a group", "Went round in a loop (1)")
    expect(tab).to_have_url(re.compile("group=Went"))
    settled(tab)
    link = tab.locator(".st-key-watch a")
    step = link.inner_text().split()[-1]

    link.click()

    expect(tab.locator(".player")).to_have_attribute("data-step", step)
    expect(tab.locator(".player")).to_contain_text("in a loop")
    tab.go_back()
    expect(tab.get_by_label("Click a bar, or choose a group")).to_have_value("Went round in a loop (1)")
