"""The events of LATS as a search tree: grades, observations, rollouts, checks, and reflections on failures."""

from collections.abc import Sequence

from htp_core.methods.feedback import FeedbackOptions
from htp_core.methods.lats.events import (
    LatsBackedUp,
    LatsChecked,
    LatsChild,
    LatsChosen,
    LatsExpanded,
    LatsGrade,
    LatsJudged,
    LatsReflected,
    LatsRolledOut,
    LatsSelected,
)
from htp_core.methods.mcts.events import number
from htp_core.phrases import counted
from htp_core.runs import Run
from htp_core.runs.events.base import MethodStep
from htp_core.views.diagrams.search_tree_data import Drawing, SearchMoment, SearchNode, SearchReflection


class LatsDrawing(Drawing):
    value_name = "V"
    key = (
        "N counts visits. V is the mean reward, and a tenth of the grade until a node is visited. Rollouts are dashed."
    )

    def __init__(self, run: Run) -> None:
        super().__init__(run)
        self.checks = 0 if run.header.settings.options(FeedbackOptions).feedback == "checker" else None
        self.rollout: list[SearchNode] = []
        """That of this iteration."""
        self.past: list[tuple[list[SearchNode], SearchNode]] = []
        """Each earlier rollout, and the node that stands for it."""

    def progress(self) -> str:
        checks = "self-judged" if self.checks is None else counted(self.checks, "check")
        return f"{super().progress()} · {checks}"

    def tell(self, event: MethodStep, moment: SearchMoment) -> None:
        match event:
            case LatsSelected():
                self._put_rollout_away()
                self.selected(event, moment, "The bonus (+) is √(2 ln N(parent) / N), or 0 if N is 0.")
                way = {0, *(node.id for node in self.path(moment.node))}
                dropped = (n.id for n in self.nodes.values() if n.kind == "kept" and n.parent in way)
                moment.tags |= {id: "exhausted" for id in dropped if all(s.node != id for s in event.scores)}
            case LatsExpanded(children=()) | LatsRolledOut(child=None):
                self.dead_end(moment, event.unreadable)
            case LatsExpanded():
                moment.heading = "Thoughts and next steps"
                steps, moment.reflections = [child.step for child in event.children], event.reflections
                moment.notes = [note for child in event.children for note in self._stepped(child, moment.node, steps)]
                moment.lit = moment.about = [child.id for child in event.children]
            case LatsRolledOut(child=LatsChild() as child):
                moment.heading = f"Rollout: graded {event.grade} of 10"
                moment.notes = self._stepped(child, moment.node)
                self.nodes[child.id].kind = "rollout"
                self.rollout.append(self.nodes[child.id])
                self.change(child.id, value=f"grade {event.grade}")
                moment.node, moment.lit, moment.about = child.id, [child.id], [child.id]
                self._show_observed(moment)
            case LatsGrade():
                self._graded(event, moment)
            case LatsChecked():
                self.checks = event.number
                moment.heading = status = f"Check {event.number} {'passes' if event.passed else 'fails'}"
                moment.notes = [("The checker:", event.summary)]
                self._rewarded(moment.node, float(event.passed), status.lower())
            case LatsBackedUp():
                if event.ending == "depth limit":
                    self.change(moment.node, status="depth ran out", tone="bad")
                self.backed_up(event, moment, "V is the running mean of what a node gets. A failed final node gets −1.")
                moment.tags.setdefault(moment.node, f"↑ {number(event.reward)}")
            case LatsReflected():
                text = event.text or "No reflection could be read."
                self.change(moment.node, reflection=event.number)
                self.reflections.append(SearchReflection(len(self.moments), event.number, text, self._failure(moment)))
                moment.heading = f"Reflection {event.number}"
                moment.notes = [("The failure:", event.failure), ("The reflection:", text)]
            case LatsChosen():
                self._bring_back(moment.node)
                self.chosen(moment, event.finished)

    def _stepped(self, child: LatsChild, parent: int, siblings: Sequence[str] = ()) -> list[tuple[str, str]]:
        self.add(child.id, parent, child.step, siblings).observation = child.observation or ""
        if child.refused or child.finished:
            self.change(
                child.id, status="refused" if child.refused else "whole plan", tone="bad" if child.refused else "plain"
            )
        notes = [("Thought:", child.thought), ("Observed:", child.observation or "")]
        return [(self.nodes[child.id].label, ""), *(note for note in notes if note[1])]

    def _graded(self, event: LatsGrade, moment: SearchMoment) -> None:
        value, graded = (event.grade or 0) / 10, f"graded {event.grade} of 10" if event.grade else "not graded"
        moment.notes = [(self.nodes[moment.node].label, ""), ("", event.why)]
        self._show_observed(moment)
        if isinstance(event, LatsJudged):
            moment.heading = f"The whole plan is {graded}"
            self._rewarded(moment.node, value, f"plan {event.grade}/10" if event.grade else "unreadable")
        else:
            moment.heading = f"This step is {graded}"
            self.change(moment.node, value=number(value))

    def _show_observed(self, moment: SearchMoment) -> None:
        if self.nodes[moment.node].observation and (comparison := self.compare(moment.node, "")):
            moment.show("Observed", comparison.true)

    def _failure(self, moment: SearchMoment) -> str:
        node = self.nodes[moment.node]
        place = f"Rollout {self.iteration}" if node.kind == "rollout" else node.label
        return f"{place} ✕ {node.looks[-1].status}"

    def _rewarded(self, id: int, reward: float, status: str) -> None:
        self.change(id, status=status, tone="good" if reward == 1 else "bad")
        if self.nodes[id].kind == "kept":
            self.change(id, value=number(reward))

    def _put_rollout_away(self) -> None:
        if not self.rollout:
            return
        first, end = self.rollout[0], self.rollout[-1].looks[-1]
        stand_in = self.add(-1 - len(self.past), first.parent or 0, f"Rollout {self.iteration}")
        self.change(stand_in.id, status=end.status, tone=end.tone, reflection=end.reflection)
        stand_in.kind = "past rollout"
        ids = {node.id for node in self.rollout}
        for earlier in self.moments[first.looks[0].since :]:
            if ids.intersection(earlier.about):
                earlier.about = [*earlier.about, stand_in.id]
        for node in self.rollout:
            node.until = len(self.moments)
        self.past.append((self.rollout, stand_in))
        self.rollout = []

    def _bring_back(self, id: int) -> None:
        """The answer may lie in an earlier rollout, which is then drawn again."""
        for nodes, stand_in in self.past:
            if any(node.id == id for node in nodes):
                stand_in.until = len(self.moments)
                for node in nodes:
                    node.again = len(self.moments)
