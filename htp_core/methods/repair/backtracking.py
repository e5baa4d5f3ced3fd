"""Going back after a dead end: to a pruned hyperchain, or to a leaf that may have more branches."""

from dataclasses import replace

from htp_core.methods.htp import Hyperchain
from htp_core.methods.htp.context import SearchContext
from htp_core.methods.htp.shelf import Shelved
from htp_core.runs import render
from htp_core.runs.events.repairs import Backtracked


def go_back(context: SearchContext, shelf: list[Shelved], repair: int) -> tuple[SearchContext, Hyperchain]:
    """Take the best off the shelf, for the search to start from."""
    among = sum(each.leaf is None for each in shelf)
    shelf.remove(best := max(shelf, key=lambda each: each.promise))
    start = best.chain.anew()
    context.session.emit(
        Backtracked(repair=repair, earlier=best.chain.id, chain=start.id, score=best.score, among=among, node=best.leaf)
    )

    def told(tried: str) -> str:
        parts = [context.told and context.told(""), tried and render(__package__, "others", tried=tried)]
        return "\n\n".join(filter(None, parts))

    return replace(context, resumed=replace(best, chain=start), told=told), start
