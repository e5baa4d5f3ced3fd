"""Clicking out a plan action by action. The options come from what is known, so they give nothing away."""

from collections import Counter
from collections.abc import Callable, Sequence

from htp_core.commitment.situation import Situation, assumed_by
from htp_core.commitment.world import Action, Choices, Step
from htp_core.runs import Menu

Writer = Callable[[Sequence[Action]], str]

MOST_PICKS = 40

_SAFE = "Pick actions in order, and stop where you want to look around. Only what is known is on offer."
_HINTS = {
    "conservative": _SAFE,
    "guided": _SAFE,
    "threshold": "Pick actions in order, and stop before the plan's chance of holding falls below {threshold:.0%}.",
    "free": "Pick actions in order. Stop before the first guess to be safe, or guess on to save a call.",
    "aggressive": "Pick actions in order, all the way to the goal. A plan that stops short is a failed attempt.",
}


class _Offers:
    """They are kept, since each click asks for those of all its earlier picks again."""

    def __init__(self, now: Situation, choices: Choices) -> None:
        self._now, self._choices = now, choices
        self._made: dict[tuple[str, ...], dict[str, Action]] = {}

    def after(self, picks: Sequence[str]) -> dict[str, Action]:
        if (key := tuple(picks)) not in self._made:
            self._made[key] = _options(self._now, self._choices, self.chosen(picks))
        return self._made[key]

    def chosen(self, picks: Sequence[str]) -> list[Action]:
        return [self.after(picks[:index])[pick] for index, pick in enumerate(picks)]


def plan_menu(now: Situation, write: Writer, note: str = "") -> Callable[[], Menu[str]] | None:
    choices = now.briefing.choices
    if choices is None:
        return None

    offers = _Offers(now, choices)
    hint = _HINTS[now.commitment].format(threshold=now.settings.threshold)
    return lambda: Menu(
        hint=" ".join(filter(None, [hint, now.briefing.choices_hint, note])),
        options=lambda picks: list(offers.after(picks)),
        reply=lambda picks: write(offers.chosen(picks)),
        targets=lambda picks: _targets(now, offers.after(picks), offers.chosen(picks)),
    )


def _options(now: Situation, choices: Choices, actions: list[Action]) -> dict[str, Action]:
    """By label: the known actions first, then the guesses, the likeliest on top."""
    knowledge, steps = now.knowledge, now.trace(actions)
    if len(steps) >= MOST_PICKS or any(step.wins for step in steps):
        return {}
    guessing = bool(assumed_by(steps, knowledge)) or any(step.blind for step in steps)
    ranked = []
    for action in choices(knowledge, steps):
        step = now.trace([*actions, action])[-1]
        holds = knowledge.holds(step.needs) if step.needs else True
        if not now.briefing.trace:  # with no map, what is known cannot be told from a guess
            ranked.append((0.0, action.text, action))
        elif holds and not step.blind:
            ranked.append((2.0, f"{_in_words(step)} ({'if the guesses hold' if guessing else 'known'})", action))
        elif holds is not False and now.may_assume:
            chance = now.stated_chance(step.needs) if step.needs else None
            stated = "" if chance is None else f", {chance:.0%} by the priors"
            ranked.append((chance or 0.0, f"{_in_words(step)} (a guess{stated})", action))
    return {label: action for _, label, action in sorted(ranked, key=lambda option: -option[0])}


def _targets(now: Situation, options: dict[str, Action], actions: list[Action]) -> dict[str, str]:
    """The option that each place on the map stands for. A place that could mean several stands for none."""
    meant = [
        (place, label) for label, action in options.items() for place in _places(now, now.trace([*actions, action])[-1])
    ]
    meanings = Counter(place for place, _ in meant)
    return {place: label for place, label in meant if meanings[place] == 1}


def _places(now: Situation, step: Step) -> Sequence[str]:
    """Where an action leads, or what it handles. An exit that is still unexplored is its room and its direction."""
    if step.places is not None:
        return step.places
    if step.needs and step.needs.direction:
        return (
            [step.after]
            if now.knowledge.has_seen(step.after)
            else [step.after, f"{step.before} {step.needs.direction}"]
        )
    return step.action.names[-1:]


def _in_words(step: Step) -> str:
    if not step.action.text.startswith("("):
        return step.action.text
    if step.needs and step.needs.direction:
        return f"go {step.needs.direction} to {step.after}"
    return f"take the {step.action.names[0]}" if step.action.text.startswith("(take") else step.action.text
