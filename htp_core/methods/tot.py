"""Tree of thoughts: HTP's search, where every branch is one undivided step."""

from htp_core.methods.htp import Work
from htp_core.methods.htp.construction import search_lines
from htp_core.methods.htp.context import SearchContext
from htp_core.methods.htp.generation import generate_plan
from htp_core.methods.htp.thoughts import grow_thoughts
from htp_core.methods.method import LAST_LINES, Context, Method, Plan, Pseudocode


class TreeOfThoughts(Method):
    label = "Tree of thoughts"
    about = "searches over chains"
    prompts = ("htp_core.methods.htp",)
    board = "hypertree"
    searches = True

    def plan(self, context: Context) -> Plan:
        context = SearchContext(**vars(context), settings=self.settings, divides=False, knows_all=True)
        return generate_plan(context, grow_thoughts(context), Work())

    def pseudocode(self) -> Pseudocode:
        return [*search_lines(self.settings, divides=False), *LAST_LINES]
