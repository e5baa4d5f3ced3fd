"""HyperTree Planning for a problem that it knows nothing about."""

from htp_core.domains.custom.drafting import draft_question
from htp_core.domains.custom.tasks import Materials, open_knowledge
from htp_core.domains.general import GeneralGuidance
from htp_core.methods.htp import Hyperchain, RuleLibrary, parse_library
from htp_core.runs import LIBRARY, Session, Task, prompt_files

_KNOWLEDGE_FOR_A_SUBTASK = 6_000


class CustomGuidance(GeneralGuidance):
    def __init__(self, task: Task, aids: bool) -> None:
        super().__init__(Materials.model_validate(task.data).rules or prompt_files(__package__).get(LIBRARY, ""))
        self._base = open_knowledge(task, aids)
        self._query = task.query

    def library(self, session: Session) -> RuleLibrary:
        return parse_library(self._rules or session.ask(draft_question(self._query, self._base)))

    def knowledge_for(self, outline: Hyperchain, node: int) -> str:
        above = " ".join(map(outline.label, outline.tree.ancestors(node)))
        wanted = " ".join(outline.lines(node))
        return self._base.narrowed(wanted, f"{above} {self._query}", _KNOWLEDGE_FOR_A_SUBTASK).text
