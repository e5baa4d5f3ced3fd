"""Clicking out a node's alternatives, each as a plan that starts from where the one before it will have failed."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from htp_core.commitment.hypertree.replies import write_ways
from htp_core.commitment.hypertree.supposing import if_wrong, is_guess
from htp_core.commitment.hypertree.tree import MOST_WAYS, Alternative, Node
from htp_core.commitment.menu import plan_menu
from htp_core.commitment.situation import Situation, assumed_by
from htp_core.commitment.world import Step
from htp_core.runs import Menu

OR_ELSE = "Or else, if the last guess is wrong…"
LATER = "Leave the rest for later"
NO_WAY = "No way is left"

_HINT = "Pick actions in order. After a guess, “Or else” starts an alternative from there, which costs no call."


def ways_menu(now: Situation, node: Node) -> Callable[[], Menu[str]] | None:
    if now.briefing.choices is None:
        return None
    clicks = _Clicks(replace(now, commitment="free"), node)
    hint = " ".join(filter(None, [_HINT, now.briefing.choices_hint]))
    return lambda: Menu(hint, clicks.options, clicks.reply, targets=clicks.targets)


class _Way:
    """One alternative, which is clicked out like any plan."""

    def __init__(self, now: Situation) -> None:
        menu = plan_menu(now, lambda actions: "\n".join(action.text for action in actions))
        assert menu
        self.now, self.menu = now, menu()

    def steps(self, picks: Sequence[str]) -> list[Step]:
        return self.now.trace([self.now.briefing.read(line) for line in self.menu.reply(picks).splitlines()])

    def instead(self, picks: Sequence[str]) -> Situation | None:
        steps, known = self.steps(picks), self.now.knowledge
        guesses = [index for index, step in enumerate(steps) if is_guess(step, known)]
        supposed = if_wrong(known, steps, guesses[-1]) if guesses else None
        return replace(self.now, knowledge=supposed) if supposed else None


class _Clicks:
    def __init__(self, now: Situation, node: Node) -> None:
        self._now, self._node = now, node
        self._ways: dict[tuple[str, ...], _Way] = {}

    def options(self, picks: Sequence[str]) -> list[str]:
        if picks and picks[-1] in (LATER, NO_WAY):
            return []
        way, own = (ways := self._split(picks))[-1]
        actions = list(way.menu.options(own))
        if not own:
            return actions + [NO_WAY] * (not picks and self._node.parent is not None)
        has_room = len(ways) < MOST_WAYS and way.instead(own) is not None
        may_defer = bool(actions) and self._node.parent is None
        return [OR_ELSE] * has_room + [LATER] * may_defer + actions

    def targets(self, picks: Sequence[str]) -> dict[str, str]:
        if not self.options(picks):
            return {}
        way, own = self._split(picks)[-1]
        return dict(way.menu.targets(own))

    def reply(self, picks: Sequence[str]) -> str:
        ways = []
        for way, own in self._split([pick for pick in picks if pick not in (LATER, NO_WAY)]):
            if steps := way.steps(own):
                guess = [fact.text for fact in assumed_by(steps, way.now.knowledge)][-1:]
                ways.append(Alternative("".join(guess), [Node("", [step.action for step in steps])]))
        if LATER in picks:
            ways = [Alternative("", [Node("The first part", ways=ways), Node("The rest")])]
        return write_ways(ways)

    def _split(self, picks: Sequence[str]) -> list[tuple[_Way, list[str]]]:
        """Each alternative so far, with its own picks."""
        if () not in self._ways:
            self._ways[()] = _Way(self._now)
        ways: list[tuple[_Way, list[str]]] = [(self._ways[()], [])]
        for count, pick in enumerate(picks, 1):
            way, own = ways[-1]
            if pick != OR_ELSE:
                own.append(pick)
                continue
            if (key := tuple(picks[:count])) not in self._ways:
                self._ways[key] = _Way(way.instead(own) or way.now)
            ways.append((self._ways[key], []))
        return ways
