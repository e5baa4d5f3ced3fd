"""One plain sentence for each step of a repair or an amendment."""

from htp_core.phrases import counted, listed, shortened
from htp_core.runs.events.repairs import Amended, Backtracked, Reopened, Reviewed
from htp_core.views.hypertree.captions import because, noun, quoted
from htp_core.views.hypertree.growth import Growth


def backtracked(growth: Growth, event: Backtracked, divides: bool) -> str:
    paper = ", and the paper's method would end here" * (event.repair == 1)
    opening = f"No {noun(divides)} is left{paper}. Repair {event.repair}"
    if event.node is not None:
        label = quoted(growth.nodes[event.node].label)
        return f"{opening} has no promising one to go back to, so it reopens {label} and asks for more branches."
    which = "the only one" if event.among == 1 else f"the best of the {event.among}"
    score = "" if event.score is None else f" (score {event.score:.2g})"
    return f"{opening} goes back to {growth.chains[event.earlier].name}, {which} that pruning had dropped{score}."


def reviewed(growth: Growth, event: Reviewed) -> str:
    if event.unreadable:
        return "The review got no readable reply, so the draft stands."
    if event.writing:
        return because("The review blames the writing, and not the outline", event.why)
    if event.node is None:
        return because("The review names no node to redo", event.why)
    return because(f"The review blames {quoted(growth.nodes[event.node].label)}", event.why)


def amended(growth: Growth, event: Amended) -> str:
    where = f"at {quoted(growth.nodes[event.node].label)}" if event.node != growth.root else "in the plan"
    return f"The user wants a change {where}: “{shortened(event.say, 200)}”"


def reopened(growth: Growth, event: Reopened) -> str:
    if not event.nodes:
        return "The whole tree stays, and only the plan is written again."
    first, *others = (quoted(growth.nodes[node].label) for node in event.nodes)
    if event.nodes == (growth.root,):
        return f"{first} is reopened and told why. It is the root, so every choice is made again."
    named = listed(others) if len(others) <= 3 else counted(len(others), "other node")
    return f"{first} is reopened and told why{f', and with it {named}' if others else ''}. The rest of the tree stays."
