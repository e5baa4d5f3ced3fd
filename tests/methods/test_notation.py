from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from htp_core import limits
from htp_core.methods.htp.notation import NotationError, parse_library
from tests.methods.support import QUICK

# For each library of the paper: labels from its outline in Appendix E.2, divisible and then leaves.
OUTLINES = {
    "travel": (
        "Plan; Transportation; Transportation from Fort Lauderdale to City 1 in Georgia; Self-driving; Taxi; Flight; "
        "Accommodation; Accommodation for City 1 in Georgia; Attraction; Dining; Dining for City 3 in Georgia",
        "transportation availability; transportation preference; transportation cost; minimum stay; house rule; "
        "room type; accommodation cost; Attraction for City 2 in Georgia; cuisine; dining cost",
    ),
    "blocksworld": (
        "Plan; Blue block on the table; Orange block on top of Blue block",
        "to get the blue block clear; to get the blue block on the table; to get hand empty; "
        "to get the orange block on top of the blue block",
    ),
    "mystery": (
        "Plan; Planet object b; Object d Craves Object b",
        "to get Province object b becomes True; to get Planet object b becomes True; to get Harmony becomes True; "
        "to get object d craves object b; to get object d Crave object b",
    ),
    "trip": ("Plan; Cities with determine dates; Cities with undetermine dates; Valencia", "from day 1 to day 3"),
}
ENTRIES = {"travel": (11, 11, 10), "blocksworld": (3, 3, 4), "mystery": (3, 3, 4), "trip": (4, 4, 1)}


@pytest.mark.parametrize("name", OUTLINES)
def test_the_papers_libraries_divide_what_the_paper_divides(shared_data, name):
    library = parse_library((shared_data / "rule_libraries" / f"{name}.txt").read_text(encoding="utf-8"))
    divisible, leaves = (labels.split("; ") for labels in OUTLINES[name])

    assert (len(library.rules), len(library.divisible), len(library.leaves)) == ENTRIES[name]
    assert [label for label in divisible + leaves if library.is_divisible(label)] == divisible
    assert all(library.is_divisible(entry.pattern.text) for entry in library.divisible)
    assert not any(library.is_divisible(entry.pattern.text) for entry in library.leaves)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("[Food] [Soup]", "expected ->"),
        ("[Food] -> [Soup", "no partner"),
        ("[Food] -> {{[Soup]", "to close it"),
        ("[Food] ->", "nothing follows"),
        ("[Food] -> [ ]", "empty"),
        ("Food -> [Soup]", "starts with one node"),
        ("[Food] -> [Soup] and bread", "outside any"),
        ("[Food] -> [{{Dish]", "not closed"),
        (f"[Food] -> [{'x' * (limits.LABEL_CHARACTERS + 1)}]", "limit"),
    ],
    ids=lambda value: value[:24],
)
def test_an_error_names_the_line(line, cause):
    with pytest.raises(NotationError, match=rf"menu.txt, line 3: .*{cause}"):
        parse_library(f"Rules:\n[Plan] -> [Food]\n{line}", "menu.txt")


def test_a_library_needs_a_rule():
    with pytest.raises(NotationError, match="no rule"):
        parse_library("Leaf Nodes:\n[Soup]")


@pytest.mark.parametrize("text", ["1. [Plan] → [Learn C#] [Rest] # why", "**Rules:**\r\n- [Plan] => [Learn C#][Rest];"])
def test_rules_are_read_as_people_type_them(text):
    assert parse_library(text).rules[0].fixed_children("plan") == ("Learn C#", "Rest")


def test_the_most_specific_pattern_wins_and_declared_leaves_stay_leaves():
    library = parse_library("[Plan] -> {{[{{City}}]}}\n[{{City}}] -> [day {{n}}]\nLeaf Nodes:\n[day {{n}}]")

    assert [rule.line for rule in library.rules_for("PLAN")] == [1]
    assert [rule.line for rule in library.rules_for("São Paulo")] == [2]
    assert not library.is_divisible("day 3")


def test_children_are_fixed_only_where_the_start_fills_every_placeholder():
    known, unknown, indefinite = parse_library(
        "[go from A to B] -> [leave A][reach B]\n[eat] -> [cook {{Dish}}]\n[shop] -> {{[buy {{Item}}]}}"
    ).rules

    assert known.fixed_children("Go from New York to Rome") == ("leave New York", "reach Rome")
    assert unknown.fixed_children("eat") is None
    assert unknown.allows(["cook soup"]) and not unknown.allows(["cook soup", "cook rice"])
    assert indefinite.allows([]) and indefinite.allows(["buy eggs", "buy tea"]) and not indefinite.allows(["steal"])


PIECES = ["[", "]", "{{", "}}", "{", "->", "#", "\n", " ", "A", "Plan", "[Plan] -> ", "[x]", "Leaf Nodes:", ";", "("]


@QUICK
@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=25).map("".join), st.text())
def test_any_text_is_a_library_or_a_notation_error(text, label):
    with suppress(NotationError):
        library = parse_library(text)
        assert all(rule in library.rules for rule in library.rules_for(label))
