"""The part of PDDL that is supported. All else is refused by name, and the rest is put in the order that tarski wants.

It goes by what a file uses, so `:requirements` is dropped. So are action costs, which change no verdict.
"""

from collections.abc import Iterator

from htp_core.errors import InputError
from htp_core.pddl.brackets import Group, Source, Word, definition

_NUMERIC = "numeric fluents"
_SECTIONS = {
    "domain": (":types", ":constants", ":predicates", ":action"),
    "problem": (":domain", ":objects", ":init", ":goal"),
}
_IGNORED = (":requirements", ":functions", ":metric", ":length")
_OTHER_SECTIONS = {
    ":derived": "derived predicates",
    ":axiom": "derived predicates",
    ":durative-action": "durative actions",
    ":constraints": "constraints on the course of a plan",
    ":process": "processes",
    ":event": "events",
    ":task": "hierarchical tasks",
    ":method": "hierarchical tasks",
    ":htn": "hierarchical tasks",
}
_OPERATORS = {
    "when": "conditional effects",
    "forall": "quantifiers",
    "exists": "quantifiers",
    "or": "disjunctions",
    "imply": "disjunctions",
    "preference": "preferences",
    "oneof": "uncertain facts and effects",
    "unknown": "uncertain facts and effects",
    "probabilistic": "uncertain facts and effects",
    **dict.fromkeys(("increase", "decrease", "assign", "scale-up", "scale-down", "="), _NUMERIC),
}
_COMPARISONS = ("<", ">", "<=", ">=")
_ACTION_PARTS = (":parameters", ":precondition", ":effect")


def supported(source: Source, kind: str) -> Group:
    """A domain or a problem. Each of its conditions and effects is one flat conjunction of facts and negated facts."""
    whole = definition(source, kind)
    found: dict[str, list[Group]] = {name: [] for name in _SECTIONS[kind]}
    for section in whole.parts[2:]:
        if isinstance(section, Word):
            raise source.error(section.line, f"'{section.text[:40]}' stands outside every section")
        if section.head in _OTHER_SECTIONS:
            raise _refusal(source, section, _OTHER_SECTIONS[section.head])
        if section.head in _IGNORED:
            continue
        if section.head not in found:
            raise source.error(section.line, f"({section.head[:40]} ...) is not a section of a {kind}")
        if found[section.head] and section.head != ":action":
            raise source.error(section.line, f"there is a second ({section.head} ...)")
        found[section.head].append(_section(source, section))
    if lacking := next((name for name in (":action", ":domain", ":init", ":goal") if found.get(name) == []), None):
        raise source.error(whole.line, f"the {kind} has no ({lacking} ...)")
    sections = (each for name, same in found.items() for each in same if each.parts[1:] or name == ":init")
    return Group([*whole.parts[:2], *sections], whole.line)


def _section(source: Source, section: Group) -> Group:
    first, *rest = section.parts
    if section.head == ":action":
        return _action(source, section)
    if section.head == ":goal":
        if len(rest) != 1:
            raise source.error(section.line, "(:goal ...) needs one condition. Join several with (and ...)")
        return Group([first, _conjunction(source, rest[0])], section.line)
    if section.head == ":init":
        facts = (fact for part in rest if not _is_starting_value(part) for fact in _literals(source, part))
        return Group([first, *facts], section.line)
    _check_types(source, section)
    return Group([first, *_types(source, section)], section.line) if section.head == ":types" else section


def _types(source: Source, section: Group) -> Iterator[Group | Word]:
    """Without any declaration of `object`, which is built in."""
    names: list[Group | Word] = []
    parts = iter(section.parts[1:])
    for part in parts:
        if _text(part) != "-":
            names.append(part)
            continue
        parent, own = next(parts, part), [name for name in names if _text(name) != "object"]
        if own != names and _text(parent) != "object":
            raise source.error(part.line, "a parent of the type 'object' is not supported, since that is the root")
        yield from [*own, part, parent] if own else []
        names = []
    yield from (name for name in names if _text(name) != "object")


def _text(part: Group | Word) -> str:
    return part.head if isinstance(part, Group) else part.text


def _action(source: Source, action: Group) -> Group:
    given: dict[str, Group | Word] = {}
    for at in range(2, len(action.parts), 2):
        key, *value = action.parts[at : at + 2]
        if not (isinstance(key, Word) and key.text in _ACTION_PARTS and key.text not in given and value):
            found = key.text if isinstance(key, Word) else f"({key.head} ...)"
            cause = f"an action has one each of {', '.join(_ACTION_PARTS)}, and '{found[:40]}' does not fit here"
            raise source.error(key.line, cause)
        given[key.text] = value[0]
    parameters, needs, effect = (given.get(name, Group([], action.line)) for name in _ACTION_PARTS)
    if isinstance(parameters, Group):
        _check_types(source, parameters)
        names = [part.text for part in parameters.parts if isinstance(part, Word) and part.text.startswith("?")]
        if len(set(names)) < len(names):
            raise source.error(parameters.line, "two parameters have the same name")
    values = parameters, _conjunction(source, needs), _conjunction(source, effect, is_effect=True)
    pairs = ((Word(name, value.line), value) for name, value in zip(_ACTION_PARTS, values, strict=True))
    return Group([*action.parts[:2], *(part for pair in pairs for part in pair)], action.line)


def _conjunction(source: Source, formula: Group | Word, is_effect: bool = False) -> Group:
    return Group([Word("and", formula.line), *_literals(source, formula, is_effect)], formula.line)


def _literals(source: Source, formula: Group | Word, is_effect: bool = False) -> Iterator[Group]:
    if isinstance(formula, Word):
        raise source.error(formula.line, f"expected a fact in brackets, and found '{formula.text[:40]}'")
    if formula.head == "and":
        for part in formula.parts[1:]:
            yield from _literals(source, part, is_effect)
    elif formula.parts and not (is_effect and _is_cost(formula)):
        is_negated = formula.head == "not" and len(formula.parts) == 2 and formula.inner
        _check_fact(source, formula.inner[0] if is_negated else formula)
        yield formula


def _check_fact(source: Source, fact: Group) -> None:
    """A fact holds only words. So a predicate may be called `assign`, and only its use as an operator is refused."""
    if fact.head in _COMPARISONS:
        raise _refusal(source, fact, _NUMERIC)
    if not fact.inner:
        return
    if fact.head == "and":
        raise _refusal(source, fact, "negated conjunctions")
    if fact.head == "at" and isinstance(when := fact.parts[1], Word) and when.text[0].isdigit():
        raise _refusal(source, fact, "timed initial facts")
    if fact.head in _OPERATORS:
        raise _refusal(source, fact, _OPERATORS[fact.head])
    cause = f"({fact.head[:40]} ...) has brackets inside it. Is a closing bracket or an 'and' missing?"
    raise InputError(f"{source.place}, line {fact.line}: {cause}")


def _check_types(source: Source, group: Group) -> None:
    if group.head == "either":
        raise _refusal(source, group, "unions of types")
    for inner in group.inner:
        _check_types(source, inner)


def _is_cost(effect: Group) -> bool:
    return effect.head == "increase" and len(effect.parts) == 3 and _text(effect.parts[1]) == "total-cost"


def _is_starting_value(part: Group | Word) -> bool:
    """Only a cost can read one, since any other use of a number is refused."""
    return isinstance(part, Group) and part.head == "=" and bool(part.inner)


def _refusal(source: Source, group: Group, feature: str) -> InputError:
    return source.error(group.line, f"{feature} are not supported, and it has ({group.head} ...)")
