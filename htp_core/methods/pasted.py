"""An indented outline, like those of the paper's Appendix E.2, opened as a finished run."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count, pairwise

from htp_core import limits
from htp_core.errors import InputError
from htp_core.methods.htp import ROOT
from htp_core.methods.method import Method, Pseudocode
from htp_core.methods.settings import PlanSettings
from htp_core.runs import Header, Run, Task
from htp_core.runs.events import Event
from htp_core.runs.events.common import Finished, Who
from htp_core.runs.events.planning import Branch, Decided, Expanded, Node, Rooted

_TAB = 4
_NOT_A_NODE = re.compile(r"\s*(?:```.*|⬇|[-=_*]{3,}|… \(only the first .*\))?\s*")
_LINE_NUMBER = re.compile(r"\s*(\d{1,6})(?![\d.)])")
_BULLET = re.compile(
    r"(?:[-*+•◦▪‣–—]|(?P<section>\d+(?:\.\d+)+)\.?|\d+[.)]|[a-z][.)])(?:\s+|(?=\[))|(?P<heading>#+)\s+"
)
_BRACKETED = re.compile(r"(?:\[[^\[\]]*\][\s;,.:]*)+")
_ALTERNATIVE = re.compile(r"(?:either|or)\s*:", re.IGNORECASE)
_REMARKED = re.compile(r"\[([^\[\]]+)\]( \([^()\[\]]*\)| …)")
"""A node with a remark after it, as the preview of a rule library writes it."""
_MARGIN = " \t\u00a0│├└─"


@dataclass(frozen=True)
class _Line:
    number: int
    text: str


@dataclass(frozen=True)
class _Outline:
    labels: list[str]
    """In reading order."""
    parents: list[int | None]
    alternatives: dict[int, int]
    """Those of the labels that are an "either:" or an "or:", each with the number of its line."""


class PastedOutline(Method):
    label = "Pasted outline"
    board = "hypertree"
    runnable = False
    divides = True
    outline_caption = "The pasted outline is one hyperchain. Wherever it lists alternatives, the first is taken."

    def pseudocode(self) -> Pseudocode:
        return [("root", "Start from the first line"), ("expand", "Divide each node as indented"), ("decide", "Done")]


def outline_run(text: str, name: str) -> Run:
    if len(text) > limits.FILE_BYTES or text.count("\n") > 2 * limits.NODES:
        raise InputError(f"{name}: longer than the limit of {limits.NODES:,} nodes.")
    numbered = enumerate(text.lstrip("\ufeff").splitlines(), 1)
    lines = [_Line(number, line.rstrip()) for number, line in numbered if not _NOT_A_NODE.fullmatch(line)]
    outline = _read(_without_title(lines), name)
    labels, ways = outline.labels, _ways(outline, name)
    task = Task(
        domain="custom", id=name, query=f"A pasted outline of [{labels[ROOT]}].", data={"outline": text}, source=name
    )
    header = Header(
        task=task, settings=PlanSettings(method="outline"), answerer=Who(kind="manual", name="whoever pasted it")
    )
    ending = Finished(success=None, reason="This outline was pasted, so there is no plan to check.")
    return Run(header, (*outline_events(labels, ways), ending))


def _without_title(lines: list[_Line]) -> list[_Line]:
    """A line such as "TravelPlanner:" above a bracketed root that is not indented under it."""
    titled = len(lines) > 1 and "[" not in lines[0].text and re.match(r"\d*\[", lines[1].text)
    return lines[1:] if titled else lines


def _read(lines: Sequence[_Line], name: str) -> _Outline:
    found = [_LINE_NUMBER.match(line.text) for line in lines]
    numbers = [int(number[1]) for number in found if number]
    if len(numbers) < max(len(lines), 2) or any(later != earlier + 1 for earlier, later in pairwise(numbers)):
        return _nest(lines, name)
    # Line numbers either push the text to the right as they get longer, or stand in a margin of one width.
    margins = [(line, number.end()) for line, number in zip(lines, found, strict=True) if number]
    try:
        return _nest([replace(line, text=line.text[end:]) for line, end in margins], name)
    except InputError:
        return _nest([replace(line, text=" " * end + line.text[end:]) for line, end in margins], name)


def _nest(lines: Sequence[_Line], name: str) -> _Outline:
    labels, parents = ["Plan"], list[int | None]([None])
    alternatives: dict[int, int] = {}
    open_nodes: list[tuple[tuple[int, int], int]] = []
    for line in lines:
        place = f"{name}, line {line.number}"
        indent, on_line = _split(line.text, place)
        if not on_line:
            continue
        closed = None
        while open_nodes and open_nodes[-1][0] >= indent:
            closed, _ = open_nodes.pop()
        if closed is not None and closed != indent and indent[0] == closed[0] == 0:
            raise InputError(f"{place}: its indentation matches no line above it. Line it up with its siblings.")
        if len(open_nodes) >= limits.NESTING:
            raise InputError(f"{place}: nested deeper than the limit of {limits.NESTING} levels.")
        if "[" not in line.text and _ALTERNATIVE.fullmatch(on_line[0]):
            alternatives[len(labels)] = line.number
        labels += on_line
        parents += [open_nodes[-1][1] if open_nodes else ROOT] * len(on_line)
        open_nodes.append((indent, len(labels) - 1))
        if len(labels) > limits.NODES:
            raise InputError(f"{place}: more nodes than the limit of {limits.NODES:,}.")
    if len(labels) < 3:
        raise InputError(f"{name}: an outline needs at least two lines, with each part indented under its whole.")
    if parents.count(ROOT) > 1:
        return _Outline(labels, parents, alternatives)
    # With one line at the top, that line is the root.
    parents = [parent - 1 if parent else None for parent in parents[1:]]
    return _Outline(labels[1:], parents, {node - 1: line for node, line in alternatives.items()})


def _split(line: str, place: str) -> tuple[tuple[int, int], list[str]]:
    """How deep a line stands, and its labels. Markdown headings stand above all other lines."""
    text = line.lstrip(_MARGIN)
    indent = (0, len(line[: len(line) - len(text)].expandtabs(_TAB)))
    if bullet := _BULLET.match(text):
        text = text[bullet.end() :]
        if bullet["heading"]:
            indent = (len(bullet["heading"]) - limits.NESTING, 0)
        elif bullet["section"]:
            indent = (0, indent[1] + bullet["section"].count("."))
    if text.count("[") != text.count("]"):
        raise InputError(f"{place}: a square bracket has no partner.")
    text = text.strip("*") if text.startswith("**") and text.endswith("**") else text
    if remarked := _REMARKED.fullmatch(text):
        text = remarked[1] + remarked[2]
    found = re.findall(r"\[([^\[\]]*)\]", text) if _BRACKETED.fullmatch(text) else [text] if text else []
    labels = [" ".join(label.split()) for label in found]
    if not all(labels):
        raise InputError(f"{place}: a node is empty.")
    if any(len(label) > limits.LABEL_CHARACTERS for label in labels):
        raise InputError(f"{place}: a node is longer than the limit of {limits.LABEL_CHARACTERS} characters.")
    return indent, labels


def _ways(outline: _Outline, name: str) -> dict[int, list[list[int]]]:
    """For each node that is divided, the children of each of its alternatives."""
    below = defaultdict[int, list[int]](list)
    for node, parent in enumerate(outline.parents):
        if parent is not None:
            below[parent].append(node)
    for node, line in outline.alternatives.items():
        place, parent = f"{name}, line {line}", outline.parents[node]
        if parent is None or parent in outline.alternatives:
            raise InputError(f"{place}: an alternative must stand under the node that it divides.")
        if node not in below:
            raise InputError(f"{place}: this alternative is empty. Indent its nodes under it.")
        if any(sibling not in outline.alternatives for sibling in below[parent]):
            raise InputError(f"{place}: alternatives cannot stand beside nodes. Put them under a node of their own.")
    return {
        node: [below[each] for each in children] if children[0] in outline.alternatives else [children]
        for node, children in below.items()
        if node not in outline.alternatives
    }


def outline_events(labels: Sequence[str], ways: Mapping[int, list[list[int]]]) -> Iterator[Event]:
    """A node's first alternative goes on in its parent's hyperchain. Each other one grows in a chain of its own."""
    # As in a planned run, a node gets its id when its parent is expanded.
    ids, edges = {ROOT: ROOT}, count()
    chains, grows_in = [0], {ROOT: 0}  # the live hyperchains, and each node's place among them
    yield Rooted(root=Node(id=ROOT, label=labels[ROOT], divisible=True))
    for number, parent in enumerate(sorted(ways), 1):
        chain, branches = chains[grows_in[parent]], list[Branch]()
        for way in ways[parent]:
            edge, place = next(edges), len(chains) if branches else grows_in[parent]
            chains[place : place + 1] = [edge + 1]
            grows_in |= dict.fromkeys(way, place)
            ids |= {node: id for id, node in enumerate(way, len(ids))}
            children = tuple(Node(id=ids[node], label=labels[node], divisible=node in ways) for node in way)
            branches.append(Branch(edge=edge, children=children, chain=edge + 1))
        yield Expanded(round=number, chain=chain, node=ids[parent], branches=tuple(branches))
    yield Decided(chain=chains[0], among=len(chains))
