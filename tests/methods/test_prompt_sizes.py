"""Prompts stay bounded however large the outline is, and keep what their question is about."""

import json

from hypothesis import given
from hypothesis import strategies as st

from htp_core.domains.custom import custom_task
from htp_core.methods.htp.excerpts import WORK_CHARACTERS, latest, upper_levels
from tests.methods.support import QUICK, Scripted, branches, run_task

PADDING = "x" * 60
YEAR = "\n".join(
    [
        "[Plan] -> " + "".join(f"[Month {m} {PADDING}]" for m in range(12)),
        "[Month {{M}}] -> " + "".join(f"[Day {d} of {{{{M}}}}]" for d in range(8)),
        "[Day {{D}}] -> " + "".join(f"[Hour {h} of {{{{D}}}}]" for h in range(10)),
        "[Hour {{H}}] -> [work]",
        "[Hour {{H}}] -> [rest]",
    ]
)
SOLVED = json.dumps({"steps": {"1": ["do it"]}, "result": "done"})
RATED = json.dumps({"ratings": [{"candidate": 1, "score": 1}]})


def test_a_thousand_leaves_fit_into_every_kind_of_prompt():
    script = Scripted(
        select="3", expand=branches(["work"], ["rest"]), prune=RATED, decide="1", solve=SOLVED, plan="Go."
    )
    run = run_task(custom_task("Plan a year.", YEAR), script, depth=115)
    sizes = {kind: max(len(q.prompt) for q in run.questions if q.kind == kind) for kind in script.replies}
    assert sizes.pop("plan") < WORK_CHARACTERS + 2_000 and max(sizes.values()) < 20_000
    for asked in (each for each in run.questions if each.kind == "expand"):
        leaf = asked.title.removeprefix("How can ").removesuffix(" be divided?")
        assert leaf in asked.prompt.partition("We are outlining")[0]
    assert "left out" in run.questions[-1].prompt and "[Month 11 " in run.questions[-1].prompt


@QUICK
@given(st.lists(st.text(" ab", max_size=60), max_size=60), st.integers(200, 2_000))
def test_an_excerpt_keeps_its_bound_and_its_order_and_counts_what_is_missing(lines, most):
    for shown in (latest(lines, most), upper_levels(lines, most)):
        kept, rest = [line for line in shown if not line.startswith("(")], iter(lines)
        assert len("\n".join(shown)) <= most + 40 and all(line in rest for line in kept)
        assert len(kept) + sum(int(line[1:].split()[0]) for line in shown if line.startswith("(")) == len(lines)


def test_a_subtask_and_the_plan_see_the_alternatives_that_were_chosen_elsewhere():
    rules = "[Plan] -> [Venue][Food]\n[Venue] -> [book a hall]\n[Venue] -> [hire a tent][mow]\n[Food] -> [cook]"
    script = Scripted(expand=branches(["hire a tent", "mow"]), solve=SOLVED, plan="Go.")
    *_, food, plan = run_task(custom_task("Plan a party.", rules), script).questions
    assert "[Food]" in food.title and "[hire a tent][mow]" in food.prompt
    assert "[hire a tent]\n      do it\n    [mow]\n    done" in plan.prompt
