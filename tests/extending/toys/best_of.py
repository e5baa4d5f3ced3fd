"""Best of N: chain of thought several times, and a last call to pick one of its plans."""

from typing import Literal

from pydantic import Field

from htp_core.methods.method import LAST_LINES, Method, Plan
from htp_core.runs import Options, Question, Unreadable
from htp_core.runs.events.base import MethodStep


class Drafts(Options):
    drafts: int = Field(default=2, ge=1, le=9, description="How many plans to choose from.")


class Picked(MethodStep):
    line = "pick"
    type: Literal["picked"] = "picked"
    draft: int

    def caption(self):
        return f"Draft {self.draft} is picked."


class BestOf(Method):
    label = "Best of N"
    about = "picks one of several drafts"
    options = Drafts
    prompts = (__package__,)
    inner = ("cot",)

    def plan(self, context):
        inner, numbers = self.inner_method("cot"), range(1, self.settings.options(Drafts).drafts + 1)
        plans = [inner.plan(context.scoped(f"draft {number}")).text for number in numbers]

        def parse(reply):
            if reply.strip() not in map(str, numbers):
                raise Unreadable("Give the number of a draft.")
            return int(reply)

        prompt = context.prompt(__package__, "pick", plans=plans)
        draft = context.session.ask(Question("pick", "pick", "Which draft is best?", plans, prompt, parse))
        context.session.emit(Picked(draft=draft, question="pick"))
        return Plan(plans[draft - 1], "pick")

    def pseudocode(self):
        return [("draft", "Write each draft"), ("pick", "Pick one"), *LAST_LINES]
