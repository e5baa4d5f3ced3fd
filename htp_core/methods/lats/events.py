"""The events of LATS. The nodes of rollouts are numbered with those of the tree, though the tree does not keep them."""

from typing import Literal

from htp_core.methods.feedback import CheckerConsulted
from htp_core.methods.mcts.events import SearchStep, TreeBackedUp, TreeSelected, number, quoted
from htp_core.phrases import counted, listed, shortened
from htp_core.runs.events.base import Frozen

Ending = Literal["finished", "refused", "depth limit", "dead end"]
Stop = Literal["reward", "exhausted", "iterations"]


class LatsChild(Frozen):
    id: int
    step: str
    thought: str = ""
    finished: bool = False
    observation: str | None = None
    refused: bool = False


class LatsSelected(TreeSelected):
    type: Literal["lats.selected"] = "lats.selected"
    value_name = "V"


class LatsExpanded(SearchStep):
    """With no children, the node is a dead end."""

    type: Literal["lats.expanded"] = "lats.expanded"
    line = "propose"

    children: tuple[LatsChild, ...] = ()
    unreadable: bool = False
    reflections: int = 0
    """How many the prompt held."""

    def caption(self) -> str:
        if not self.children:
            return f"{_no_step(self.unreadable)} after {self.place}, so that is a dead end."
        who = f"With {counted(self.reflections, 'reflection')} in mind, the model" if self.reflections else "The model"
        names = [quoted(shortened(child.step, 40)) for child in self.children]
        steps = listed(names, 3) if len(set(names)) == len(names) else f"{len(names)} next steps, such as {names[0]}"
        refused = sum(child.refused for child in self.children)
        return f"{who} proposes {steps}{f', and the simulator refuses {refused}' if refused else ''}."


class LatsGrade(SearchStep):
    """The base of a grade."""

    grade: int | None = None
    """None if no reply could be read, which counts as 0."""
    why: str = ""


class LatsEvaluated(LatsGrade):
    type: Literal["lats.evaluated"] = "lats.evaluated"
    line = "grade"

    def caption(self) -> str:
        if self.grade is None:
            return f"No grade can be read for {self.place}, so its V is 0."
        return (
            f"The model grades {self.place} {self.grade} of 10, so its V is {number(self.grade / 10)}{_why(self.why)}"
        )


class LatsJudged(LatsGrade):
    """The model's own verdict on a finished plan."""

    type: Literal["lats.judged"] = "lats.judged"
    line = "judge"

    def caption(self) -> str:
        if self.grade is None:
            return f"No reply can be read about the plan that ends in {self.place}, so its reward is 0."
        reward = number(self.grade / 10)
        return f"The model grades its own whole plan {self.grade} of 10, for a reward of {reward}{_why(self.why)}"


class LatsChecked(SearchStep, CheckerConsulted):
    """Its question is the one at which the model wrote the trajectory out as a plan."""

    type: Literal["lats.checked"] = "lats.checked"
    line = "judge"

    number: int

    def caption(self) -> str:
        verdict = "passes the plan, for a reward of 1" if self.passed else "fails the plan, for a reward of 0"
        return f"In check {self.number}, the checker {verdict}{_why(self.summary)}"


class LatsRolledOut(SearchStep):
    """One step of a rollout, which goes on from `node`. With no child, it is a dead end."""

    type: Literal["lats.rolled_out"] = "lats.rolled_out"
    line = "rollout"

    child: LatsChild | None = None
    grade: int | None = None
    among: int = 0
    unreadable: bool = False

    def caption(self) -> str:
        if self.child is None:
            return f"{_no_step(self.unreadable)} after {self.place}, so the rollout is at a dead end."
        which = "the only step proposed" if self.among == 1 else f"the best of {self.among} steps"
        refusal = ", but the simulator refuses it" * self.child.refused
        return f"The rollout takes {quoted(self.child.step)}, {which}, graded {self.grade} of 10{refusal}."


class LatsBackedUp(TreeBackedUp):
    """`node` is where the trajectory ended, in a rollout or in the tree. Only the tree's nodes are updated."""

    type: Literal["lats.backed_up"] = "lats.backed_up"

    ending: Ending
    reward: float

    def caption(self) -> str:
        cause = {
            "finished": "The plan fell short",
            "refused": "A step was refused",
            "depth limit": "The depth ran out",
            "dead end": "The attempt met a dead end",
        }[self.ending]
        root = self.updates[-1]
        return (
            f"{cause}, so a reward of {number(self.reward)} flows up the path, "
            f"and the start now has N = {root.visits} and V = {number(root.value)}."
        )


class LatsReflected(SearchStep):
    """`node` is where the trajectory failed."""

    type: Literal["lats.reflected"] = "lats.reflected"
    line = "reflect"

    number: int
    failure: str
    text: str = ""
    """Empty if no reply could be read."""

    def caption(self) -> str:
        if not self.text:
            return f"No reflection can be read on the failure at {self.place}, so later prompts show the failure alone."
        return f"Reflection {self.number} enters the later prompts{_why(self.text, 170)}"


class LatsChosen(SearchStep):
    type: Literal["lats.chosen"] = "lats.chosen"
    line = "choose"

    stop: Stop
    finished: bool
    reward: float

    def caption(self) -> str:
        if self.stop == "reward":
            return f"A reward of 1 stops the search, and the answer is the path that ends in {self.place}."
        cause = "Every branch is exhausted" if self.stop == "exhausted" else "The iterations are used up"
        if self.finished:
            return f"{cause}, so the answer is the best finished path, whose reward is only {number(self.reward)}."
        if not self.node:
            return f"{cause} with no step to go on from, so the model must write the plan unaided."
        return f"{cause} and no path finished, so the model must complete the best graded, which ends in {self.place}."


def _no_step(unreadable: bool) -> str:
    return "No proposal can be read" if unreadable else "The model sees no step"


def _why(text: str, most: int = 110) -> str:
    """The end of a caption."""
    return f": “{shortened(text, most).rstrip('.')}”." if text else "."
