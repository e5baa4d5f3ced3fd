"""The exported player in Firefox."""

from xml.etree import ElementTree

import pytest
from marionette_driver import By, Wait
from marionette_driver.keys import Keys
from PIL import Image

from htp_core.views.export import export_html
from tests.browser import firefox
from tests.views.support import sample

NOTE_ERRORS = """
    window.errors = [];
    for (const type of ["error", "unhandledrejection", "securitypolicyviolation"]) {
        addEventListener(type, (event) => errors.push(String(event.message ?? event.reason ?? event.blockedURI)));
    }
"""


class Export:
    def __init__(self, browser, folder):
        self.browser, self.folder = browser, folder

    def open(self, *names, step):
        self.path = self.folder / f"{names[0].replace('/', '-')}.html"
        self.path.write_text(export_html([sample(name) for name in names]), encoding="utf-8")
        self.go_to(step)
        self.run(NOTE_ERRORS)

    def go_to(self, step):
        self.browser.navigate(f"{self.path.as_uri()}#step={step}")
        self.until(lambda: self.step == step)

    def run(self, script):
        return self.browser.execute_script(script, sandbox=None)

    def until(self, condition):
        Wait(self.browser, timeout=30).until(lambda _: condition())

    def find(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def texts(self, selector):
        return self.run(f"return [...document.querySelectorAll('{selector}')].map((each) => each.textContent)")

    def press(self, key):
        self.browser.actions.sequence("key", "keyboard").send_keys(key).perform()

    def save(self, suffix):
        path = self.folder / f"htp-step-{self.step}.{suffix}"
        self.find(".menu > button").click()
        self.browser.find_element(By.XPATH, f"//button[contains(., 'as {suffix.upper()}')]").click()
        self.until(lambda: path.exists() and path.stat().st_size and not list(self.folder.glob("*.part")))
        return path

    @property
    def step(self):
        return int(self.find(".player").get_attribute("data-step"))


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    folder = tmp_path_factory.mktemp("firefox")
    with firefox(folder) as browser:
        browser.set_window_rect(width=1366, height=850)
        yield Export(browser, folder)


@pytest.fixture
def player(running):
    yield running
    assert running.run("return window.errors") == []
    assert running.run("return performance.getEntriesByType('resource').length") == 0


def test_a_hypertree_steps_to_its_plan_beside_its_fork(player):
    player.open("hypertree/rules-blocks", "hypertree/rules-blocks-fork", step=0)
    player.find("[aria-label='Go to where they part']").click()
    assert player.step == 1
    assert "red on top of yellow" in player.texts(".node > title")
    player.press(Keys.ARROW_RIGHT)
    assert player.step == 2
    player.press(Keys.END)
    assert player.texts(".outcome b") == ["✓ Solved", "✕ Failed"]
    player.until(lambda: player.browser.get_url().endswith(f"#step={player.step}"))
    player.go_to(3)


def test_an_episode_steps_and_saves_as_png(player):
    player.open("episodes/claude-household-1-aggressive-planner", step=8)
    player.find("[aria-label='Step forward']").click()
    assert player.step == 9
    assert player.find(".walker").rect["width"] > 10
    with Image.open(player.save("png")) as image:
        assert (11, 102, 176) in {colour for _, colour in image.convert("RGB").getcolors(10**6)}  # the agent's room


def test_a_tree_saves_as_svg(player):
    player.open("hypertree/rules-trip-width-2", step=10)
    lines = [text.text for text in ElementTree.parse(player.save("svg")).iterfind(".//{*}text")]
    assert {"Milan", "Answered by: rule-based"} <= set(lines)
    assert player.texts(".caption")[0] in " ".join(lines)
