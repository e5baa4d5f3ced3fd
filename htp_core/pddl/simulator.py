"""Carrying out actions with tarski. Only the actions that a plan names are grounded."""

from collections.abc import Iterator
from copy import copy
from typing import Any

from tarski.evaluators.simple import evaluate
from tarski.fstrips import AddEffect
from tarski.search.operations import apply_effect
from tarski.syntax import Atom, CompoundFormula, Connective, neg

from htp_core.pddl.brackets import Source
from htp_core.pddl.plans import Action, Names
from htp_core.pddl.reader import read
from htp_core.pddl.spelling import as_written, for_tarski
from htp_core.phrases import counted, listed, shortened
from htp_core.runs.events.pictures import FactsFrame

State = Any
"""A tarski `Model`."""


class Simulator:
    """One problem. It keeps no state of its own, so threads can share it."""

    def __init__(self, domain: Source, problem: Source) -> None:
        self._problem = read(domain, problem)
        self._language = self._problem.language
        self._goal = {_written(each): each for each in _literals(self._problem.goal)}
        self.domain_name = as_written(self._problem.domain_name)
        self.goal = tuple(self._goal)
        self.names = Names(
            actions=frozenset(map(as_written, self._problem.actions)),
            predicates=frozenset(as_written(each.name) for each in self._language.predicates if not each.builtin),
            objects=frozenset(as_written(each.name) for each in self._language.constants()),
        )
        self.facts = sum(map(len, self._problem.init.predicate_extensions.values()))

    def start(self) -> State:
        state = copy(self._problem.init)
        state.predicate_extensions = {name: set(facts) for name, facts in state.predicate_extensions.items()}
        return state

    def unmet(self, state: State) -> list[str]:
        return [text for text, fact in self._goal.items() if not evaluate(fact, state)]

    def take(self, state: State, action: Action) -> FactsFrame:
        """Change the state by an action, unless that is impossible. Deletes come before adds."""
        if misfit := self._misfit(action):
            return FactsFrame(action=shortened(action.text, 200), fault_kind=misfit[0], fault=misfit[1])
        schema = self._problem.get_action(for_tarski(action.name))
        objects = (self._language.get_constant(for_tarski(name)) for name in action.objects)
        binding = dict(zip(schema.parameters.variables, objects, strict=True))
        preconditions = [_bound(each, binding) for each in _literals(schema.precondition)]
        needs = {_written(each): evaluate(each, state) for each in preconditions}
        if missing := [text for text, holds in needs.items() if not holds]:
            return FactsFrame(
                action=action.text,
                needs=tuple(needs),
                missing=tuple(missing),
                fault_kind=f"precondition unmet: {_predicate_of(missing[0])}",
                fault=f"it needs {listed(missing)}, which {'is' if len(missing) == 1 else 'are'} not true",
            )
        effects = [type(effect)(_bound(effect.atom, binding)) for effect in schema.effects]
        touched = {_written(effect.atom): effect.atom for effect in effects}
        before = {text: evaluate(fact, state) for text, fact in touched.items()}
        for effect in sorted(effects, key=lambda effect: isinstance(effect, AddEffect)):
            apply_effect(state, effect)
        changed = [text for text, fact in touched.items() if evaluate(fact, state) != before[text]]
        return FactsFrame(
            action=action.text,
            needs=tuple(needs),
            adds=tuple(text for text in changed if not before[text]),
            deletes=tuple(text for text in changed if before[text]),
        )

    def _misfit(self, action: Action) -> tuple[str, str] | None:
        """The kind of fault and its cause, if the problem has no such action in any state."""
        if not action.name:
            return "not an action", "it is not written as an action with its objects"
        if action.name not in self.names.actions:
            return "unknown action", f"the domain has no action '{action.name[:60]}'"
        parameters = self._problem.get_action(for_tarski(action.name)).parameters.vars()
        if len(parameters) != len(action.objects):
            cause = f"{action.name} takes {counted(len(parameters), 'object')}, and not {len(action.objects)}"
            return "wrong number of objects", cause
        for name, parameter in zip(action.objects, parameters, strict=True):
            if name not in self.names.objects:
                return "unknown object", f"the problem has no object '{name[:60]}'"
            kind = self._language.get_constant(for_tarski(name)).sort
            if not self._language.is_subtype(kind, parameter.sort):
                has, wanted = as_written(kind.name), as_written(f"{parameter.symbol} takes {parameter.sort.name}")
                return "object of the wrong type", f"'{name}' has the type {has}, and {wanted}"
        return None


def _literals(formula: Any) -> Iterator[Any]:
    if isinstance(formula, CompoundFormula) and formula.connective == Connective.And:
        yield from formula.subformulas
    elif isinstance(formula, Atom | CompoundFormula):
        yield formula


def _bound(literal: Any, binding: dict[str, Any]) -> Any:
    """With objects in place of its parameters. tarski's own grounding copies each type with all its objects."""
    if isinstance(literal, CompoundFormula):
        return neg(_bound(literal.subformulas[0], binding))
    return Atom(literal.predicate, [binding.get(term.symbol, term) for term in literal.subterms])


def _written(literal: Any) -> str:
    if isinstance(literal, CompoundFormula):
        return f"(not {_written(literal.subformulas[0])})"
    return as_written(f"({' '.join([str(literal.predicate.symbol), *(term.symbol for term in literal.subterms)])})")


def _predicate_of(literal: str) -> str:
    words = literal.replace("(", "").replace(")", "").split()
    return " ".join(words[: 2 if words[0] == "not" else 1])
