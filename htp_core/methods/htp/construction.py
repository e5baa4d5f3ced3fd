"""Algorithm 1: top-down hypertree construction."""

from collections.abc import Callable, Mapping, Sequence

from htp_core import limits
from htp_core.methods.htp.context import SearchContext
from htp_core.methods.htp.pruning import decide, prune
from htp_core.methods.htp.structure import ROOT, Hyperchain, Hypertree
from htp_core.methods.method import Pseudocode
from htp_core.methods.settings import PlanSettings
from htp_core.runs import Calls, GaveUp
from htp_core.runs.events.planning import Decided, Rooted

Select = Callable[[SearchContext, int, Sequence[Hyperchain]], Mapping[Hyperchain, int]]
Expand = Callable[[SearchContext, int, Sequence[Hyperchain], Sequence[int]], Sequence[Sequence[Hyperchain]]]
Search = Callable[[SearchContext, Hyperchain], Hyperchain]
"""`construct`, with a method's own ways to select and expand."""


class AllDead(GaveUp):
    """No hyperchain is left."""


def construct(
    select: Select, expand: Expand, depth: int | None, context: SearchContext, start: Hyperchain
) -> Hyperchain:
    """The planning outline O. It starts from the root alone, or in a repair from the part of an outline that is kept.

    The paper's loop over hyperchains (i) is inside `select` and `expand`, so that its questions go out together.
    """
    width = context.settings.width
    hyperchains = [start]  # H <- q
    for d in range(len(start.edges) + 1, (depth or limits.ROUNDS) + 1):  # for d <- 1 to K
        if not any(chain.open for chain in hyperchains) or _was_decided(context):
            break

        if len(hyperchains) > width:  # if m > W, filter the hyperchains
            hyperchains = prune(context, d, hyperchains)

        growing = [chain for chain in hyperchains if chain.open]  # those with divisible nodes
        complete = [chain for chain in hyperchains if not chain.open]
        leaves = select(context, d, growing)  # select a node g* in each
        offspring = expand(context, d, [*leaves], [*leaves.values()])  # retrieve rules, expand g*, attach branches

        # A branch holds only in the hyperchain that it was made for, so the live ones are kept, not read off H.
        hyperchains = complete + [chain for branches in offspring for chain in branches]
        if not hyperchains:
            raise AllDead(start.tree.last_ending or "Every hyperchain that was kept reached a dead end.")

    return decide(context, hyperchains)  # select the optimal hyperchain C*


def _was_decided(context: SearchContext) -> bool:
    """A stored run may have had fewer rounds than its task gets now."""
    return context.session.asked_next("decide") or context.session.recorded(Decided) is not None


def plant(context: SearchContext, root: str, library: str | None = None) -> Hyperchain:
    """A hypertree that is only its root, as its one hyperchain."""
    tree = Hypertree(root)
    context.session.emit(Rooted(root=tree.nodes[ROOT], library=library))
    return tree.first_chain()


def search_calls(settings: PlanSettings, steps: int, divides: bool) -> dict[str, Calls]:
    """The questions of Algorithm 1, if it takes at most so many rounds where no depth is given."""
    rounds, has_choice = settings.depth or steps, settings.without != "decision" and settings.branches > 1
    chains = 1 + (rounds - 1) * (settings.width if has_choice else 1)
    calls = {"select": Calls(0, chains, quotes=1)} if divides and settings.without != "selection" else {}
    calls["expand"] = Calls(0 if divides else 1, chains, quotes=1)
    if has_choice and settings.pruning == "llm":
        calls["prune"] = Calls(0, rounds - 1, quotes=1)
    return calls | ({"decide": Calls(0, 1, quotes=1)} if has_choice else {})


def search_lines(settings: PlanSettings, divides: bool) -> Pseudocode:
    """Algorithm 1 as the player shows it."""
    noun, most = "hyperchain" if divides else "path", 1 if settings.without == "decision" else settings.branches
    return [
        ("root", "Start from the task, then repeat:"),
        *([("select", "Select a divisible leaf in each")] if divides else []),
        ("expand", f"Expand it into up to {most} branch{'es' * (most != 1)}"),
        ("prune", f"Prune to {settings.width} {noun}{'s' * (settings.width != 1)} (the width)"),
        ("decide", f"Decide on one {noun}: the outline"),
    ]
