"""Algorithm 1: top-down hypertree construction."""

from collections.abc import Callable, Sequence

from htp_core import limits
from htp_core.hypertree.pruning import decide, prune
from htp_core.hypertree.search import Search
from htp_core.hypertree.structure import Hyperchain, Hypertree
from htp_core.runs.session import GaveUp

Select = Callable[[int, Sequence[Hyperchain]], Sequence[int]]
Expand = Callable[[int, Sequence[Hyperchain], Sequence[int]], Sequence[Sequence[Hyperchain]]]


def construct(search: Search, tree: Hypertree, select: Select, expand: Expand, depth: int | None) -> Hyperchain:
    """The planning outline O.

    The paper's loop over hyperchains (i) is inside `select` and `expand`, so that its questions go out together.
    """
    width = search.settings.width
    hyperchains = [tree.first_chain()]  # H <- q
    for d in range(1, (depth or limits.ROUNDS) + 1):  # for d <- 1 to K
        if not any(chain.open for chain in hyperchains):
            break

        if len(hyperchains) > width:  # if m > W, filter the hyperchains
            hyperchains = prune(search, d, hyperchains)

        growing = [chain for chain in hyperchains if chain.open]  # those with divisible nodes
        complete = [chain for chain in hyperchains if not chain.open]
        leaves = select(d, growing)  # select a node g* in each
        offspring = expand(d, growing, leaves)  # retrieve the rules, expand g*, attach the branches

        # A branch holds only in the hyperchain that it was made for, so the live ones are kept, not read off H.
        hyperchains = complete + [chain for branches in offspring for chain in branches]
        if not hyperchains:
            raise GaveUp("Every hyperchain that was kept reached a dead end.")

    return decide(search, hyperchains)  # select the optimal hyperchain C*
