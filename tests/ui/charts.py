"""Reading the pages of results: their charts as a browser has drawn them, and their links."""

from urllib.parse import parse_qs, urlparse

from playwright.sync_api import expect

from htp_core.views.charts.frame import SLACK
from tests.ui.support import settled

_FAULTS = """(chart) => {
  const whole = chart.getBoundingClientRect();
  const lines = [...chart.querySelectorAll("text")].flatMap((text) => {
    const parts = text.querySelectorAll("tspan.line");
    return parts.length ? [...parts] : [text];
  });
  const labels = lines.filter((line) => line.textContent.trim() && !line.closest(".hoverlayer")).map((line) => {
    const { left, right, top, bottom } = line.getBoundingClientRect();
    const leading = Math.min(bottom - top, right - left, 24) / 5;  // a line's box is taller than its letters
    const upright = !line.closest("[transform*='rotate(-90']");
    const [across, up] = upright ? [0, Math.max(leading, 4)] : [leading, 0];
    return { text: line.textContent, left: left + across, right: right - across, top: top + up, bottom: bottom - up };
  });
  const outside = (a) =>
    a.left < whole.left - 1 || a.right > whole.right + 1 || a.top < whole.top || a.bottom > whole.bottom;
  const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  const covered = (a, at) => labels.slice(0, at).filter((b) => overlap(a, b)).map((b) => `${a.text} over ${b.text}`);
  return [
    ...(labels.length ? [] : ["no labels"]),
    ...labels.filter(outside).map((a) => `outside: ${a.text}`),
    ...labels.flatMap(covered),
  ];
}"""
_FITTED = """(slack) => {
  const [chart, replaced] = document.querySelectorAll(".js-plotly-plot");
  if (replaced) return false;
  const spare = chart?.closest(".st-key-plot").clientWidth - chart?.layout?.meta?.width;
  return spare >= 0 && spare <= slack && chart.querySelector(".main-svg")?.clientWidth === chart.clientWidth;
}"""


def linked_runs(page):
    """Under AppTest, the runs that the first link to the player opens."""
    queries = [each.proto.query_string for each in page.get("page_link")]
    queries += [urlparse(each.proto.url).query for each in page.get("link_button")]
    return next(parse_qs(query)["run"] for query in queries if "run=" in query)


def drawn(tab):
    """The page's chart, once it is laid out for the room that it has."""
    tab.wait_for_function(_FITTED, arg=SLACK, timeout=60_000)
    settled(tab)
    tab.evaluate("document.fonts.ready")
    chart = tab.locator(".st-key-plot .js-plotly-plot")
    expect(chart.locator(".infolayer text").first).to_be_attached()
    return chart


def label_faults(chart):
    """The labels that overlap or leave a chart, or a saved picture."""
    return chart.evaluate(_FAULTS)
