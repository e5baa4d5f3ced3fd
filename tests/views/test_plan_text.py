"""A plan as formatted text, as differences, and as a Markdown file."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from htp_core.domains.custom import custom_task
from htp_core.errors import InputError
from htp_core.locations import SAMPLES
from htp_core.runs import load_run
from htp_core.runs.events.planning import PlanWritten
from htp_core.runs.events.repairs import Amended
from htp_core.views.hypertree.outline import final_outline
from htp_core.views.names import download_name, query_words
from htp_core.views.payload import player_data
from htp_core.views.plan_differences import compared_lines, differences_text, plan_differences
from htp_core.views.plan_markdown import plan_markdown
from htp_core.views.plan_text import formatted, plan_lines
from tests.amended import WISH, amended, node_of, original_and_amendment, planned, respond
from tests.fake_server import FakeServer

SIGNS = [
    "`",
    "``",
    "```",
    "\\",
    "\n",
    "\n\n",
    "  ",
    "\t",
    "- ",
    "1. ",
    "> ",
    "# ",
    "*",
    "**",
    "~~",
    "|",
    "|-|",
    "a",
    "!",
]
LIVE = ["<img src=x>", "![a](b)", "[a](b)", "[a]: b", "[a]", "<http://a.b>", "http://a.b", "www.a.b", "a@b.c"]
hostile = st.lists(st.sampled_from(SIGNS + LIVE), min_size=1, max_size=14).map("".join)


@pytest.mark.parametrize(
    "line",
    ["$145 * 2 = $290", "2*3 + 4*5", "<b>x</b> &amp;", "![a](http://a.b/c.png) [a](b)", "snake_case_name", "[a]: b"],
)
def test_sums_links_and_html_stay_as_they_were_written(line):
    assert [each.text for each in plan_lines(f"{line}\nThe next line.")] == [line, "The next line."]


def test_structure_is_read_with_the_numbers_as_written():
    plan = "Week one\n1. **Fix** it\n   - now\n7. Ship\n\n| a | b |\n|---|---|\n| 1 | 2 |"
    assert [part.kind for part in formatted(plan)] == ["heading", "list", "table"]
    assert formatted(f"```markdown\n{plan}\n```") == formatted(plan)
    assert [(line.marker, line.depth, line.text) for line in plan_lines(plan)[1:4]] == [
        ("1.", 1, "Fix it"),
        ("•", 2, "now"),
        ("7.", 1, "Ship"),
    ]


@pytest.mark.parametrize(
    "plan", ["| a |\n|---|\n| 1 | kept |", ">" * 200 + " kept", "*a " * 900 + "kept" + " a*" * 900]
)
def test_no_word_is_lost_where_markdown_would_drop_it(plan):
    assert "kept" in plan_lines(plan)[-1].text


def test_lines_are_paired_and_compared_by_word():
    pairs = compared_lines(
        "1. Drop this\n2. Sell it at $145 each\n3. Rest", "1. Sell it at $179 each\n2. Rest\n3. Party"
    )
    marked = [
        [side and [text for differs, text in side.pieces if differs] for side in (p.before, p.after)] for p in pairs
    ]
    assert marked == [[["Drop this"], None], [["$145"], ["$179"]], [[], []], [None, ["Party"]]]


@given(hostile, hostile)
@settings(max_examples=60, deadline=None)
def test_the_differences_hold_both_plans_whole(before, after):
    pairs = compared_lines(before, after)
    for plan, sides in ((before, [p.before for p in pairs]), (after, [p.after for p in pairs])):
        held = ["".join(text for _, text in side.pieces) for side in sides if side]
        assert held == [line.text for line in plan_lines(plan)]


def test_an_amendment_is_compared_with_the_plan_just_before_it():
    original, first = original_and_amendment()
    with FakeServer(respond) as server:
        second = amended(server, first, node_of(first, "Pricing"), "Price it at $199")
    differences = plan_differences(second)
    assert plan_differences(original) is None
    assert (differences.calls_again, differences.calls_at_first) == (len(server.requests), original.api_calls)
    assert "[-$179-]" in differences_text(differences) and "{+$199+}" in differences_text(differences)
    assert "1. Price it at \\$179\n2. Price it at \\$199" in plan_markdown(second)
    panes = player_data([first, second])["panes"]
    assert [pane["title"].split(":")[0] for pane in panes] == ["Earlier", "Amended"]
    assert set(panes[1]["amendable"]) == {line.node for line in final_outline(second)}


def test_the_checklist_has_only_the_final_steps():
    checklist = plan_markdown(original_and_amendment()[1]).split("## Checklist")[1]
    pricing = checklist.split("### Venue")[0]
    assert "### Pricing\n\n- set the price\n  - [ ] Charge \\$179 a seat\n" in pricing and "145" not in pricing


def test_a_method_with_no_outline_is_amended_whole_and_lists_its_plans_items():
    with FakeServer(respond) as server:
        run = planned(server, "cot")
    assert player_data([run])["panes"][0]["amendable"] == [0]
    assert "### Venue\n\n- [ ] Book the old dairy for both days.\n  - [ ] Ask for the key" in plan_markdown(run)
    with pytest.raises(InputError, match="no finished plan"):
        plan_markdown(replace(run, events=run.events[:-1]))


@given(hostile)
@settings(max_examples=150, deadline=None)
def test_nothing_in_the_file_is_a_link_an_image_or_html(text):
    run = original_and_amendment()[1]
    changes = {PlanWritten: {"text": text}, Amended: {"say": text}}
    events = tuple(event.model_copy(update=changes.get(type(event))) for event in run.events)
    header = run.header.model_copy(update={"task": run.header.task.model_copy(update={"query": text})})
    blocks = MarkdownIt().enable("table").parse(plan_markdown(replace(run, header=header, events=events)))
    tokens = [*blocks, *(child for block in blocks for child in block.children or [])]
    assert not {token.type for token in tokens} & {"link_open", "image", "html_inline", "html_block"}
    assert not [t.content for t in tokens if t.type == "text" and any(bare in t.content for bare in LIVE[-3:])]


def test_only_a_users_own_problem_is_named_by_its_words():
    run, trip = original_and_amendment()[1], load_run(SAMPLES / "plans" / "rules-trip-width-1.jsonl.gz")
    assert run.header.parent.wish == WISH
    assert download_name(run, ".md") == f"plan-the-launch-of-our-weekend-pottery-htp-amended-{run.header.id[:10]}.md"
    assert download_name(trip, ".jsonl") == trip.header.file_name
    assert query_words(custom_task("旅" * 99), 20) == "旅" * 19 + "…"
