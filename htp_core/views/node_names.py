"""The node of a plan's outline that a user names."""

from htp_core.errors import InputError
from htp_core.methods.htp.patterns import same_label
from htp_core.runs import Run
from htp_core.views.hypertree.outline import amendable_outline


def node_named(run: Run, name: str, how_to_list: str) -> int:
    """By its number or its label. `how_to_list` is a sentence for a user who names none."""
    labels = {line.node: line.label for line in amendable_outline(run)}
    numbered = [node for node in labels if str(node) == name.strip()]
    found = numbered or [node for node, label in labels.items() if same_label(name, label)]
    if len(found) > 1:
        raise InputError(f"Several nodes are called '{name[:60]}'. Give a number: {', '.join(map(str, found[:10]))}.")
    if not found:
        raise InputError(f"The plan has no node '{name[:60]}'. {how_to_list}")
    return found[0]
