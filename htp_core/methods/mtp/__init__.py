"""MTP, a team of agents over a graph of sub-tasks. Its authors published no code, so this is a reconstruction."""

from pydantic import Field

from htp_core.methods.briefing import Briefing
from htp_core.methods.method import Context, Method, Plan, Pseudocode
from htp_core.methods.mtp.team import plan_as_team
from htp_core.phrases import counted
from htp_core.runs import Calls, Options


class MtpOptions(Options):
    subtasks: int = Field(
        default=6, ge=1, le=30, description="The most sub-tasks that MTP's manager makes. Each takes one or two calls."
    )


class Mtp(Method):
    label = "MTP"
    about = "delegates sub-tasks (a reconstruction)"
    options = MtpOptions
    prompts = (__name__,)
    board = "hypertree"
    diagram = "task-graph"
    caveat = "MTP is a reconstruction: its authors published no code."

    @property
    def most_subtasks(self) -> int:
        return self.settings.options(MtpOptions).subtasks

    def plan(self, context: Context) -> Plan:
        return plan_as_team(context, self.most_subtasks)

    def calls(self, briefing: Briefing) -> dict[str, Calls]:
        most = self.most_subtasks
        return {
            "manage": Calls(1, 1, long=True),
            **({"supervise": Calls(0, most - 1, quotes=2)} if most > 1 else {}),
            "execute": Calls(1, most, long=True, quotes=1),
            "plan": Calls(1, 1, long=True, quotes=most),
        }

    def pseudocode(self) -> Pseudocode:
        return [
            ("root", "Start from the task"),
            ("manage", f"Manager: make a graph of up to {counted(self.most_subtasks, 'sub-task')}, with constraints"),
            ("ready", "For all sub-tasks that are ready:"),
            ("supervise", "  Supervisor: rewrite it with its predecessors' results"),
            ("execute", "  Executor: solve it under its local constraints"),
            ("deliver", "Deliverer: combine the results under the global constraints"),
            ("plan", "That is the plan"),
            ("check", "The checker judges it"),
        ]
