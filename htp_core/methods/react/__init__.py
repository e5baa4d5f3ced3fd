"""ReAct in TravelPlanner's two-stage mode: an agent searches and fills a notebook, and a planner reads only that."""

from collections.abc import Callable, Sequence

from pydantic import Field

from htp_core.methods.briefing import Briefing, Support
from htp_core.methods.method import Context, Method, Plan, Pseudocode
from htp_core.methods.react.agent import Agent
from htp_core.methods.react.tools import SearchTools
from htp_core.phrases import counted
from htp_core.runs import Calls, Options


class ReactOptions(Options):
    most_actions: int = Field(
        default=30, ge=1, le=200, description="The most actions that ReAct takes. Each search and each save is one."
    )


class React(Method):
    label = "ReAct"
    about = "searches, takes notes, then plans"
    options = ReactOptions
    prompts = (__name__,)
    board = "hypertree"
    diagram = "notebook"
    two_stage = True

    @property
    def most_actions(self) -> int:
        return self.settings.options(ReactOptions).most_actions

    def plan(self, context: Context) -> Plan:
        tools = SearchTools.among(context.supports)
        assert tools, "`why_unfit` refuses a domain that has none"
        return Agent(context, tools, self.most_actions).run()

    def calls(self, briefing: Briefing) -> dict[str, Calls]:
        return {"act": Calls(1, self.most_actions, quotes=2), "plan": Calls(1, 1, long=True)}

    def pseudocode(self) -> Pseudocode:
        return [
            ("root", "Start from the task, with no data"),
            ("act", f"Think, then act, up to {counted(self.most_actions, 'time')}:"),
            ("search", "  Search, hiding the last table"),
            ("save", "  Save the latest table"),
            ("error", "  A bad action gets an error"),
            ("hand over", "  Call the planner, and stop"),
            ("stop", "Give up if stuck, or past a limit"),
            ("plan", "Write the plan from the notebook alone"),
            ("check", "The checker judges it"),
        ]

    def why_unfit(self, supports: Callable[[], Sequence[Support]]) -> str | None:
        if SearchTools.among(supports()):
            return None
        return "it looks its data up with search tools, and only TravelPlanner has those"
