"""`htp report --format`."""

import re
from pathlib import Path

import pytest

from htp_core.analysis.tables import Table
from htp_core.cli import latex, markdown
from htp_core.cli.latex_text import escaped

FIGURE = r"\d+\.\d+"
AWKWARD = Table(
    "A | b",
    [{"Method": "[x](http://a.b) <b>|*y*", "Success": "5.0% [1.0%, 9.0%]"}, {"Method": "Theirs", "Success": "7.0%"}],
    row_notes=["A note.", ""],
    groups=["Ours", "The paper's"],
).footnoted()


@pytest.mark.parametrize("line", ["plan trip --count 2 --width 1 --width 2", "play coin --count 2"])
def test_each_format_has_the_figures_of_the_text(htp, line):
    assert htp(line).code == 0
    text = htp("report runs").out

    as_markdown, as_latex = (htp(f"report runs --format {name} --csv all.csv").out for name in ("markdown", "latex"))

    for other in (as_markdown, as_latex):
        assert sorted(re.findall(FIGURE, other)) == sorted(re.findall(FIGURE, text)) != []
    captions = [each for each in re.findall(r"\\caption\{.*", as_latex) if "paper" not in each and "Table" not in each]
    assert captions and all("rule-based" in each for each in captions)
    assert as_latex.isascii() and Path("all.csv").exists()
    assert htp("report runs --failures --format latex").out.startswith("% Needs")
    assert htp("report runs --format latex --json").code == 2


def test_markdown_keeps_labels_as_text_with_groups_and_marks():
    assert list(markdown.blocks([AWKWARD, "Run:\n  htp plan trip"])) == [
        r"**A \| b**",
        "| Method | Success |\n| :--- | ---: |\n| **Ours** |  |\n"
        "| `[x](http://a.b)` \\<b>\\|\\*y\\* \\* | 5.0% \\[1.0%, 9.0%\\] |\n| **The paper's** |  |\n| Theirs | 7.0% |",
        r"\* A note.",
        "Run:",
        "```\nhtp plan trip\n```",
    ]


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("&%$#_{}", r"\&\%\$\#\_\{\}"),
        ("~^\\<>|", r"\textasciitilde{}\textasciicircum{}\textbackslash{}\textless{}\textgreater{}\textbar{}"),
        ("[a] --b", "{[}a] -{}-b"),
        ("* [-1.0, 2.0] gpt-4", "{*} [$-$1.0, 2.0] gpt-4"),
        ("† – “é” ≤ 計", r"\dag{} \textendash{} \textquotedblleft{}\'{e}\textquotedblright{} $\leq$ (U+8A08)"),
    ],
)
def test_latex_escapes_everything(text, written):
    assert escaped(text) == written


def test_a_long_table_goes_on_under_its_headings_with_its_note_at_the_end():
    rows = [{"Method": f"m{number}", "n": "1"} for number in range(50)]

    _, first, second = latex.blocks([Table("Long", rows, "The note.", groups=["Ours"] * 50)])

    assert all(r"Method & n \\" in each and "Ours" in each for each in (first, second))
    assert "(continued)" in second and "The note." in second and "The note." not in first
    assert re.findall(r"m\d+", first + second) == [row["Method"] for row in rows]
