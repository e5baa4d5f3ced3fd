"""One-shot: one call, which sees another task with its plan."""

from htp_core.methods.method import Context, Plan
from htp_core.methods.one_call import OneCall


class OneShot(OneCall):
    label = "One-shot"
    about = "one reply, after an example"
    prompts = (__name__,)

    def plan(self, context: Context) -> Plan:
        briefing = context.briefing
        prompt = context.prompt(__name__, "after_example", example=briefing.example, format=briefing.plan_format)
        return self.ask_for_plan(context, "What is the plan, given one example?", prompt)
