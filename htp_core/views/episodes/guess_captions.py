"""One plain sentence for each step that changes an agent's hypertree of guesses, as it stands after the change."""

from collections import Counter
from collections.abc import Sequence

from htp_core.phrases import counted, listed, shortened
from htp_core.runs.events.guesses import Divided, RuledOut
from htp_core.views.episodes.guesses import Guesses


def divided(event: Divided, tree: Guesses, caller: str, again: bool) -> str:
    """`caller` is such as "Call 2". `again` says that the node had run out of alternatives."""
    task, is_part = _quoted(tree.label(event.node)), bool(tree.above(event.node))
    own = [way for way in event.ways if way.node == event.node]
    if again:
        new = _quoted(own[0].guess) if len(own) == 1 and own[0].guess else counted(len(own), "new one")
        gives = f"gives it {new}{', and the rest stays' * is_part}" if own else "finds no other"
        return f"{task} has no alternative left, so the agent asks again: {caller.lower()} {gives}."
    if is_part:
        gives = f"gives it {counted(len(own), 'alternative' if own[1:] else 'way')}" if own else "finds no way"
        return f"It is the turn of {task}, which was left undivided, so the agent asks: {caller.lower()} {gives}."
    if not own:
        return f"{caller} finds no way to {task}."
    if len(own) > 1:
        return f"{caller} gives {task} {len(own)} alternatives, of which one is enough."
    guesses = sum(bool(way.guess) for way in event.ways)
    holds = f", and holds {counted(guesses, 'guess', 'guesses')} as alternatives" * (guesses > 1)
    return f"{caller} divides {task} into {counted(len(own[0].children), 'sub-task')}{holds}."


def pursued(tree: Guesses, before: Sequence[int], was_asked: bool) -> str:
    """`before` is the hyperchain that the agent acted on until now. Of nested guesses, the outermost is named."""
    plans = f"plans {counted(len(tree.leaves), 'action')}"
    new = [tree.ways[way] for way in tree.pursued if way not in before]
    chosen = [way for way in new if way.guess or len(tree.alternatives(way.node)) > 1]
    outermost = [way for way in chosen if not any(other.node in tree.above(way.node) for other in chosen)]
    names = listed([_quoted(tree.name(way.edge)) for way in outermost], 3)
    if was_asked:
        return f"It acts on one hyperchain{f', with {names},' * bool(names)} and {plans}."
    if names:
        return f"With no call, it moves to the next alternative{'s' * (len(outermost) > 1)}, {names}, and {plans}."
    return f"With no call, it keeps to its hyperchain and {plans}."


def ruled_out(events: Sequence[RuledOut], tree: Guesses, node: int, origin: int | None) -> str:
    """`origin` is where a failure starts on its way up to `node`."""
    times = Counter(_quoted(tree.name(event.edge)) for event in events)
    names = listed([name + f" at {count} nodes" * (count > 1) for name, count in times.items()], 3)
    what = f"{len(events)} alternatives: {names}" if len(times) > 2 else names
    task, is_out = _quoted(tree.label(node)), tree.has_run_out(node)
    if origin is None:
        cause = "The rejection" if events[0].by == "rejection" else "What it has seen"
        return f"{cause} rules out {what}{f', so {task} has no alternative left' * is_out}."
    failure = "The rejection travels up from its leaf"
    if events[0].given_up is not None:
        failure = f"With no way for {_quoted(tree.label(origin))}, the failure travels up"
    last = ", its last alternative" * (is_out and len(events) == 1)
    return f"{failure} to {task}, and prunes {what}{last}."


def _quoted(label: str) -> str:
    return f"“{shortened(label, 44)}”"
