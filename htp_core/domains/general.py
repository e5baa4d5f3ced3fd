"""HyperTree Planning with a rule library that no code was written for."""

from collections.abc import Callable

from htp_core.methods.htp import (
    ROOT,
    Assignment,
    Guidance,
    Hyperchain,
    RuleLibrary,
    Solution,
    Work,
    outline_around,
    parse_library,
)
from htp_core.runs import Session, Unreadable, render

PROMPTS = "htp_core.domains.custom"
"""The package whose templates it sends."""
_EARLIER_CHARACTERS = 6_000


class GeneralGuidance(Guidance):
    def __init__(self, rules: str, knowledge: Callable[[], str] = str) -> None:
        self._rules, self._knowledge = rules, knowledge
        self.worked_example = render(PROMPTS, "example", worked=True)

    def library(self, session: Session) -> RuleLibrary:
        return parse_library(self._rules)

    def knowledge_for(self, outline: Hyperchain, node: int) -> str:
        return self._knowledge()

    def assignment(self, outline: Hyperchain, node: int, work: Work) -> Assignment:
        return Assignment(
            instruction=render(
                PROMPTS, "htp/assignment", outline=outline_around(outline, node) if node != ROOT else ()
            ),
            knowledge=self.knowledge_for(outline, node),
            earlier=_earlier(outline, work),
            check=_needs_result,
            builds_on="",  # only the answerer can tell which of the earlier results it used
        )


def _earlier(outline: Hyperchain, work: Work) -> str:
    """The results so far. Where they are too long, the oldest give way."""
    lines, room = list[str](), _EARLIER_CHARACTERS
    for node, solution in reversed(work.solutions.items()):
        if room <= 0:
            break
        lines.append(f"[{outline.label(node)}] {' '.join(solution.result.splitlines())}"[:room])
        room -= len(lines[-1])
    return render(PROMPTS, "htp/earlier", results=lines[::-1], cut=len(lines) < len(work.solutions))


def _needs_result(solution: Solution) -> None:
    if not solution.result:
        raise Unreadable('The "result" is empty. Say what this sub-task decides.')
