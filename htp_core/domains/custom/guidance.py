"""HyperTree Planning for a problem that it knows nothing about."""

from htp_core.domains.custom.drafting import draft_question
from htp_core.domains.custom.tasks import Materials, open_knowledge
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
from htp_core.runs import Session, Task, Unreadable, render

# How many characters one prompt holds.
_KNOWLEDGE_FOR_A_SUBTASK = 6_000
_EARLIER_RESULTS = 6_000


class CustomGuidance(Guidance):
    earlier_is_background = True

    def __init__(self, task: Task, aids: bool) -> None:
        self._materials = Materials.model_validate(task.data)
        self._knowledge = open_knowledge(task, aids)
        self._query = task.query
        self.worked_example = render(__package__, "example", worked=True)

    def library(self, session: Session) -> RuleLibrary:
        return parse_library(self._materials.rules or session.ask(draft_question(self._query, self._knowledge)))

    def assignment(self, outline: Hyperchain, node: int, work: Work) -> Assignment:
        above = " ".join(map(outline.label, outline.tree.ancestors(node)))
        known = self._knowledge.narrowed(
            " ".join(outline.lines(node)), f"{above} {self._query}", _KNOWLEDGE_FOR_A_SUBTASK
        )
        return Assignment(
            instruction=render(
                __package__, "htp/assignment", outline=outline_around(outline, node) if node != ROOT else ()
            ),
            knowledge=known.text,
            earlier=_earlier(outline, work),
            check=_needs_result,
        )


def _earlier(outline: Hyperchain, work: Work) -> str:
    """The results so far. Where they are too long, the oldest give way."""
    lines, room = list[str](), _EARLIER_RESULTS
    for node, solution in reversed(work.solutions.items()):
        if room <= 0:
            break
        lines.append(f"[{outline.label(node)}] {' '.join(solution.result.splitlines())}"[:room])
        room -= len(lines[-1])
    return render(__package__, "htp/earlier", results=lines[::-1], cut=len(lines) < len(work.solutions))


def _needs_result(solution: Solution) -> None:
    if not solution.result:
        raise Unreadable('The "result" is empty. Say what this sub-task decides.')
