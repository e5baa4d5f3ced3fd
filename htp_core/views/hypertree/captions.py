"""One plain sentence for each step of a planning run."""

import re

from htp_core.phrases import counted, listed, shortened
from htp_core.runs.events.pictures import BlocksFrame, FactsFrame
from htp_core.runs.events.planning import Decided, Expanded, Pruned, Rating, Selected, Verdict
from htp_core.views.hypertree.growth import Growth

WISH_UNCHECKED = "The checker knows nothing of the wish."
_MOST_TOLD = 130
_CANDIDATES = re.compile(r"\bcandidate \d+\b|\bcandidates \d+(?:(?:,|,? and|,? or) \d+)+\b", re.IGNORECASE)


def quoted(label: str) -> str:
    return f"“{shortened(label, 48)}”"


def because(sentence: str, why: str) -> str:
    why = shortened(why, 150).rstrip(".")
    return f"{sentence}: {why}{'' if why.endswith('…') else '.'}" if why else f"{sentence}."


def rooted(label: str, divides: bool) -> str:
    if divides:
        return f"The whole task starts as one node, {quoted(label)}, which will be divided into parts."
    return "The whole task starts as one node, and the reasoning will follow it step by step."


def selected(growth: Growth, event: Selected) -> str:
    leaf = quoted(growth.nodes[event.node].label)
    return because(f"{_within(growth, event.chain)}{leaf} is picked from {event.among} divisible leaves", event.why)


def expanded(growth: Growth, event: Expanded, divides: bool) -> str:
    """Told before the hyperchain gives way to its branches."""
    leaf, branches = quoted(growth.nodes[event.node].label), event.branches
    if not branches and event.unreadable:
        name = f"{noun(divides).capitalize()} {growth.chains[event.chain].name}"
        return f"{name} ends here. {shortened(event.unreadable, 170)}"
    if not branches:
        stuck = f"no branch fits {leaf}" if divides else "no step can follow"
        return because(
            f"{noun(divides).capitalize()} {growth.chains[event.chain].name} is a dead end, as {stuck}", event.why
        )
    parts = [shortened(child.label, 40 if divides else 170) for child in branches[0].children]
    if not divides:
        if len(branches) == 1:
            path = f" on path {growth.chains[event.chain].name}" if len(growth.live) > 1 else ""
            return f"Next thought{path}: {' '.join(parts)}"
        subject = f"Path {growth.chains[event.chain].name}" if len(growth.live) > 1 else "The reasoning"
        return f"{subject} can go on in {len(branches)} ways, and each makes a path of its own."
    start = f"{_within(growth, event.chain)}{leaf}"
    if len(branches) > 1:
        ways = [" and ".join(child.label for child in branch.children) for branch in branches]
        if all(ways) and sum(map(len, ways)) <= 60:
            return f"{start} gets {len(ways)} alternatives, each with a hyperchain of its own: {', or '.join(ways)}."
        return f"{start} can be divided in {len(branches)} ways, and each makes a hyperchain of its own."
    if not parts:
        return f"{start} has nothing in it for this task."
    if len(parts) == 1:
        return f"{start} gets one branch: {parts[0]}."
    by_rule = branches[0].rule and not event.question  # a pasted outline has neither
    how = "is divided by a fixed rule, with no call," if by_rule else "is divided"
    most = 3 if sum(map(len, parts)) > 70 else 6
    return f"{start} {how} into {len(parts)} parts that must all be done: {listed(parts, most)}."


def pruned(growth: Growth, event: Pruned, divides: bool, from_logprobs: bool) -> str:
    source = "the model's token probabilities" if from_logprobs else "stated confidence"
    how = {"width": "the earliest", "probability": f"the likeliest by {source}", "llm": "judged the best"}
    kept, dropped = (listed(sorted(growth.chains[r.chain].name for r in side)) for side in (event.kept, event.dropped))
    total = len(event.kept) + len(event.dropped)
    sentence = (
        f"Of {total} {noun(divides)}s, {kept} {'stays' if len(event.kept) == 1 else 'stay'} ({how[event.strategy]}) "
        f"and {dropped} {'is' if len(event.dropped) == 1 else 'are'} pruned"
    )
    why = why_pruned(event, event.dropped[0]) if len(event.dropped) == 1 else ""
    return because(sentence, _with_names(growth, why))


def why_pruned(event: Pruned, rating: Rating) -> str:
    if event.strategy == "width":
        return "it was made too late to fit the width"
    if rating.score is None:
        return "it was not picked"
    worst_kept = min((kept.score or 0 for kept in event.kept), default=0)
    digits = next((n for n in range(2, 17) if f"{rating.score:.{n}g}" != f"{worst_kept:.{n}g}"), 2)
    standing = "ties, but came later" if rating.score == worst_kept else f"against {worst_kept:.{digits}g}"
    return f"score {rating.score:.{digits}g} {standing}" + (
        f". {rating.why[:1].upper()}{rating.why[1:]}" if rating.why else ""
    )


def decided(growth: Growth, event: Decided, divides: bool) -> str:
    name = f"{noun(divides).capitalize()} {growth.chains[event.chain].name}"
    if event.among == 1:
        had_rivals = any(chain.fate in ("pruned", "dead end") for chain in growth.chains.values())
        return f"{name} is the only one{' left' * had_rivals}, so it becomes the outline of the plan."
    return because(f"{name} is chosen from {event.among} as the outline of the plan", _with_names(growth, event.why))


def solved(label: str, steps: list[str], result: str) -> str:
    """With the steps, unless only the result is short enough to be told whole. A result is named as one."""
    done = f"{quoted(label)} is worked out in {counted(len(steps), 'step')}"
    told, outcome = ("; ".join(line.rstrip(".") for line in lines) for lines in (steps, result.splitlines()))
    fits = 0 < len(outcome) <= _MOST_TOLD
    if not steps:
        done = f"{quoted(label)} is settled with no step"
    if fits and not 0 < len(told) <= _MOST_TOLD:
        return because(f"{done}. Result", outcome)
    return because(done, told)


def action(number: int, frame: BlocksFrame | FactsFrame) -> str:
    caption = f"Action {number}: {frame.action}"
    return because(f"{caption} is impossible", frame.fault) if frame.fault else f"{caption}."


def failed_check(name: str, detail: str) -> str:
    return f"The check “{name}” fails. {shortened(detail, 200)}"


def verdict(given: Verdict, is_amended: bool = False) -> str:
    opening = {True: "Accepted by the checker.", False: "Rejected by the checker.", None: ""}
    return f"{opening[given.success]} {given.summary}".strip() + f" {WISH_UNCHECKED}" * (
        is_amended and given.success is not None
    )


def _with_names(growth: Growth, why: str) -> str:
    """A prompt numbers the live hyperchains in their order of creation, where the picture has letters."""
    names = {str(number): growth.chains[chain].name for number, chain in enumerate(sorted(growth.live), 1)}

    def named(number: re.Match[str]) -> str:
        return f"{number[0]} ({names[number[0]]})" if number[0] in names else number[0]

    return _CANDIDATES.sub(lambda mention: re.sub(r"\d+", named, mention[0]), why)


def noun(divides: bool) -> str:
    return "hyperchain" if divides else "path"


def _within(growth: Growth, chain: int) -> str:
    return f"In hyperchain {growth.chains[chain].name}, " if len(growth.live) > 1 else ""
