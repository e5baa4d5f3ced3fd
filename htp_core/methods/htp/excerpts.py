"""An outline as a prompt shows it. However large the outline is, the prompt stays within a bound."""

from collections.abc import Callable, Iterator, Sequence

from htp_core.methods.htp.structure import ROOT, Hyperchain

OUTLINE_CHARACTERS = 6_000
"""Of an outline that is only the context of a question."""
WORK_CHARACTERS = 32_000
"""Of what a question is about, such as the worked outline that becomes the plan."""

_LONGEST_LINE = 1_000
_GAP = "({:,} more lines are left out)"


def outline_around(chain: Hyperchain, focus: int) -> list[str]:
    """What fixed rules added says nothing about the choices made, so it shows only on the way to the focus."""
    way = {focus, *chain.tree.ancestors(focus)}
    nodes, lines = zip(*_brief(chain, way, ROOT, ""), strict=True)
    at = max(index for index, node in enumerate(nodes) if node in way)
    return _within(lines, OUTLINE_CHARACTERS, lambda index: (nodes[index] not in way, abs(index - at)))


def upper_levels(lines: Sequence[str], most: int) -> list[str]:
    """Indented lines, of which the deepest give way first."""
    return _within(lines, most, lambda index: (len(lines[index]) - len(lines[index].lstrip()), index))


def latest(lines: Sequence[str], most: int) -> list[str]:
    """Lines of which the oldest give way first."""
    return _within(lines, most, lambda index: (0, -index))


def _brief(chain: Hyperchain, way: set[int], node: int, indent: str) -> Iterator[tuple[int, str]]:
    line, children = f"{indent}[{chain.label(node)}]", chain.children(node)
    if chain.is_leaf(node) or (node not in way and _all_fixed(chain, node)):
        yield node, line
    elif all(chain.is_leaf(child) or (child not in way and _all_fixed(chain, child)) for child in children):
        yield node, f"{line} -> {chain.branch_text(node) or 'nothing'}"
    else:
        yield node, line
        for child in children:
            yield from _brief(chain, way, child, f"{indent}  ")


def _all_fixed(chain: Hyperchain, node: int) -> bool:
    divisible = (child for child in chain.children(node) if chain.tree.nodes[child].divisible)
    return chain.edges.get(node) in chain.tree.fixed and all(_all_fixed(chain, child) for child in divisible)


def _within(lines: Sequence[str], most: int, rank: Callable[[int], tuple[int, int]]) -> list[str]:
    """The lines that rank first and fit, in their own order, with a remark on each gap."""
    if sum(map(len, lines)) + len(lines) <= most:
        return list(lines)
    kept: dict[int, str] = {}
    for index in sorted(range(len(lines)), key=rank):
        line = lines[index] if len(lines[index]) <= _LONGEST_LINE else f"{lines[index][:_LONGEST_LINE]}…"
        most -= len(line) + 1 + (0 if index - 1 in kept or index + 1 in kept else len(_GAP))
        if most < 0:
            break
        kept[index] = line
    shown, expected = [], 0
    for index in [*sorted(kept), len(lines)]:
        shown += [_GAP.format(index - expected)] if index > expected else []
        shown += [kept[index]] if index in kept else []
        expected = index + 1
    return shown
