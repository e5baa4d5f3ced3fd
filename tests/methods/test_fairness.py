"""No method is told what another is not, and none is given less room than its task needs."""

import json
import re

import pytest

from htp_core.domains import DOMAINS
from htp_core.domains.custom import custom_task
from htp_core.methods.settings import every_variant
from htp_core.runs.events.planning import Expanded
from tests.methods.searching import two_ways
from tests.methods.support import Scripted, generated, run_task
from tests.methods.test_mtp import team
from tests.methods.whole_plans import evo_model, hiar_model

STOCK = "\n".join(["thing | place", *(f"item {number} | shelf {number}" for number in range(3_000))])
OWN = custom_task("Plan a talk.", "[Plan] -> [A][B]\n[A] -> [fetch item 2999]\n[B] -> [rest]", [("stock.csv", STOCK)])
TASKS = {name: generated(name) for name in ("blocksworld", "mystery", "trip", "travel")}
TASKS |= {"travel, 7 days": generated("travel", size=7), "custom": OWN}
each_task = pytest.mark.parametrize("task", TASKS.values(), ids=TASKS)
GIVEN_KNOWLEDGE = [each for each in every_variant() if not each.make_method().two_stage]
"""That ReAct's searches serve the same is among its own tests."""
SCRIPTS = {"rap": two_ways, "lats": two_ways, "hiar-icl": hiar_model, "evoagent": evo_model, "mtp": team}


def prompts_of(task, settings, aids):
    """Rules answer where they can. The rest is one thought, and a plan that does not count."""
    replies = {
        "expand": json.dumps({"branches": [{"step": "Think.", "last": True}]}),
        "solve": '{"result": "Done."}',
        "plan": "None.",
    }
    script = Scripted(**{kind: lambda q, text=text: None if q.by_rules else text for kind, text in replies.items()})
    script = SCRIPTS[settings.method]() if settings.method in SCRIPTS else script
    run_task(task, script, method=settings.method, without=settings.without, aids=aids)
    return script.prompts


def known(prompts):
    found = (re.search(r"\nWHAT IS KNOWN\n(.*?)\n\n", prompt, re.S) for prompt in prompts)
    return {
        line for each in found if each for line in each[1].splitlines() if not line.startswith(("(Only", "thing |"))
    }


@each_task
@pytest.mark.parametrize("aids", [False, True])
def test_all_methods_have_the_same_knowledge_open_to_them(task, aids):
    briefing = DOMAINS[task.domain].briefing(task, aids)
    whole = known([f"\nWHAT IS KNOWN\n{briefing.knowledge()}\n\n"])
    for settings in GIVEN_KNOWLEDGE:
        prompts = prompts_of(task, settings, aids)
        assert prompts and all(f"TASK\n{briefing.query}\n" in prompt for prompt in prompts), settings.label
        if settings.method == "htp" and settings.without in (None, "selection", "decision"):
            assert known(prompts) <= whole, settings.label
            assert known(prompts) == whole or task is OWN, settings.label  # a generated trip passes every city
        else:
            assert known(prompts) == whole, settings.label


@each_task
def test_advice_comes_only_with_the_aids_and_then_to_every_method(task):
    for aids in (False, True):
        advice = [set(re.findall("Advice: .*", "\n".join(prompts_of(task, each, aids)))) for each in GIVEN_KNOWLEDGE]
        assert all(each == advice[0] for each in advice)
        assert bool(advice[0]) == (aids and task is not OWN)


def thinking_on(question):
    return json.dumps({"branches": [{"step": "Go on."}]})


@pytest.mark.parametrize("chosen", [{"method": "tot"}, {"without": "division"}])
def test_a_search_over_thoughts_has_room_that_depends_on_the_size_alone(chosen):
    script = Scripted(expand=thinking_on, solve='{"result": "Done."}', plan="[PLAN][PLAN END]")
    runs = [run_task(generated("blocksworld", number, 5), script, **chosen) for number in (1, 2)]
    assert [len(run.all(Expanded)) for run in runs] == [20, 20]


@pytest.mark.parametrize("name", ["blocksworld", "mystery"])
def test_every_shortest_plan_of_planbench_fits_into_that_room(name, shared_data):
    domain, folder = DOMAINS[name], shared_data / "planbench" / "prompts"
    files = [
        f
        for f in folder.rglob("*.json*")
        if "blocksworld" in str(f.relative_to(folder))
        and ("mystery" in str(f.relative_to(folder))) == (name == "mystery")
    ]
    tasks = [task for file in files for task in domain.benchmark.load(file, None)]
    assert len(tasks) == 600
    assert all(task.hidden["optimal_steps"] <= domain.briefing(task, False).most_steps for task in tasks)


def test_a_chain_of_thought_is_not_told_to_be_brief():
    [prompt] = prompts_of(TASKS["trip"], every_variant()[1], aids=False)[:1]
    assert "step by step" in prompt and not re.search("short|brief|concise", prompt)
