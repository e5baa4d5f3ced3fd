"""A run's outline as it stands at the end, after any repairs, with the steps that it grew."""

from typing import NamedTuple

from htp_core.runs import Run
from htp_core.views.graphs import built, chosen_edges, has_hypertree


class OutlineLine(NamedTuple):
    node: int
    label: str
    depth: int
    is_step: bool
    result: str
    """Of a sub-task, or the note on a node above them. Other nodes have none."""


def final_outline(run: Run) -> list[OutlineLine]:
    """In reading order. Before the decision it is the first live hyperchain, and a diagram's method has none."""
    if not has_hypertree(run):
        return []
    builder = built(run)
    growth, worked, below = builder.growth, builder.workings.latest, dict[int, list[int]]()
    for index in sorted(chosen_edges(builder, or_first=True)):
        below.setdefault(growth.edges[index].parent, []).extend(growth.edges[index].children)
    lines, waiting = [], [growth.root]
    while waiting:
        node = growth.nodes[waiting.pop()]
        result = worked[node.id].result if node.id in worked else ""
        lines.append(OutlineLine(node.id, node.label, node.depth, node.kind == "step", result))
        waiting.extend(reversed(below.get(node.id, [])))
    return lines


def amendable_outline(run: Run) -> list[OutlineLine]:
    """Only the root, where the method amends a plan as a whole."""
    reopens = has_hypertree(run) and built(run).method.reopens
    return final_outline(run) if reopens else [OutlineLine(0, "Plan", 0, False, "")]


def outline_text(run: Run, numbered: bool = False) -> str:
    """Indented. With numbers, it lists the nodes that can be amended."""
    return "\n".join(
        f"{line.node:>4}  " * numbered + "  " * line.depth + (line.label if line.is_step else f"[{line.label}]")
        for line in (amendable_outline if numbered else final_outline)(run)
    )
