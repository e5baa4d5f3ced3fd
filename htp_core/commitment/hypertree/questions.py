"""The agent's one question: the ways to do a node."""

from collections.abc import Iterator

from htp_core.commitment.hypertree import tree as bounds
from htp_core.commitment.hypertree.answers import ways_by_rules
from htp_core.commitment.hypertree.menu import ways_menu
from htp_core.commitment.hypertree.options import HypertreeOptions
from htp_core.commitment.hypertree.replies import read_ways, write_ways
from htp_core.commitment.hypertree.tree import Alternative, Hypertree, Node
from htp_core.commitment.questions import facts_of
from htp_core.commitment.situation import Situation
from htp_core.runs import Question, Unreadable, render


def divide_question(
    now: Situation, tree: Hypertree, node: Node, call: int, unreadable: str
) -> Question[list[Alternative] | Unreadable]:
    """As for any planner, a reply that cannot be read is a failed attempt, and not a reason for a free try."""

    def parse(reply: str) -> list[Alternative] | Unreadable:
        try:
            return read_ways(reply, now.briefing.read, node.levels_left)
        except Unreadable as problem:
            return problem

    outline = "\n".join(_outline(tree.root, node, ""))
    start = f", from {now.knowledge.room}" if now.knowledge.room else ""
    return Question(
        id=f"round-{len(now.rounds) + 1}" + (f"/call-{call + 1}" if call else ""),
        kind="reopen" if node.ways else "divide",
        title=f"Give {'new ways' if node.ways else 'the ways'} to do “{node.label}”{start}.",
        facts=[facts_of(now), node.id, node.label, len(node.ways)],
        prompt=render(
            __package__,
            "divide",
            now=now,
            node=node,
            outline=outline,
            unreadable=unreadable,
            bounds=bounds,
            breaks_off=now.settings.options(HypertreeOptions).break_off,
        ),
        parse=parse,
        by_rules=now.briefing.route and (lambda: write_ways(ways_by_rules(now, node))),
        menu=ways_menu(now, node),
        ask_again=False,
        focus={"node": node.id},
    )


def why_reopened(node: Node) -> str:
    """Why its last ways were ruled out."""
    return " ".join(dict.fromkeys(way.ruled_out.why for way in node.latest if way.ruled_out))


def _outline(node: Node, asked: Node, indent: str) -> Iterator[str]:
    actions = f": {'; '.join(action.text for action in node.actions)}" if node.actions else ""
    state = "DONE" if node.is_done else "ASKED NOW" if node is asked else "" if actions or node.way else "for later"
    yield f"{indent}- {node.label}{actions}" + (f" [{state}]" if state else "")
    for number, way in enumerate(() if node.is_done else node.ways, 1):
        name = f"{indent}  way {number}" + (f" ({way.guess})" if way.guess else "")
        yield f"{name} is ruled out. {way.ruled_out.why}" if way.ruled_out else f"{name}:"
        for part in () if way.ruled_out else way.parts:
            yield from _outline(part, asked, f"{indent}    ")
