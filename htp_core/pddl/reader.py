"""Reading a domain and a problem with tarski, so that every error names its file and line."""

import re
import threading
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from tarski import errors
from tarski.fstrips import Problem, create_fstrips_problem, language
from tarski.io.fstrips import FStripsParser, ParsingError

from htp_core.pddl.brackets import Group, Source, Word
from htp_core.pddl.spelling import as_written, for_tarski
from htp_core.pddl.subset import supported
from htp_core.phrases import shortened

_ONE_AT_A_TIME = threading.Lock()
"""ANTLR's parsers share their tables."""
_UNDECLARED = {
    errors.UndefinedSort: "the type '{}' is not declared",
    errors.UndefinedElement: "the type '{}' is not declared",
    errors.UndefinedPredicate: "the predicate '{}' is not declared in the domain",
    errors.UndefinedConstant: "the object '{}' is not declared",
    errors.UndefinedVariable: "'{}' is not a parameter of this action",
}


class _Parsed(NamedTuple):
    source: Source
    words: list[Word]
    """tarski gets each on a line of its own, so its line numbers count these."""
    tree: Any


def read(domain: Source, problem: Source | None = None) -> Problem:
    with _ONE_AT_A_TIME:
        visitor = _Visitor()
        visitor.read(_parse_domain(domain))
        if problem:
            visitor.read(_parse(problem, "problem"))
        return visitor.problem


@lru_cache(maxsize=8)
def _parse_domain(source: Source) -> _Parsed:
    return _parse(source, "domain")


def _parse(source: Source, kind: str) -> _Parsed:
    words = list(_words(supported(source, kind)))
    if kind == "problem" and (variable := next((word for word in words if word.text.startswith("?")), None)):
        raise source.error(variable.line, f"'{variable.text[:40]}' is a variable, and a problem can name only objects")
    # The opening "(define (domain" is made of keywords.
    text = "\n".join([*(word.text for word in words[:4]), *(for_tarski(word.text) for word in words[4:])])
    try:
        return _Parsed(source, words, FStripsParser(None, raise_on_error=True).parse_string(text, kind)[0])
    except ParsingError as error:
        place = re.match(r"line (\d+)", str(error))
        word = words[min(int(place[1]) if place else 1, len(words)) - 1]
        raise source.error(word.line, f"this is not valid PDDL, at '{word.text[:40]}'") from error


def _words(group: Group) -> Iterator[Word]:
    yield Word("(", group.line)
    for part in group.parts:
        yield from _words(part) if isinstance(part, Group) else [part]
    yield Word(")", group.parts[-1].line if group.parts else group.line)


class _Visitor(FStripsParser):  # type: ignore[misc]
    """tarski's, made to accept what planners accept."""

    def __init__(self) -> None:
        super().__init__(create_fstrips_problem(language()))
        self.language._check_name_not_defined = _check_among_its_kind

    def read(self, parsed: _Parsed) -> None:
        self._parsed = parsed
        self.visit(parsed.tree)

    def visit(self, tree: Any) -> Any:
        try:
            return tree.accept(self)
        except errors.TarskiError as error:
            words = self._parsed.words[tree.start.line - 1 : tree.stop.line]
            raise self._parsed.source.error(words[0].line, _cause(error, words)) from error

    def visitChildren(self, node: Any) -> Any:
        results = [self.visit(child) for child in node.getChildren()]
        return results[-1] if results else None

    def visitProblemDomain(self, ctx: Any) -> None:
        """The names may differ. A problem of another domain fails on its predicates."""

    def visitDeclaration_of_types(self, ctx: Any) -> None:
        """A parent may be declared later, or only by being one."""
        parents: dict[str, str] = {}
        for name, parent in self.visit(ctx.possibly_typed_type_list()):
            if parent != "object" and parents.get(name, "object") not in ("object", parent):
                raise errors.SemanticError(f"types with several parents are not supported, and '{name}' has two")
            if parent != "object" or name not in parents:
                parents[name] = parent
        for name in parents:
            lineage = [name]
            while not self.language.has_sort(lineage[-1]):
                if (parent := parents.get(lineage[-1], "object")) in lineage:
                    raise errors.SemanticError(f"the type '{parent}' is its own ancestor")
                lineage.append(parent)
            for at in reversed(range(len(lineage) - 1)):
                self.language.sort(lineage[at], lineage[at + 1])

    def visitObject_declaration(self, ctx: Any) -> None:
        """A problem may list a constant of the domain again."""
        for name, kind in self.visit(ctx.possibly_typed_name_list()):
            if not (self.language.has_constant(name) and self.language.get_constant(name).sort.name == kind):
                self.language.constant(name, kind)

    visitConstant_declaration = visitObject_declaration


def _check_among_its_kind(name: str, declared: dict[str, object], error: type[Exception]) -> None:
    """In PDDL, a type, a predicate and an object may share a name."""
    if name in declared:
        raise error(name)


def _cause(error: Exception, words: list[Word]) -> str:
    fact = shortened(" ".join(word.text for word in words).replace("( ", "(").replace(" )", ")"), 80)
    if isinstance(error, errors.ArityMismatch):
        return f"{fact} does not have as many arguments as its predicate"
    if isinstance(error, errors.SortMismatch):
        return f"an argument in {fact} is not of the type that its predicate takes"
    name = as_written(str(getattr(error, "name", "")))[:40]
    if isinstance(error, errors.DuplicateDefinition):
        return f"'{name}' is declared twice"
    return _UNDECLARED[type(error)].format(name) if type(error) in _UNDECLARED else as_written(str(error)).rstrip(".")
