"""LATS, language agent tree search: a search over thoughts and steps that grades them and reflects on its failures."""

from htp_core.methods import mcts
from htp_core.methods.lats.options import LatsOptions
from htp_core.methods.lats.search import LatsSearch
from htp_core.methods.mcts.questions import plan_question
from htp_core.methods.method import LAST_LINES, Context, Method, Plan, Pseudocode
from htp_core.phrases import counted


class Lats(Method):
    label = "LATS"
    about = "searches and reflects on failures"
    options = LatsOptions
    prompts = (__name__, mcts.__name__)
    board = "hypertree"
    diagram = "search-tree"

    def plan(self, context: Context) -> Plan:
        best = LatsSearch(context, self.settings.options(LatsOptions)).run()
        if best.checked_plan:
            return best.checked_plan
        question = plan_question(context, best)
        return Plan(context.session.ask(question), question.id)

    def pseudocode(self) -> Pseudocode:
        options = self.settings.options(LatsOptions)
        judge = "The checker rewards" if options.feedback == "checker" else "The model's grade rewards"
        return [
            ("root", "Start from the task"),
            ("repeat", f"For up to {counted(options.iterations, 'iteration')}:"),
            ("select", "  Select: descend by V + √(2 ln N(parent) / N)"),
            ("propose", "  Expand: sample thoughts and next steps"),
            ("grade", "  Evaluate: grade each child from 1 to 10"),
            ("rollout", "  Simulate: roll out from the best child"),
            ("judge", f"  {judge} a whole plan; stop at 1"),
            ("backup", "  Back up the reward into N and V"),
            ("reflect", "  Reflect on up to three failures"),
            ("choose", "Take the best path"),
            *LAST_LINES,
        ]
