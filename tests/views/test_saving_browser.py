"""The current step, saved as SVG and as PNG."""

import re
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageChops, ImageFilter

from htp_core.domains.custom import custom_task
from htp_core.views.payload import player_data
from tests.methods.support import branches, run_task, toy_answerer
from tests.ui.support import at_step
from tests.views.support import HOSTILE, hostile_run, sample

PLAIN = {"svg", "title", "defs", "g", "path", "rect", "circle", "ellipse", "line", "polyline", "polygon", "text"}
PLAIN |= {"clipPath", "linearGradient", "radialGradient", "stop", "pattern", "marker"}
MARGIN = 8


def last_step(run):
    return len(player_data([run])["clocks"][0]["ticks"]) - 1


def save(tab, suffix):
    tab.locator(".menu > button").click()
    with tab.expect_download() as download:
        tab.get_by_role("button", name=f"Save this step as {suffix.upper()}").click()
    step = tab.locator(".player").get_attribute("data-step")
    assert download.value.suggested_filename == f"htp-step-{step}.{suffix}"
    return download.value.path()


def words_of(drawing):
    """Without spaces, since a line may end anywhere."""
    return squeezed("".join(text.text for text in drawing.iterfind(".//{*}text")))


def squeezed(text):
    return re.sub(r"\s", "", text)


def share_that_differs(tab, saved, part, folder):
    """Between a part of the screen and the same part of the saved picture, which may lie a little higher or lower."""
    panes, box = (tab.locator(selector).first.bounding_box() for selector in (".panes", part))
    tab.locator(part).first.screenshot(path=folder / "screen.png", style=".tools { visibility: hidden }")
    blurred = lambda image: image.convert("L").filter(ImageFilter.BoxBlur(2))  # noqa: E731
    screen, picture = blurred(Image.open(folder / "screen.png")), blurred(Image.open(saved).reduce(2))
    left, top = (int(box[axis]) - round(panes[axis]) + MARGIN for axis in "xy")
    crops = (picture.crop((left, y, left + screen.width, y + screen.height)) for y in range(top - 2, top + 3))
    differing = min(sum(ImageChops.difference(screen, crop).histogram()[48:]) for crop in crops)
    return differing / (screen.width * screen.height)


@pytest.mark.parametrize(
    ("name", "step"),
    [
        ("hypertree/rules-trip-width-2", 10),
        ("hypertree/rules-trip-width-2", None),
        ("hypertree/rules-blocks", None),
        ("episodes/claude-coin-1-aggressive-planner", 6),
        ("episodes/claude-household-1-aggressive-planner", 9),
    ],
)
def test_the_saved_step_is_plain_shapes_and_text_that_look_like_the_screen(tab, export, tmp_path, name, step):
    run = sample(name)
    export(run, step=step or last_step(run))
    drawing = ElementTree.parse(save(tab, "svg"))
    assert {element.tag.partition("}")[2] for element in drawing.iter()} <= PLAIN
    assert not re.search(
        r"var\(|calc\(|color\(|NaN|undefined|class=", ElementTree.tostring(drawing.getroot(), "unicode")
    )
    for part in (".pane > header strong", ".who", ".caption"):
        assert squeezed(tab.locator(part).text_content()) in words_of(drawing)
    assert share_that_differs(tab, save(tab, "png"), ".stage", tmp_path) < 0.003


def test_a_picture_saved_in_the_app_has_the_apps_font(tab, app, tmp_path):
    tab.goto(f"{app}/Hypertree?run=sample/hypertree/rules-trip-width-2&step=10")
    at_step(tab, 10)
    tab.wait_for_function("document.fonts.status === 'loaded'")
    assert share_that_differs(tab, save(tab, "png"), ".pane > header", tmp_path) < 0.001
    families = {text.get("font-family") for text in ElementTree.parse(save(tab, "svg")).iterfind(".//{*}text")}
    assert {family.partition(",")[0] for family in families} == {"Arial"}


def test_a_long_plan_is_saved_whole_even_on_a_phone(tab, export):
    plan = "\n".join(f"Line {number} of the plan \x1b" for number in range(80))
    answerer = toy_answerer(expand=branches(["part"]), plan=plan)
    run = run_task(custom_task("Plan.", "[Plan] -> {{one node for each part}}", []), answerer)
    tab.set_viewport_size({"width": 390, "height": 844})
    export(run, step=last_step(run))
    assert re.findall(r"Line(\d+)", words_of(ElementTree.parse(save(tab, "svg")))) == [str(n) for n in range(80)]
    assert Image.open(save(tab, "png")).height > 2 * 80 * 16


def test_markup_stays_text_in_a_saved_picture(tab, export):
    run = hostile_run()
    export(run, step=last_step(run))
    drawing = ElementTree.parse(save(tab, "svg"))
    assert squeezed(HOSTILE.replace("**b**", "b")) in words_of(drawing)  # a plan's emphasis is shown as such
    assert {element.tag.partition("}")[2] for element in drawing.iter()} <= PLAIN
