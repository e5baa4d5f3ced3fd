"""How HTP gets a rule library for a PDDL domain, and works out its sub-tasks."""

from htp_core.domains.custom.drafting import read_draft
from htp_core.domains.general import GeneralGuidance
from htp_core.domains.pddl.tasks import domain_text
from htp_core.methods.htp import (
    OUTLINE_CHARACTERS,
    ROOT,
    Assignment,
    Hyperchain,
    RuleLibrary,
    Work,
    latest,
    outline_around,
    parse_library,
)
from htp_core.runs import LIBRARY, Blank, Form, Question, Session, Task, fingerprint, prompt_files, render

_HOW_TO_WRITE = """Start at [Plan], and name no object: the rules serve every problem of the domain. For example:
[Plan] -> {{[paint {{Wall}}]}}
[paint {{Wall}}] -> [fetch the ladder][cover {{Wall}}]"""


class PddlGuidance(GeneralGuidance):
    def __init__(self, task: Task) -> None:
        super().__init__(prompt_files(__package__).get(LIBRARY, ""))
        self._domain = domain_text(task)
        self.worked_example = render(__package__, "example", worked=True)

    def library(self, session: Session) -> RuleLibrary:
        """A batch drafts it beforehand. A run that is begun alone drafts its own."""
        return parse_library(self._rules or session.ask(draft_question(self._domain)))

    def assignment(self, outline: Hyperchain, node: int, work: Work) -> Assignment:
        """The state in the prompt is the one that was last reported, right or wrong."""
        reported = [solution.result for solution in work.solutions.values()]
        state = " ".join("".join(reported[-1:]).split())[:OUTLINE_CHARACTERS]
        around = outline_around(outline, node) if node != ROOT else ()
        return Assignment(
            instruction=render(__package__, "htp/assignment", outline=around),
            earlier=render(__package__, "htp/progress", steps=latest(work.steps, OUTLINE_CHARACTERS), state=state),
            builds_on=state,
        )

    def for_plan(self, result: str) -> str:
        return ""


def draft_question(domain: str) -> Question[str]:
    """Its answer is the text of a library that parses."""
    return Question(
        id="library",
        kind="draft",
        title="Which rules should divide the problems of this domain?",
        facts=fingerprint(domain),
        prompt=render(__package__, "htp/draft", domain=domain),
        parse=read_draft,
        form=lambda: Form(_HOW_TO_WRITE, [Blank("The rules, one a line")], lambda texts: texts[0]),
    )
