"""Tree of thoughts: HTP's search, where every branch is one undivided step."""

from htp_core.methods.briefing import Briefing
from htp_core.methods.htp.construction import plant, search_calls, search_lines
from htp_core.methods.htp.context import SearchContext
from htp_core.methods.htp.thoughts import grow_thoughts
from htp_core.methods.method import Context, Plan, Pseudocode
from htp_core.methods.repair.method import RepairingMethod
from htp_core.methods.repair.planning import Planning
from htp_core.runs import Calls


class TreeOfThoughts(RepairingMethod):
    label = "Tree of thoughts"
    about = "searches over chains"
    board = "hypertree"
    searches = True

    def plan(self, context: Context) -> Plan:
        context = SearchContext(**vars(context), settings=self.settings, divides=False, knows_all=True)
        return Planning(context, grow_thoughts).plan(plant(context, "Plan"))

    def calls(self, briefing: Briefing) -> dict[str, Calls]:
        return self.with_repairs(search_calls(self.settings, briefing.most_steps, divides=False))

    def pseudocode(self) -> Pseudocode:
        return [*search_lines(self.settings, divides=False), *self.last_lines()]
