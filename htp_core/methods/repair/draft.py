"""A plan with the outline and the work behind it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from htp_core.methods.htp import ROOT, Hyperchain, Work
from htp_core.methods.htp.context import SearchContext
from htp_core.methods.method import Plan
from htp_core.runs.events.planning import Check


@dataclass(frozen=True)
class Draft:
    outline: Hyperchain
    work: Work
    plan: Plan

    @cached_property
    def nodes(self) -> list[int]:
        """Those of the outline, in reading order."""
        return [node for node, _ in self.outline.walk()]

    @cached_property
    def steps(self) -> set[int]:
        return {step for grown in self.work.grown.values() for step in grown}

    def deciders(self, context: SearchContext, check: Check) -> Sequence[int]:
        return context.guidance.deciders(self.outline, check) if context.divides else ()

    def lines(self, indented: bool, top: int = ROOT) -> Iterator[str]:
        """Each node from `top` down under its number, with what came of it. A path of thoughts needs no indents."""
        steps = {part: lines for solution in self.work.solutions.values() for part, lines in solution.steps.items()}
        for node, depth in self.outline.walk(top):
            indent, solution = "  " * depth * indented, self.work.solutions.get(node)
            yield f"{indent}{node}. [{self.outline.label(node)}]"
            for said in (self.work.notes.get(node), solution and solution.result):
                if said:
                    yield f"{indent}   Result: {'; '.join(said.splitlines())}"
            yield from (f"{indent}   - {step}" for step in steps.get(node, ()))
