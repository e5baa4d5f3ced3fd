"""LATS, language agent tree search: a search over thoughts and steps that grades them and reflects on its failures."""

from htp_core.methods import mcts
from htp_core.methods.briefing import Briefing
from htp_core.methods.lats.options import LatsOptions
from htp_core.methods.lats.search import MOST_REFLECTIONS, LatsSearch
from htp_core.methods.mcts.questions import plan_question
from htp_core.methods.method import LAST_LINES, Context, Method, Plan, Pseudocode
from htp_core.phrases import counted
from htp_core.runs import Calls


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

    def calls(self, briefing: Briefing) -> dict[str, Calls]:
        options = self.settings.options(LatsOptions)
        depth, children = options.depth_limit(briefing), options.iterations * options.samples
        ends, checked = children + options.iterations, options.feedback == "checker"
        return {
            "propose": Calls(1, options.iterations, quotes=2),
            "grade": Calls(0, children, quotes=2),
            "rollout": Calls(0, options.iterations * min(options.rollout_depth or depth, depth), quotes=2),
            **({} if checked else {"judge": Calls(0, ends, quotes=2)}),
            **({"reflect": Calls(0, MOST_REFLECTIONS, quotes=1)} if options.iterations > 1 else {}),
            "plan": Calls(1, ends + 1 if checked else 1, long=True, quotes=1),
        }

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
