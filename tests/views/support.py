"""Runs for the tests of what is drawn."""

from htp_core.domains.custom import custom_task
from htp_core.locations import SAMPLES
from htp_core.runs.reading import load_run
from tests.methods.support import branches, run_task, toy_answerer

HOSTILE = '</script><img src=x onerror="window.hacked=1"> **b** $1 * 2 = $2 ![](http://127.0.0.1:9/x) =SUM(A1) :red(x)'


def sample(name):
    return load_run(SAMPLES / f"{name}.jsonl.gz")


def hostile_run():
    """Markup in the query, the labels, the reasons and the plan."""
    task = custom_task(HOSTILE, "[Plan] -> {{one node for each part}}", [])
    solve = f'{{"steps": {{"1": [{_quoted(HOSTILE)}]}}, "result": {_quoted(HOSTILE)}}}'
    decide = f'{{"choice": 1, "why": {_quoted(HOSTILE)}}}'
    return run_task(task, toy_answerer(expand=branches([HOSTILE], ["other"]), solve=solve, decide=decide, plan=HOSTILE))


def two_way_choices(count):
    """A hypertree with 2 ** count hyperchains."""
    rules = (
        "[Plan] -> "
        + "".join(f"[Choice {n}]" for n in range(count))
        + "\n[Choice {{N}}] -> [left]\n[Choice {{N}}] -> [right]"
    )
    answerer = toy_answerer(expand=branches(["left"], ["right"]))
    return run_task(custom_task("Choose.", rules, []), answerer, pruning="width", without="selection")


def _quoted(text):
    return '"' + text.replace('"', '\\"') + '"'
