"""RAP's events as a search tree: the parts of each reward, and each predicted state beside the true one."""

from htp_core.domains.states import StateComparison
from htp_core.methods.mcts.events import number
from htp_core.methods.rap.events import RapBackedUp, RapChild, RapChosen, RapPrediction, RapProposals, RapSelected
from htp_core.methods.rap.rewards import ASSUMED_CONFIDENCE, GOAL_REWARD, LEAST_RATING
from htp_core.runs import Run
from htp_core.runs.events.base import MethodStep
from htp_core.views.diagrams.search_tree_data import Drawing, SearchMoment, SearchRow


class RapDrawing(Drawing):
    value_name = "Q"
    key = "N counts visits. Q is what paths earn from a node on, or its own reward while N is 0."

    def __init__(self, run: Run) -> None:
        super().__init__(run)
        self.rated: dict[int, RapChild] = {}

    def tell(self, event: MethodStep, moment: SearchMoment) -> None:
        match event:
            case RapSelected():
                self.selected(event, moment, "The bonus (+) is √(ln N(parent) / max(1, N)).")
                if self.nodes[moment.node].looks[-1].status:
                    moment.notes.append(("", "This path has ended, so nothing is expanded."))
            case RapProposals(children=()):
                self.dead_end(moment, event.unreadable)
            case RapProposals():
                self._proposed(event, moment)
            case RapPrediction():
                self._predicted(event, moment)
            case RapBackedUp():
                if event.ending == "depth limit":
                    self.change(moment.node, status="depth limit", tone="bad")
                gets, q = ("mean", "largest") if event.averaged else ("sum", "mean")
                self.backed_up(
                    event, moment, f"A node gets the {gets} of the rewards from it down. Q is the {q} so far."
                )
            case RapChosen():
                self.chosen(moment, finished=event.among > 0)

    def _proposed(self, event: RapProposals, moment: SearchMoment) -> None:
        best = max(event.children, key=lambda child: child.quick_reward)
        moment.heading, moment.columns = "Next steps, with quick rewards", ["Step", "Likely", "Useful", "Reward"]
        moment.notes = [("", "The quick reward is ½ (ln likely + ln useful).")]
        if best.likelihood is None:
            moment.columns.remove("Likely")
            moment.notes = [("", f"The quick reward is √(useful × {ASSUMED_CONFIDENCE}).")]
        steps = [child.step for child in event.children]
        for child in event.children:
            self.rated[child.id] = child
            node = self.add(child.id, moment.node, child.step, steps, value=number(child.quick_reward))
            figures = [
                number(each) for each in (child.likelihood, child.usefulness, child.quick_reward) if each is not None
            ]
            moment.rows.append(SearchRow([node.label, *figures], "good" if child is best else "plain"))
        moment.lit = moment.about = [child.id for child in event.children]

    def _predicted(self, event: RapPrediction, moment: SearchMoment) -> None:
        if event.state is None:
            self.change(moment.node, status="no state", tone="bad")
            moment.heading, moment.notes = "No state", [("", "No prediction could be read, so the path ends here.")]
            return
        self.change(moment.node, value=number(event.reward))
        if event.finished:
            self.change(moment.node, status="predicts the goal", tone="good")
        moment.heading = "The predicted state"
        moment.notes = [("Reward", self._reward(event))]
        if comparison := self.compare(moment.node, event.state):
            self._compared(comparison, moment)
        if not comparison or comparison.unread:
            moment.notes.append(("Predicted", event.state))

    def _reward(self, event: RapPrediction) -> str:
        rated, reward = self.rated.get(event.node), number(event.reward)
        if rated is None:
            return reward
        if rated.likelihood is None:
            return f"√(useful {number(rated.usefulness)} × confident {number(event.confidence or 0)}) = {reward}"
        a, e = (number(max(rating, LEAST_RATING)) for rating in (rated.likelihood, rated.usefulness))
        return f"½ (ln {a} + ln {e}) + ½ × goal {GOAL_REWARD if event.finished else number(event.progress)} = {reward}"

    def _compared(self, comparison: StateComparison, moment: SearchMoment) -> None:
        """A prediction with words that cannot be read is not called wrong for what it seems to leave out."""
        facts, unread, refusal = comparison.facts, comparison.unread, comparison.refusal
        moment.show("Predicted", comparison.predicted)
        moment.show("True", comparison.true)
        wrong = [f for f in facts if f.predicted != f.true and (f.predicted or not unread)]
        if wrong or refusal:
            self.change(moment.node, untrue="impossible step" if refusal else "wrong state")
        if refusal:
            moment.notes.append(("Impossible step:", f"{refusal}."))
        if wrong or not (unread or refusal):
            moment.heading = f"The predicted state is {'wrong' if wrong else 'right'}"
        moment.columns = ["Fact", "Predicted", "True"]
        for fact in sorted(facts, key=lambda fact: fact not in wrong):
            cells = [fact.text, "yes" if fact.predicted else "?" if unread else "no", "yes" if fact.true else "no"]
            moment.rows.append(SearchRow(cells, "bad" if fact in wrong else "plain"))
