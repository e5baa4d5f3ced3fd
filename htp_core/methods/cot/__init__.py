"""Chain of thought: one call, which reasons step by step and then gives the plan."""

from htp_core.methods.method import Context, Plan
from htp_core.methods.one_call import OneCall


class ChainOfThought(OneCall):
    label = "Chain of thought"
    about = "one reply, step by step"
    prompts = (__name__,)
    reasons_first = True

    def plan(self, context: Context) -> Plan:
        prompt = context.prompt(__name__, "step_by_step", format=context.briefing.plan_format)
        return self.ask_for_plan(context, "What is the plan, thinking step by step?", prompt)
