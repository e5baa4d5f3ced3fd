"""Rule-based ways: the route that every planner's rules take, and then the one that they would take if it failed."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from htp_core.commitment.hypertree.supposing import if_done, if_it_held, if_wrong, is_guess
from htp_core.commitment.hypertree.tree import MOST_WAYS, Alternative, Node
from htp_core.commitment.knowledge import Knowledge
from htp_core.commitment.situation import Situation, assumed_by
from htp_core.commitment.world import Step
from htp_core.runs.events.episodes import Fact

_LEVELS = 3
"""Sub-tasks, where the object is, and which way leads there."""


@dataclass(frozen=True)
class Stage:
    """A stretch of a route, up to an action that handles an object."""

    known: Knowledge
    """At its start."""
    steps: Sequence[Step]
    chances: Sequence[float]

    @property
    def sought(self) -> Fact | None:
        """Where it guesses that an object is."""
        last = self.steps[-1]
        return last.needs if last.needs and last.needs.kind == "item" and is_guess(last, self.known) else None

    @property
    def label(self) -> str:
        """The same wherever the object is guessed to be, and whatever its number."""
        action = self.steps[-1].action
        text = f"take {action.names[0]}" if action.verb == "take" and action.names else action.text
        return _capital(re.sub(r" \d+\b", "", text))

    @property
    def approach(self) -> "Stage":
        return Stage(self.known, self.steps[:-1], self.chances[:-1])

    @property
    def likeliest_failure(self) -> int | None:
        failing, reached = {}, 1.0
        for index, (step, chance) in enumerate(zip(self.steps, self.chances, strict=True)):
            if is_guess(step, self.known):
                failing[index] = reached * (1 - chance)
            reached *= chance
        return max(failing, key=failing.__getitem__, default=None)


def ways_by_rules(now: Situation, node: Node) -> list[Alternative]:
    """A node that someone else has named gets all that is left to do."""
    rules, known = _Rules(now), now.knowledge
    if not (stages := rules.stages(known)):
        return []
    if node.levels_left < _LEVELS:
        return [Alternative("", [_leaf(stage) for stage in stages])]
    sought = (fact for part in (node.parent.parts if node.parent else ()) for fact in part.needs if fact)
    for fact in sought:
        if node.label == _getting_to(fact) and (ways := rules.ways_to(fact, known)):
            return ways
    if (node.parent and node.label == stages[0].label) or len(stages) == 1:
        return rules.ways_for(stages[0])
    return [Alternative("", rules.sub_tasks(stages))]


class _Rules:
    def __init__(self, now: Situation) -> None:
        self._now = now

    def stages(self, known: Knowledge) -> list[Stage]:
        """There are none if what is supposed leaves no way to the goal."""
        assert self._now.briefing.route
        try:
            route = self._now.briefing.route(known, self._now.priors, True)
        except ValueError:
            return []
        steps = replace(self._now, knowledge=known).trace([action for action, _ in route])
        stages, start = [], 0
        for end, step in enumerate(steps, 1):
            if len(step.action.names) == 2 or (step.needs and step.needs.kind == "item") or end == len(steps):
                stages.append(Stage(known, steps[start:end], [chance for _, chance in route[start:end]]))
                known, start = if_done(known, steps[start:end]), end
        return [] if any(step.lost for step in steps) else stages

    def sub_tasks(self, stages: Sequence[Stage]) -> list[Node]:
        """One for each stage up to the first search for an object, and one for all that follows it."""
        parts = []
        for index, stage in enumerate(stages):
            is_sure = not assumed_by(stage.steps, stage.known)
            parts.append(_leaf(stage) if is_sure else Node(stage.label, ways=self.ways_for(stage)))
            if stage.sought and (rest := stages[index + 1 :]):
                label = _capital(", ".join(each.label.lower() for each in rest))
                # An object whose very name is a guess cannot be planned with before it is found.
                is_named = stage.sought.subject in self._now.query
                return [*parts, Node(label, ways=self._ways_on(stage) if is_named else [])]
        return parts

    def ways_for(self, stage: Stage) -> list[Alternative]:
        if stage.sought:
            return [self._search(each) for each in self._searches(stage)]
        tries = _one_after_another(stage, self._first_stage, lambda each: each.likeliest_failure)
        return [_walk(each, each.label) for each in tries]

    def ways_to(self, sought: Fact, known: Knowledge) -> list[Alternative]:
        """To the place where the object is guessed to be."""

        def approach(known: Knowledge) -> Stage | None:
            stage = self._first_stage(if_it_held(known, sought))
            return stage.approach if stage and stage.approach.steps else None

        tries = _one_after_another(approach(known), approach, lambda each: each.likeliest_failure)
        return [_walk(each, _getting_to(sought)) for each in tries]

    def _searches(self, first: Stage) -> Iterator[Stage]:
        def search(known: Knowledge) -> Stage | None:
            stage = self._first_stage(known)
            return stage if stage and stage.sought else None

        return _one_after_another(first, search, lambda each: len(each.steps) - 1)

    def _search(self, stage: Stage) -> Alternative:
        sought = stage.sought
        assert sought
        approach, last = stage.approach, stage.steps[-1].action
        parts = [Node(_capital(last.text), [last])]
        if assumed_by(approach.steps, stage.known) and (ways := self.ways_to(sought, stage.known)):
            parts.insert(0, Node(_getting_to(sought), ways=ways))
        elif approach.steps:
            parts.insert(0, Node(_getting_to(sought), [step.action for step in approach.steps]))
        return Alternative(f"in {sought.place}", parts)

    def _ways_on(self, search: Stage) -> list[Alternative]:
        """From each place where the search may end."""
        ways = {}
        for each in self._searches(search):
            found = if_done(each.known, each.steps)
            if found.room not in ways and len(rest := self.stages(found)) == 1:
                ways[found.room] = Alternative(f"from {found.room}", [_leaf(rest[0])])
        return list(ways.values())

    def _first_stage(self, known: Knowledge) -> Stage | None:
        return next(iter(self.stages(known)), None)


def _one_after_another(
    stage: Stage | None, plan: Callable[[Knowledge], Stage | None], fails_at: Callable[[Stage], int | None]
) -> Iterator[Stage]:
    """Each starts from where the one before it will have failed."""
    for _ in range(MOST_WAYS):
        if stage is None:
            return
        yield stage
        index = fails_at(stage)
        known = None if index is None else if_wrong(stage.known, stage.steps, index)
        stage = plan(known) if known else None


def _walk(stage: Stage, label: str) -> Alternative:
    assumed = assumed_by(stage.steps, stage.known)
    via = " and ".join(fact.place for fact in assumed if fact.kind == "connection")
    guess = [*(f"in {fact.place}" for fact in assumed if fact.kind != "connection"), *[f"via {via}"] * bool(via)]
    actions = [step.action for step in stage.steps]
    return Alternative(", ".join(guess), [Node(label, actions)])


def _leaf(stage: Stage) -> Node:
    return Node(stage.label, [step.action for step in stage.steps])


def _getting_to(sought: Fact) -> str:
    return f"Get to {sought.place}"


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]
