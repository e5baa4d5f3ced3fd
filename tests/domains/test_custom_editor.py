"""Reviewing a rule library, and opening a pasted outline."""

import pytest

from htp_core.errors import InputError
from htp_core.methods.htp.notation import parse_library
from htp_core.methods.htp.review import preview, warnings
from htp_core.methods.pasted import outline_run
from htp_core.runs.events.planning import Decided, Expanded, Rooted
from htp_core.runs.reading import load_run
from htp_core.runs.writing import save_run
from htp_core.views.payload import story_of


def test_warnings_point_to_their_lines():
    library = parse_library(
        "[Plan] -> [pack][rest]\n[pack] -> [list]\n[list] -> [pack]\n[lost] -> [x]\n[rest] -> [y]\n"
        "Divisible Nodes:\n[Plan]; [ghost]\nLeaf Nodes:\n[rest]"
    )
    found = warnings(library)
    assert [warning.line for warning in found] == [2, 4, 5, 7]
    words = ["[pack] -> [list] -> [pack]", "leads to [lost]", "declared a leaf", "[ghost] is declared divisible"]
    assert all(text in warning.text for text, warning in zip(words, found, strict=True))
    assert "[pack] (again: a cycle)" in preview(library)


def test_a_rule_for_one_filling_of_a_placeholder_is_reachable():
    assert warnings(parse_library("[Plan] -> {{[Teach {{Topic}}]}}\n[Teach loops] -> [for][while]")) == []


@pytest.mark.parametrize("name", ["blocksworld", "mystery", "travel", "trip"])
def test_the_papers_libraries_raise_no_alarm(shared_data, name):
    library = parse_library((shared_data / "rule_libraries" / f"{name}.txt").read_text(encoding="utf-8"))
    assert warnings(library) == []
    assert "cycle" not in preview(library)


def test_a_preview_shows_alternatives_and_stays_short():
    library = parse_library("[Plan] -> [walk]\n[Plan] -> {{[ride {{Bus}}]}}")
    assert preview(library) == "[Plan]\n  either:\n    [walk]\n  or:\n    [ride {{Bus}}] (any number)"
    doubling = parse_library("\n".join(f"[n{n}] -> [n{n + 1}][n{n + 1}]" for n in range(60)))
    assert len(preview(doubling).splitlines()) == 201


def divisions(run):
    labels, found = {0: run.last(Rooted).root.label}, {}
    for expanded in run.all(Expanded):
        [branch] = expanded.branches
        labels |= {child.id: child.label for child in branch.children}
        found[labels[expanded.node]] = [child.label for child in branch.children]
    return found


@pytest.mark.parametrize(
    "text",
    [
        "[Plan]\n  [Food]\n    [menu]\n    [shop]\n  [Music]",
        "\ufeffPlan\r\n\tFood\r\n\t\tmenu\r\n\t\tshop\r\n\r\n\tMusic\r\n",
        "```\n- Plan\n  * Food\n    1. menu\n    2. shop\n  * Music\n```",
        "A party:\n\n⬇\n\n1[Plan]\n\n2  [Food]\n\n3    [menu]\n\n4    [shop]\n\n5  [Music]",
        "7  [Plan]\n8    [Food]\n9      [menu]\n10     [shop]\n11   [Music]",
        "Food\n  [menu][shop]\nMusic",
        "1. Food\n1.1 menu\n1.2 shop\n2. Music",
        "# Plan\n## Food\n- menu\n- shop\n## Music",
        "Plan\n├── Food\n│   ├── menu\n│   └── shop\n└── Music",
    ],
)
def test_an_outline_is_read_in_any_common_style(text):
    assert divisions(outline_run(text, "party")) == {"Plan": ["Food", "Music"], "Food": ["menu", "shop"]}


def test_a_pasted_outline_is_a_finished_run_that_can_be_saved(tmp_path):
    run = outline_run("Plan\n  Food\n    menu", "party")
    save_run(run, tmp_path / "run.jsonl")
    assert load_run(tmp_path / "run.jsonl").events == run.events
    assert (run.status, run.header.settings.method, run.api_calls) == ("unchecked", "outline", 0)
    assert run.last(Decided).chain == run.last(Expanded).branches[0].chain


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "at least two lines"),
        ("Plan\n    Food\n  Music", "line 3: its indentation"),
        ("[Plan]\n\n  [Food", "line 3: a square bracket"),
        ("[Plan]\n  []", "line 2: a node is empty"),
        ("\n".join(" " * depth + "part" for depth in range(150)), "line 101: nested deeper"),
    ],
    ids=["empty", "indentation", "bracket", "empty node", "deep"],
)
def test_a_bad_outline_is_refused_with_its_line(text, message):
    with pytest.raises(InputError, match=message):
        outline_run(text, "party")


def test_the_previews_alternatives_are_pasted_as_alternatives():
    rules = "[Plan] -> [go][eat]\n[go] -> [walk]\n[go] -> [bus][pay]\n[bus] -> {{[stop]}}\n[eat] -> [cook]"
    run = outline_run(preview(parse_library(rules)), "preview")
    ways = [[[node.label for node in branch.children] for branch in each.branches] for each in run.all(Expanded)]
    assert ways == [[["go", "eat"]], [["walk"], ["bus", "pay"]], [["stop (any number)"]], [["cook"]]]
    _, choice, stop, cook = run.all(Expanded)
    assert [cook.chain, stop.chain] == [branch.chain for branch in choice.branches]
    assert (run.last(Decided).chain, run.last(Decided).among) == (cook.branches[0].chain, 2)
    assert any("the first is taken" in step.caption for step in story_of(run).steps)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Plan\n  either:\n  or:\n    b", "line 2: this alternative is empty"),
        ("Plan\n  a\n  either:\n    b\n  or:\n    c", "line 3: alternatives cannot stand beside nodes"),
        ("either:\n  a\n  b", "line 1: an alternative must stand under"),
    ],
)
def test_a_misplaced_alternative_is_refused_with_its_line(text, message):
    with pytest.raises(InputError, match=message):
        outline_run(text, "party")
