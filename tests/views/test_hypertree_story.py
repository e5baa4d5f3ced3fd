import json
import re
from dataclasses import replace

import networkx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from htp_core.errors import InputError
from htp_core.runs.events.planning import Expanded, Pruned
from htp_core.views import bundle
from htp_core.views.export import export_html
from htp_core.views.graphs import to_networkx, to_pyvis
from htp_core.views.hypertree.outline import outline_text
from htp_core.views.payload import player_data, story_of
from tests.methods.support import QUICK, generated, run_task
from tests.views.support import HOSTILE, hostile_run, sample, two_way_choices


def live_edges(scene, step):
    """Worked out the slow way: the hyperedges of every hyperchain that is live after a step."""
    chains, edges = {chain["id"]: chain for chain in scene["chains"]}, set()
    for chain in chains.values():
        if chain["born"] <= step and (chain["ended"] is None or chain["ended"] > step):
            while chain["parent"] is not None:
                edges.add(chain["edge"])
                chain = chains[chain["parent"]]
    return edges


@QUICK
@given(st.integers(1, 40), st.integers(1, 4), st.integers(1, 4), st.sampled_from(["width", "probability", "llm"]))
def test_a_hyperedge_is_faded_exactly_while_no_live_hyperchain_holds_it(number, width, branches, pruning):
    story = story_of(run_task(generated("trip", number, 6), width=width, branches=branches, pruning=pruning))
    for step in range(len(story.steps)):
        drawn_live = {
            index
            for index, edge in enumerate(story.scene["edges"])
            if edge["born"] <= step
            and not edge["grown"]
            and not any(fade["since"] <= step < (fade["until"] or len(story.steps)) for fade in edge["fades"])
        }
        assert drawn_live == live_edges(story.scene, step)


@pytest.mark.parametrize("domain", ["blocksworld", "mystery", "trip", "travel"])
def test_every_question_has_a_step_and_they_come_in_order(domain):
    run = run_task(generated(domain))
    numbers = [step.question for step in story_of(run).steps if step.question]
    assert numbers == list(range(1, len(run.questions) + 1))


def test_a_pruning_names_what_was_dropped_and_why():
    step = next(step for step in story_of(sample("hypertree/rules-trip-width-2")).steps if step.show["line"] == "prune")
    assert step.caption.startswith("Of 3 hyperchains, A and B stay (judged the best) and C is pruned: score 0 against")
    assert step.caption.endswith("No city that is left can follow Prague on day 6.")


def test_every_beginning_of_a_run_can_be_shown():
    run = sample("hypertree/rules-trip-width-2")
    whole = [step.caption for step in story_of(run).steps]
    for length in range(len(run.events)):
        *told, last = story_of(replace(run, events=run.events[:length])).steps
        assert [step.caption for step in told] == whole[: len(told)]
        assert last.show["waiting"]


def test_sixty_two_way_choices_are_told_without_listing_their_hyperchains():
    scene = story_of(two_way_choices(60)).scene
    assert len(scene["nodes"]) >= 1 + 60 + 120
    assert len(scene["chains"]) <= 2 + 60 * 4


def test_a_fork_is_marked_where_it_parts_from_its_parent():
    data = player_data([sample("hypertree/rules-blocks"), sample("hypertree/rules-blocks-fork")])
    assert [pane["title"] for pane in data["panes"]] == ["Parent: HTP, width 2", "Fork: HTP, width 2"]
    assert data["parting"]["step"] == 1
    assert "The outcome changes: the parent solves it after 8 calls, the fork fails" in data["parting"]["text"]


def test_runs_that_cannot_stand_together_are_refused():
    plan = sample("hypertree/rules-blocks")
    with pytest.raises(InputError, match="1 to 4 runs"):
        player_data([plan] * 5)
    with pytest.raises(InputError, match="cannot be shown side by side"):
        player_data([plan, sample("episodes/claude-coin-1-aggressive-planner")])


@pytest.mark.parametrize("kind", [Expanded, Pruned])
def test_a_run_that_contradicts_itself_is_called_damaged(kind):
    run = sample("hypertree/rules-trip-width-2")
    at = run.events.index(run.all(kind)[0])
    with pytest.raises(InputError, match=r"rules-trip-width-2\.jsonl\.gz is damaged"):
        story_of(replace(run, events=(*run.events[: at + 1], *run.events[at:])))


def test_the_graphs_hold_the_whole_hypertree_and_mark_the_outline():
    run = sample("hypertree/rules-trip-width-2")
    graph = to_networkx(run)
    assert networkx.is_arborescence(graph)
    leaves = [node["label"] for _, node in graph.nodes(data=True) if node["kind"] == "leaf" and node["chosen"]]
    assert sorted(leaves) == ["day 1 to 4", "day 10 to 12", "day 4 to 6", "day 6 to 7", "day 7 to 10"]
    network = to_pyvis(run)
    assert (len(network.nodes), len(network.edges)) == (len(graph), graph.number_of_edges())
    assert outline_text(run).splitlines()[:4] == [
        "[Plan]",
        "  [Cities with fixed dates]",
        "    [Prague]",
        "      [day 4 to 6]",
    ]


def test_text_in_an_export_cannot_end_its_script():
    page = export_html([hostile_run()])
    assert page.count("</script>") == 2
    assert json.loads(re.search(r'id="runs">(.*?)</script>', page, re.S)[1])["panes"][0]["task"] == HOSTILE


def test_the_player_builds_no_element_from_markup():
    assert not re.search(r"innerHTML|outerHTML|insertAdjacentHTML|^import |^export ", bundle.script(), re.M)
