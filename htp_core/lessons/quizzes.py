"""Predict, then reveal. The options, the right answer and the reason all come from the runs."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Any, get_args

from htp_core.errors import InputError
from htp_core.lessons.moment import Moment
from htp_core.phrases import counted, shortened
from htp_core.runs.events.episodes import AttemptFailed, Cause
from htp_core.views.episodes.captions import CAUSES


@dataclass(frozen=True)
class Quiz:
    ask: str
    options: Sequence[str]
    right: Collection[str]
    because: str
    reveal: int
    """The tick of the player that shows the answer."""


def make_quiz(name: str, now: Moment) -> Quiz:
    board, make = QUIZZES[name]
    if board not in (_ANY, now.data["board"]) or (board != _ANY and now.scene.get("diagram")):
        raise InputError(f"'{name}' cannot be predicted for this kind of run")
    return make(now)


def _solved(now: Moment) -> Quiz:
    solved = [bool(run.success) for run in now.runs]
    reasons = [run.finished.reason if run.finished else "It has not ended." for run in now.runs]
    if len(solved) != 2:
        return Quiz(
            "Will it succeed?", ["Yes", "No"], ["Yes" if solved[now.pane] else "No"], reasons[now.pane], now.end
        )
    first, second = _titles(now)
    options = ["Neither", f"Only {first}", f"Only {second}", "Both"]
    because = f"{first}: {reasons[0]} {second}: {reasons[1]}"
    return Quiz("Which will succeed?", options, [options[solved[0] + 2 * solved[1]]], because, now.end)


def _titles(now: Moment) -> list[str]:
    """Runs go by their titles, since a phone shows one at a time, and has no left or right."""
    titles = [pane["title"] for pane in now.data["panes"]]
    short = [title.partition(" (")[0] for title in titles]
    bare = [title.partition(", ")[0] for title in short]
    numbered = [f"{title} (run {number})" for number, title in enumerate(short, 1)]
    return next(names for names in (bare, short, titles, numbered) if len(set(names)) == len(names))


def _fewest(now: Moment, noun: str, counts: Sequence[int]) -> Quiz:
    titles = _titles(now)
    best = [title for title, count in zip(titles, counts, strict=True) if count == min(counts)]
    because = " ".join(f"{title}: {counted(count, noun)}." for title, count in zip(titles, counts, strict=True))
    return Quiz(
        f"Which ends with fewest {noun}s?", [*titles, "A tie"], best if len(best) == 1 else ["A tie"], because, now.end
    )


def _fewest_calls(now: Moment) -> Quiz:
    return _fewest(now, "call", [run.api_calls or 0 for run in now.runs])


def _fewest_failures(now: Moment) -> Quiz:
    return _fewest(now, "failed attempt", [len(run.all(AttemptFailed)) for run in now.runs])


def _at_step(now: Moment, step: int, ask: str, options: Sequence[str], right: Collection[str]) -> Quiz:
    """A question that one step answers, with its caption as the reason."""
    return Quiz(ask, options, right, now.scene["steps"][step]["caption"], now.tick_of(step))


def _around(number: int) -> list[str]:
    """Four numbers in a row. Where the right one stands among them varies with it."""
    first = max(number - number % 3 - (number > 3), 0)
    return [str(option) for option in range(first, first + 4)]


def _label(now: Moment, node: int) -> str:
    return shortened(next(each["label"] for each in now.scene["nodes"] if each["id"] == node), 60)


def _chain(now: Moment, id: int) -> dict[str, Any]:
    chains: list[dict[str, Any]] = now.scene["chains"]
    return next(chain for chain in chains if chain["id"] == id)


def _live(now: Moment, step: int) -> list[dict[str, Any]]:
    chains = now.scene["chains"]
    live = (chain for chain in chains if chain["born"] <= step and (chain["ended"] is None or chain["ended"] > step))
    return sorted(live, key=lambda chain: (len(chain["name"]), chain["name"]))


def _divisible(now: Moment) -> Quiz:
    unseen = [node for node in now.scene["nodes"] if node["born"] > now.step]
    labels = {node["id"]: node["label"] for node in unseen}
    edge = next((edge for edge in now.scene["edges"] if edge["parent"] in labels and not edge["grown"]), None)
    leaves = [node["label"] for node in unseen if node["kind"] == "leaf"]
    if edge is None or not leaves:
        raise InputError("no divisible node and leaf are still to come in the run")
    right = labels[edge["parent"]]
    rule = re.sub(r"[{}]", "", edge["rule"] or "").replace("->", "→").replace("][", "] [")
    because = f"“{right}” fits the left side of a rule: {rule}"
    options = sorted({right, leaves[0], leaves[-1]})
    return Quiz("Which of these is divisible?", options, [right], because, now.tick_of(edge["born"]))


def _selected(now: Moment) -> Quiz:
    step = now.next_step("select")
    shown, edges = now.scene["steps"][step], []
    chain = link = _chain(now, shown["chain"])
    while link["parent"] is not None:
        edges.append(now.scene["edges"][link["edge"]])
        link = _chain(now, link["parent"])
    ends = {child for edge in edges for child in edge["children"]} - {edge["parent"] for edge in edges}
    options = [
        _label(now, node["id"]) for node in now.scene["nodes"] if node["id"] in ends and node["kind"] == "divisible"
    ]
    within = f" in hyperchain {chain['name']}" if len(_live(now, step)) > 1 else ""
    return _at_step(
        now, step, f"Which leaf is divided next{within}?", list(dict.fromkeys(options)), [_label(now, shown["node"])]
    )


def _branches(now: Moment) -> Quiz:
    step = now.next_step("expand")
    shown = now.scene["steps"][step]
    count = 0 if shown["stuck"] else len(shown["edges"])
    return _at_step(
        now, step, f"How many branches will “{_label(now, shown['node'])}” get?", _around(count), [str(count)]
    )


def _hyperchains(now: Moment) -> Quiz:
    step = now.next_step("expand")
    shown, count = now.scene["steps"][step], len(_live(now, step))
    branches = counted(0 if shown["stuck"] else len(shown["edges"]), "branch", "branches")
    ask = f"“{_label(now, shown['node'])}” is about to get {branches}. How many hyperchains are there then?"
    return _at_step(now, step, ask, _around(count), [str(count)])


def _among_chains(now: Moment, kind: str, ask: str, ends: bool) -> Quiz:
    step = now.next_step(kind)
    noun = "Hyperchain" if now.scene["divides"] else "Path"
    chains = {f"{noun} {chain['name']}": chain["ended"] == step for chain in _live(now, step - 1)}
    return _at_step(now, step, ask, list(chains), [name for name, ended in chains.items() if ended == ends])


def _pruned(now: Moment) -> Quiz:
    return _among_chains(now, "prune", "Which will be pruned?", ends=True)


def _chosen(now: Moment) -> Quiz:
    return _among_chains(now, "decide", "Which will be chosen as the outline?", ends=False)


def _worked_steps(now: Moment) -> Quiz:
    step = now.next_step("guide")
    shown = now.scene["steps"][step]
    count = sum(len(now.scene["edges"][edge]["children"]) for edge in shown.get("edges", ()))
    return _at_step(
        now, step, f"How many steps will “{_label(now, shown['node'])}” take?", _around(count), [str(count)]
    )


def _plan_holds(now: Moment) -> Quiz:
    step = now.next_step("failed", "planned", "formalized", "finished")
    fails = now.scene["steps"][step]["event"] == "failed"
    options = ["It runs to its end", "An action is rejected"]
    ask = f"What happens to the plan of {now.scene['title']}?" if len(now.runs) > 1 else "What happens to this plan?"
    if fails:
        return _at_step(now, step, ask, options, [options[1]])
    return Quiz(ask, options, [options[0]], "Every action was accepted.", now.tick_of(max(step - 1, now.step)))


def _cause(now: Moment) -> Quiz:
    step = now.next_step("failed")
    verdicts = (setback["verdict"] for setback in now.scene["setbacks"] if "verdict" in setback)
    cause = next((verdict["cause"] for verdict in verdicts if verdict["step"] == step), None)
    if cause not in CAUSES:
        raise InputError("the run does not tell why its next attempt fails")
    options = {name: f"{name}: {CAUSES[name]}" for name in (*get_args(Cause), cause)}
    return _at_step(now, step, "The next attempt fails. What is the cause?", list(options.values()), [options[cause]])


_PLANS, _EPISODES, _ANY = "hypertree", "map", ""
"""The board that a question needs."""

QUIZZES: dict[str, tuple[str, Callable[[Moment], Quiz]]] = {
    "solved": (_ANY, _solved),
    "fewest-calls": (_ANY, _fewest_calls),
    "divisible": (_PLANS, _divisible),
    "selected": (_PLANS, _selected),
    "branches": (_PLANS, _branches),
    "hyperchains": (_PLANS, _hyperchains),
    "pruned": (_PLANS, _pruned),
    "chosen": (_PLANS, _chosen),
    "worked-steps": (_PLANS, _worked_steps),
    "fewest-failures": (_EPISODES, _fewest_failures),
    "plan-holds": (_EPISODES, _plan_holds),
    "cause": (_EPISODES, _cause),
}
