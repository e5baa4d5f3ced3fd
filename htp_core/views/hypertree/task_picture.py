"""Asking a run's domain to draw its task."""

from collections.abc import Iterator

from htp_core.domains import DOMAINS
from htp_core.domains.task_pictures import ChainOutline, Division, TaskPicture
from htp_core.errors import InputError
from htp_core.runs import Run
from htp_core.runs.events.planning import Expanded
from htp_core.views.hypertree.growth import Growth


def task_picture(run: Run, growth: Growth, divides: bool) -> TaskPicture | None:
    """A run still plays where its domain is unknown here, or cannot read its task."""
    domain = DOMAINS.get(run.header.task.domain)
    if not domain or not domain.draw_task:
        return None
    try:
        return domain.draw_task(run.header.task.public(), _outlines(run, growth) if divides else ())
    except InputError:
        return None


def _outlines(run: Run, growth: Growth) -> Iterator[ChainOutline]:
    nodes = growth.nodes
    divisions = [
        Division(nodes[edge.parent].label, tuple(nodes[id].label for id in edge.children), nodes[edge.parent].depth)
        for edge in growth.edges
    ]
    stuck = {each.chain: nodes[each.node].label for each in run.all(Expanded) if not each.branches and not each.scope}
    for id, chain in ((id, chain) for id, chain in growth.chains.items() if id >= 0):
        own = [divisions[edge] for edge in growth.edges_of(id)]
        yield ChainOutline(id, own, chain.fate in ("pruned", "dead end"), stuck.get(id))
