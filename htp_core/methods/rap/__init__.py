"""RAP, reasoning via planning: Monte Carlo tree search, in which the model also predicts the state after each step."""

from htp_core.methods import mcts
from htp_core.methods.briefing import Briefing
from htp_core.methods.mcts.options import TreeSearchOptions
from htp_core.methods.mcts.questions import plan_question
from htp_core.methods.method import LAST_LINES, Context, Method, Plan, Pseudocode
from htp_core.methods.rap.search import RapSearch
from htp_core.phrases import counted
from htp_core.runs import Calls


class Rap(Method):
    label = "RAP"
    about = "searches over predicted states"
    options = TreeSearchOptions
    prompts = (__name__, mcts.__name__)
    board = "hypertree"
    diagram = "search-tree"

    def plan(self, context: Context) -> Plan:
        question = plan_question(context, RapSearch(context, self.settings.options(TreeSearchOptions)).run())
        return Plan(context.session.ask(question), question.id)

    def calls(self, briefing: Briefing) -> dict[str, Calls]:
        options = self.settings.options(TreeSearchOptions)
        steps = Calls(1, options.iterations * options.depth_limit(briefing), quotes=1)
        return {"propose": steps, "predict": steps, "plan": Calls(1, 1, long=True, quotes=1)}

    def pseudocode(self) -> Pseudocode:
        return [
            ("root", "Start from the task"),
            ("repeat", f"For {counted(self.settings.options(TreeSearchOptions).iterations, 'iteration')}:"),
            ("select", "  Select a leaf by Q plus a bonus"),
            ("predict", "  Expand: predict its state,"),
            ("propose", "  and propose next steps"),
            ("simulate", "  Simulate: expand the best child, and so on to the end"),
            ("backup", "  Back up the rewards"),
            ("choose", "Take the best finished path"),
            *LAST_LINES,
        ]
