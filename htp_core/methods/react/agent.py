"""ReAct's loop: think, act and observe, until the planner is called or a rule stops the run."""

from dataclasses import dataclass, field
from typing import TypedDict

from htp_core.methods.method import Context, Plan
from htp_core.methods.react.actions import PLAN, SAVE, Move
from htp_core.methods.react.events import ReactHandedOver, ReactRefused, ReactSaved, ReactSearched, ReactStopped
from htp_core.methods.react.memory import Memory, Page, Turn
from htp_core.methods.react.questions import next_move, plan_from_notebook
from htp_core.methods.react.stopping import history_too_long, notebook_too_long, stuck
from htp_core.methods.react.tools import ActionError, SearchTools
from htp_core.phrases import counted, shortened
from htp_core.runs import GaveUp

_RECORDED = 1_000
"""Characters of a thought or an action in an event. The recorded reply has them whole."""


class _Taken(TypedDict):
    question: str
    number: int
    thought: str
    action: str


@dataclass
class Agent:
    context: Context
    tools: SearchTools
    most_actions: int
    memory: Memory = field(default_factory=Memory)

    def run(self) -> Plan:
        for _ in range(self.most_actions):
            move, taken = self.think()
            if reason := stuck(self.memory, move.action):
                raise self.stop(reason, taken)
            try:
                if move.action.name == PLAN:
                    return self.hand_over(move, taken)
                if move.action.name == SAVE:
                    self.save(move, taken)
                else:
                    self.search(move, taken)
            except ActionError as error:
                self.memory.turns.append(Turn(move, f"Error. {error}", failed=True))
                self.context.session.emit(ReactRefused(**taken, error=str(error)))
        raise self.stop(f"The agent used its {counted(self.most_actions, 'action')} without calling the planner.")

    def think(self) -> tuple[Move, _Taken]:
        question = next_move(self.context.briefing, self.tools, self.memory, self.most_actions)
        if reason := history_too_long(question.prompt):
            raise self.stop(reason)
        move = self.context.session.ask(question)
        thought, action = shortened(move.thought, _RECORDED), shortened(str(move.action), _RECORDED)
        return move, _Taken(question=question.id, number=len(self.memory.turns) + 1, thought=thought, action=action)

    def search(self, move: Move, taken: _Taken) -> None:
        name = move.action.name
        if not name:
            names = ", ".join([*self.tools.parameters, SAVE, PLAN])
            raise ActionError(f"There is no such action. Write Name[arguments], with one of these names: {names}.")
        parameters = self.tools.parameters[name]
        if len(arguments := move.action.arguments(len(parameters))) != len(parameters):
            raise ActionError(f"Write it as {name}[{', '.join(parameters)}].")
        table, lost = self.tools.search(name, arguments), self.memory.unsaved
        self.memory.turns.append(Turn(move, table))
        lost = None if lost == table.title else lost
        self.context.session.emit(
            ReactSearched(**taken, title=table.title, text=table.text, rows=table.rows, lost=lost)
        )

    def save(self, move: Move, taken: _Taken) -> None:
        if (table := self.memory.latest) is None:
            raise ActionError("There is no table to save yet. Search first.")
        self.memory.notebook.append(Page(move.action.argument, table))
        page, description = len(self.memory.notebook), shortened(move.action.argument, _RECORDED)
        self.memory.turns.append(Turn(move, f"Saved as page {page} of the notebook."))
        self.context.session.emit(ReactSaved(**taken, title=table.title, description=description, page=page))

    def hand_over(self, move: Move, taken: _Taken) -> Plan:
        if not move.action.argument:
            raise ActionError(f"Write it as {PLAN}[query], since the planner does not know the task.")
        question = plan_from_notebook(self.context.briefing, self.tools, self.memory, move.action.argument)
        if reason := notebook_too_long(question.prompt):
            raise self.stop(reason, taken)
        self.context.session.emit(ReactHandedOver(**taken, pages=len(self.memory.notebook), unfetched=self._unfetched))
        return Plan(self.context.session.ask(question), question.id)

    def stop(self, reason: str, taken: _Taken | None = None) -> GaveUp:
        question, thought, action = (taken["question"], taken["thought"], taken["action"]) if taken else (None, "", "")
        self.context.session.emit(
            ReactStopped(question=question, reason=reason, thought=thought, action=action, unfetched=self._unfetched)
        )
        return GaveUp(reason)

    @property
    def _unfetched(self) -> tuple[str, ...]:
        fetched = {table.title for table in self.memory.tables}
        return tuple(title for title in self.tools.titles() if title not in fetched)
