import pytest

from tests.ui.support import in_address, labelled, opened, ran

pytestmark = pytest.mark.usefixtures("runs")


def downloads(*names):
    app = opened("Hypertree", run=[f"sample/{name}" for name in names])
    return [button.proto.label.replace("\\", "").replace("\u2060", "") for button in app.get("download_button")]


def test_each_download_has_a_name_of_its_own():
    assert downloads("plans/rules-blocks", "plans/rules-blocks-fork")[1:] == [
        "One HTML file with the free graph",
        "Run file: parent, blocksworld, HTP, width 2",
        "Plan as Markdown: parent, blocksworld, HTP, width 2",
        "Run file: fork of blocksworld, HTP, width 2",
        "Plan as Markdown: fork of blocksworld, HTP, width 2",
    ]
    labels = downloads(*["plans/claude-travel-1", "plans/claude-travel-2"] * 2)
    assert len(set(labels)) == len(labels) == 14


def test_the_graph_is_sent_only_when_asked_for_and_stays_for_the_next_example():
    app = opened("Hypertree")
    assert not app.get("iframe")
    app = ran(labelled(app.button, "Free graph").click())
    app = ran(labelled(app.button, "Blocks").click())
    assert in_address(app, "view") == ["graph"]
    assert "white on the table" in app.get("iframe")[0].proto.srcdoc


def test_an_episode_has_no_graph():
    app = opened("Episodes", view="graph")
    assert not app.get("iframe") and "Free graph" not in [button.label for button in app.button]
