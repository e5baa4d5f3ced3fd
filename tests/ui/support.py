"""Driving the app: without a browser through AppTest, and with one."""

from playwright.sync_api import expect
from streamlit.testing.v1 import AppTest

from tests.browser import ROOT

SIZES = {
    "phone": {"width": 390, "height": 844},
    "tablet": {"width": 820, "height": 1180},
    "projector": {"width": 1366, "height": 768},
}
_IS_IN_REACH = """(element) => {
  const { left, top, right, bottom } = element.getBoundingClientRect();
  const uppermost = element.getRootNode().elementFromPoint((left + right) / 2, (top + bottom) / 2);
  return left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight && element.contains(uppermost);
}"""
_TOO_WIDE = """() => [...document.querySelectorAll("html, [data-testid=stMain], [data-testid=stMain] :is(div, table)")]
  .filter((each) => each.scrollWidth > each.clientWidth + 1)
  .filter((each) => each === document.documentElement || /auto|scroll/.test(getComputedStyle(each).overflowX))
  .map((each) => each.className)"""


def opened(page, state=None, /, **query):
    app = AppTest.from_file(str(ROOT / "app.py"), default_timeout=120)
    if page != "Home":
        app.switch_page(f"pages/{page}.py")
    app.query_params.update(query)
    for key, value in (state or {}).items():
        app.session_state[key] = value
    return ran(app)


def ran(target):
    """Rerun an app or a widget. No page may end in an exception."""
    app = target.run()
    assert [error.value for error in app.exception] == []
    return app


def labelled(widgets, label):
    return next(widget for widget in widgets if widget.label.startswith(label))


def said(elements):
    """Their text, without what keeps it from being read as Markdown."""
    return " ".join(element.value for element in elements).replace("\\", "").replace("\u2060", "")


def in_address(app, key):
    value = app.query_params[key]
    return value if isinstance(value, list) else [value]


def at_step(tab, step):
    expect(tab.locator(".player")).to_have_attribute("data-step", str(step))


def nodes(scope, selector=""):
    """The labels of the nodes that are drawn."""
    return scope.locator(f".node{selector} > title").all_text_contents()


def settled(tab):
    """Wait until Streamlit has finished running the page."""
    expect(tab.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")
    expect(tab.locator("[data-stale=true], [data-testid=stSkeleton]")).to_have_count(0)


def in_reach(control):
    """It is on the screen without any scrolling, and nothing covers it."""
    return control.evaluate(_IS_IN_REACH)


def scrolling_sideways(tab):
    return tab.evaluate(_TOO_WIDE)
