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
            ("select", "  Select a leaf by V plus a bonus"),
            ("propose", "  Expand: sample next steps"),
            ("grade", "  Evaluate: grade each child"),
            ("rollout", "  Simulate: roll out the best"),
            ("judge", f"  {judge} a whole plan; stop at 1"),
            ("backup", "  Back up the reward"),
            ("reflect", "  Reflect on failures"),
            ("choose", "Take the best path"),
            *LAST_LINES,
        ]
