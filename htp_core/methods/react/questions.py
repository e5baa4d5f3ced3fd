"""ReAct's two questions. Neither prompt holds the knowledge: only its ground rules, and what was searched for."""

from collections.abc import Sequence

from htp_core.methods.briefing import Briefing
from htp_core.methods.react.actions import PLAN, SAVE, Move, holds_whole_action, read_move, write_move
from htp_core.methods.react.memory import Memory
from htp_core.methods.react.stopping import FAILURES, REPEATS
from htp_core.methods.react.tools import SearchTools
from htp_core.runs import Blank, Form, Menu, Question, Unreadable, render

TEMPERATURE = 0.0
_WHOLE_QUERY = "The task, word for word"


def next_move(briefing: Briefing, tools: SearchTools, memory: Memory, most: int) -> Question[Move]:
    number, history = len(memory.turns) + 1, memory.history()
    actions = render(__package__, "actions", searches=tools.manual())

    def reply(texts: Sequence[str]) -> str:
        thought, action = (" ".join(text.split()) for text in texts)
        if not action:
            raise Unreadable("Write an action too.")
        return write_move(thought, action)

    return Question(
        id=f"action {number}",
        kind="act",
        title=f"What is action {number} of at most {most}?",
        facts=[[str(turn.move.action), turn.failed] for turn in memory.turns],
        prompt=render(
            __package__,
            "act",
            query=briefing.query,
            knowledge=tools.ground_rules(),
            format=briefing.plan_format,
            actions=actions,
            history=history,
            number=number,
            most=most,
            repeats=REPEATS,
            failures=FAILURES,
        ),
        parse=lambda reply: read_move(reply, [*tools.parameters, SAVE, PLAN]),
        is_whole=holds_whole_action,
        temperature=TEMPERATURE,
        menu=lambda: _menu(briefing, tools, memory),
        form=lambda: Form(
            hint=actions,
            blanks=[Blank("Your thought", "line"), Blank("Your action, as Name[arguments]", "line")],
            reply=reply,
            background="\n".join([tools.ground_rules(), "", *history]).strip(),
        ),
    )


def plan_from_notebook(briefing: Briefing, tools: SearchTools, memory: Memory, query: str) -> Question[str]:
    """`query` is what the agent passed on, which need not be the whole task."""
    known = f"{tools.ground_rules()}\n{memory.notes() or 'The notebook is empty.'}"
    return Question(
        id="plan",
        kind="plan",
        title="What is the plan, from the notebook alone?",
        facts=[query, [page.table.title for page in memory.notebook]],
        prompt=render(__package__, "plan", query=query, knowledge=known, format=briefing.plan_format),
        parse=briefing.read_plan,
        is_whole=briefing.plan_is_whole,
        temperature=TEMPERATURE,
        form=lambda: Form(briefing.plan_format, [Blank("The plan")], lambda texts: texts[0], known),
    )


def _menu(briefing: Briefing, tools: SearchTools, memory: Memory) -> Menu[str]:
    """The first pick is an action's name, and the second all that goes in its brackets."""
    fetched = [table.title for table in memory.tables]
    arguments = {name: [", ".join(each) for each in tools.suggestions(name, fetched)] for name in tools.parameters}
    arguments |= {SAVE: fetched[-1:], PLAN: [_WHOLE_QUERY]}

    def options(picks: Sequence[str]) -> list[str]:
        if not picks:
            return [name for name, offered in arguments.items() if offered]
        return arguments[picks[0]] if len(picks) == 1 else []

    def reply(picks: Sequence[str]) -> str:
        name, argument = picks
        return write_move("", f"{name}[{' '.join(briefing.query.split()) if name == PLAN else argument}]")

    hint = f"Pick an action, then what it is for. The planner will see only the tables that you save with {SAVE}."
    return Menu(hint, options, reply, least=2)
